"""Reading text in any encoding, in bounded memory, and refusing what is no such file."""

import codecs
import os
import sys
from itertools import pairwise

import pytest

from judge.core.files.text import clean
from judge.tests.limits import MIB, judge_capped
from judge.tests.workspace import JUDGE, SUM, needs_linux, program

SPELLINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "no-final-newline": lambda text: text.rstrip("\n").encode(),
}
TEXT = "1 2\n3\n"
HEX = '#include <stdio.h>\nint main() { for (int c; (c = getchar()) != EOF;) printf("%02x", c); }\n'


def test_every_spelling_gets_the_clean_files_verdict_and_stays_untouched(space):
    space.problem(HEX, cases={})
    for name, spell in SPELLINGS.items():
        space.case(f"right-{name}", spell(TEXT), spell(TEXT.encode().hex() + "\n"))
        space.case(f"wrong-{name}", spell(TEXT), spell("3120\n"))
    before = space.files()
    assert space.report().verdicts == {
        f"{kind}-{name}": verdict
        for kind, verdict in (("right", "AC"), ("wrong", "WA"))
        for name in SPELLINGS
    }
    assert space.files() == before


def test_exact_feeds_the_input_untouched(space):
    given = b"\xef\xbb\xbf1\r\n2"
    space.problem(HEX, cases={"1": (given, given.hex())}, compare="exact").judge().expect(0)


@pytest.mark.parametrize("encoding", ["latin-1", "cp1251", "gbk", "shift_jis"])
def test_case_in_another_encoding_keeps_its_bytes_but_for_the_line_ends(encoding):
    line = "né да 漢字".encode(encoding, "ignore")
    assert b"".join(clean([line + b"\r", b"\n" + line], "file")) == (line + b"\n") * 2


def test_big_endian_utf_32_opens(space):
    pair = [codecs.BOM_UTF32_BE + text.encode("utf-32-be") for text in ("1 2\n", "3\n")]
    assert space.problem(cases={"1": pair}).report().verdicts == {"1": "AC"}


def test_cleaning_undoes_any_encoding_however_the_file_is_cut(chance):
    for _ in range(1000):
        lines = ["".join(chance.choices("1 é😀\t", k=chance.randrange(9))) for _ in range(20)]
        text = "".join(f"{line}\n" for line in lines)
        encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16", "utf-32"])
        data = text.replace("\n", chance.choice(["\n", "\r\n", "\r", "\r\r\n"])).encode(encoding)
        cuts = [0, *sorted(chance.choices(range(4, len(data)), k=9)), len(data)]
        chunks = [data[start:end] for start, end in pairwise(cuts)]
        assert b"".join(clean(chunks, "file")) == text.encode()


MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


@needs_linux
def test_memory_does_not_grow_with_the_case(space):
    def peak_mib(*arguments, **options):
        measured = space.execute(sys.executable, "-c", MEASURE, *JUDGE, *arguments, **options)
        return int(measured.expect(0).out) / 1024

    copy = program('execlp("cat", "cat", (char*)0);')
    space.problem(copy, cases={}).write("testdata/sum/reference.cpp", copy)
    space.judge("add", "sum", "built", "--sample", stdin="1\n").expect(0)
    allowed = peak_mib("add", "sum", "tiny", stdin="2\n") + 20
    line, count = b"1234567 " * 127 + b"12345", 24 * 1024
    space.write("large.txt", (line + b"\r\n") * count)
    assert peak_mib("add", "sum", "file", "--input", "large.txt", "--answer", "large.txt") < allowed
    assert peak_mib("add", "sum", "piped", stdin=line * count) < allowed
    assert peak_mib("audit") < allowed
    assert space.read("testdata/sum/hidden/file.in") == (line + b"\n") * count


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("run", "problems/sum/problem.toml"),
        ("run", "testdata/sum/checker.py"),
        ("run", "testdata/sum/checker.cpp"),
        ("audit", "testdata/sum/reference.py"),
        ("stress", "testdata/sum/generate.py"),
    ],
)
def test_named_pipe_is_refused(space, command, name):
    pipe = space.problem().helpers().root / name
    pipe.unlink(missing_ok=True)
    os.mkfifo(pipe)
    judge_capped(space, command, "sum").expect(2, name)


@needs_linux
def test_endless_device_is_refused(space):
    settings = space.problem().root / "problems/sum/problem.toml"
    settings.unlink()
    settings.symlink_to("/dev/zero")
    judge_capped(space).expect(2, "problem.toml")


@pytest.mark.parametrize(
    ("name", "start", "most_mib"),
    [
        ("problems/sum/problem.toml", "#", 1),
        ("problems/sum/solution.cpp", f"{SUM}//", 16),
        ("testdata/sum/checker.py", "#", 16),
    ],
    ids=["settings", "solution", "helper"],
)
def test_text_past_its_limit_is_refused(space, name, start, most_mib):
    space.problem().write(name, start.ljust(most_mib * MIB + 1, "x"))
    judge_capped(space).expect(2, name, f"{most_mib} MiB")


def test_settings_at_their_limit_are_read(space):
    space.problem().write("problems/sum/problem.toml", "#" * MIB)
    judge_capped(space).expect(0)


def test_case_past_its_limit_is_refused_under_any_name(space):
    space.problem().write("testdata/sum/output1.txt", "3\n")
    os.truncate(space.write("testdata/sum/input1.txt", "1 2\n"), 512 * MIB + 1)
    judge_capped(space).expect(2, "input1.txt", "512 MiB")
