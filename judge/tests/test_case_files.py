"""Finding problems, settings and cases, as editors, shells and archives leave them."""

import os
import sys

import pytest

from judge.tests.workspace import CAT, WRONG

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


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"1.in": "1 2"}, "testdata/sum/1.in has no 1.out"),
        ({"1.out": "3"}, "testdata/sum/1.out has no 1.in"),
        ({"1.in": "1 2", "1.out": "3", "1.ans": "4"}, "1.ans and testdata/sum/1.out differ"),
        ({"1.in.txt": "1 2"}, "rename it to 1.in"),
        ({"1.in": b"\xff\xfe1\0\n", "1.out": "3"}, "1.in is broken UTF-16"),
        ({"1.interaction": "<1 2\n3\n"}, "1.interaction: line 2 must start with"),
        ({"1.interaction": "<1 2\n"}, "1.interaction expects no reply"),
    ],
)
def test_faulty_case_is_a_judge_error_and_the_others_still_run(space, files, complaint):
    space.problem()
    for name, content in files.items():
        space.write(f"testdata/sum/{name}", content)
    report = space.report().expect(2, complaint)
    sound, faulty = report.cases.values()
    assert sound["verdict"] == "AC"
    assert (faulty["verdict"], faulty["time_ms"], faulty["memory_kib"]) == ("JE", None, None)


def test_judge_error_outranks_an_earlier_failure(space):
    space.problem(WRONG).write("testdata/sum/z.in", "1 2")
    assert space.report().expect(2).problems["sum"]["verdict"] == "JE"


def test_files_that_cannot_be_read_are_refused_without_reading(space):
    space.problem()
    folder = space.root / "testdata/sum"
    for name in "huge", "pipe", "dangling":
        space.write(f"testdata/sum/{name}.out", "3\n")
    os.truncate(space.write("testdata/sum/huge.in", ""), (512 << 20) + 1)
    os.mkfifo(folder / "pipe.in")
    (folder / "dangling.in").symlink_to("nowhere")
    space.judge().expect(
        2,
        "huge.in is larger than 512 MiB",
        "pipe.in is not a regular file",
        "dangling.in: No such file",
        "1 of 4 cases accepted",
    )


@pytest.mark.skipif(os.geteuid() == 0, reason="root can read anything")
@pytest.mark.parametrize("name", ["hidden", "hidden/1.in", "hidden/1.out"])
def test_unreadable_data_is_never_skipped(space, name):
    path = space.problem().case("hidden/1", "1 2", "3").root / "testdata/sum" / name
    path.chmod(0)
    report = space.judge()
    path.chmod(0o700)
    report.expect(2, f"testdata/sum/{name}: Permission denied")


def test_pairs_are_found_and_strays_are_not(space):
    space.problem(cases={"deep/er/a.b": ("1 2", "3"), "both": ("1 2", "3")})
    files = {
        "Test.IN": "1 2",
        "Test.OUT": "3",
        "old.in": "1 2",
        "old.ans": "3",
        "both.ans": "3\r\n",
    }
    strays = [".DS_Store", "._1.in", "1.in~", ".1.in.swp", "__MACOSX/1.in", "notes.txt"]
    for name, content in (files | dict.fromkeys(strays, "?")).items():
        space.write(f"testdata/sum/{name}", content)
    (space.root / "testdata/sum/deep/loop").symlink_to("..")
    assert list(space.report().expect(0).cases) == ["both", "deep/er/a.b", "old", "Test"]


def test_samples_come_first_then_natural_order(space):
    names = ["sample/9", "sample/10", "hidden/a2", "hidden/a10", "hidden/B1"]
    space.problem(cases=dict.fromkeys(names, ("1 2", "3")))
    assert list(space.report("--jobs", "4").cases) == names


@pytest.mark.parametrize(
    ("pattern", "chosen"),
    [
        ("hidden/*", ["hidden/1", "hidden/[a]"]),
        ("hidden", ["hidden/1", "hidden/[a]"]),
        ("1", ["sample/1", "hidden/1"]),
        ("hidden/[a]", ["hidden/[a]"]),
    ],
)
def test_case_filter(space, pattern, chosen):
    space.problem().case("hidden/1", "1 2", "3").case("hidden/[a]", "1 2", "3")
    assert list(space.report("--case", pattern).cases) == chosen


def test_nothing_to_run_is_never_success(space):
    space.judge().expect(2, "no problems/ folder")
    (space.root / "problems").mkdir()
    space.judge().expect(2, "problems is empty")
    space.problem(cases={}).judge().expect(2, "testdata/sum has no cases")
    space.problem().judge("--case", "absent").expect(2, "no case matches 'absent'")
    space.case("1", "1 2", "3", problem="orphan")
    space.judge().expect(2, "testdata/orphan has no problems/orphan", "AC  sum")


def test_misspelt_problem_gets_the_nearest_name(space):
    space.problem().problem(name="product").judge("run", "prodcut").expect(2, "mean product?")


def test_works_from_any_folder_and_takes_completed_paths(space):
    space.problem().judge("run", "problems/sum/").expect(0)
    space.judge("run", "solution.cpp", folder="problems/sum").expect(0)


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ("tolerance = 1e6", "tolerance must be"),
        ("tolerance = nan", "tolerance must be"),
        ('time_limit = "2s"', "time_limit must be"),
        ("time_limit = 0", "time_limit must be"),
        ("time_limit = true", "time_limit must be"),
        ("memory_limit = 1" + "0" * 400, "memory_limit must be"),
        ("timelimit = 2", "unknown key timelimit; did you mean time_limit?"),
        ('compare = "fuzzy"', "compare must be"),
        ('standard = "c++17 -o x"', "standard must be"),
        ('compare = "exact"\ntolerance = 0.1', "forgives nothing"),
        ("time_limit =", "is not valid TOML"),
        (b'title = "caf\xe9"', "line 1 is not UTF-8"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_bad_setting_names_the_file_and_the_key(space, toml, complaint):
    space.problem().write("problems/sum/problem.toml", toml)
    space.judge().expect(2, "problems/sum/problem.toml", complaint)


def test_settings_are_optional_and_may_come_from_windows(space):
    toml = space.problem().write(
        "problems/sum/problem.toml", 'title = "Añadir"\r\n'.encode("utf-16")
    )
    space.judge().expect(0, "Añadir")
    toml.unlink()
    space.judge().expect(0, "of 2 s", "of 256 MiB")


def test_private_cases_run_in_addition(space):
    space.problem().case("sample/2", "2 2", "5", folder="secret")
    report = space.report("--testdata", "secret").expect(1)
    assert report.verdicts == {"sample/1": "AC", "private/sample/2": "WA"}


def test_private_folder_that_would_be_ignored_is_refused(space):
    space.problem().judge("--testdata", "absent").expect(2, "absent: no such folder")
    space.write("flat/1.in", "1 2")
    space.judge("--testdata", "flat").expect(2, "flat has no cases")
    space.case("1", "1 2", "3", problem="summ", folder="misspelt")
    space.judge("--testdata", "misspelt").expect(2, "did you mean sum?")


def test_cases_that_do_not_run_are_pointed_out(space):
    space.problem().problem(name="other").case("1", "1 2", "3", folder="secret")
    space.judge("--testdata", "secret").expect(0, "no private case was run for other\n")
    for folder in "secret", "testdata":
        space.write(f"{folder}/loose.in", "1 2")
        space.judge("--testdata", "secret").expect(2, f"{folder}/loose.in belongs to no problem")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems want UTF-8 names")
def test_awkward_names_stay_names(space):
    names = ["-n", "a b", "$(x)", "it's", "two\nlines", "caf\udce9"]
    space.problem(CAT, "my $um #1", dict.fromkeys(names, ("x", "x")))
    space.judge("--verbose").expect(0, "6 of 6 cases", r"two\nlines", r"caf\xe9")
