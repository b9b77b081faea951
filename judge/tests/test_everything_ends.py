"""Every command ends, in bounded memory, and leaves no process or draft. A damaged cache heals."""

import json
import os
import re
import resource
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from judge.tests.workspace import (
    HANG_S,
    JUDGE,
    SUM,
    WRONG,
    Finished,
    adder,
    is_running,
    needs_linux,
    program,
    wait_for,
)

MIB = 1 << 20
PATIENCE_S = HANG_S // 6  # only ends a judge that would never end


def cap():
    """Runs in the judge's process, before it starts."""
    signal.alarm(PATIENCE_S)
    for number in signal.SIGINT, signal.SIGHUP, signal.SIGTERM:
        signal.signal(number, signal.SIG_DFL)
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (2048 * MIB, 2048 * MIB))


@contextmanager
def started(space, *arguments):
    with space.start(*arguments, preexec_fn=cap) as judge:
        try:
            yield judge
        finally:
            judge.kill()


def finish(judge):
    out, err = judge.communicate()
    return Finished(subprocess.CompletedProcess(judge.args, judge.returncode, out, err))


def capped(space, *arguments):
    with started(space, *arguments) as judge:
        return finish(judge)


# Shrinking

STRESS = ("stress", "sum", "--seed", "1", "--save", "found")
FOUND = "testdata/sum/hidden/found"
COUNT_BYTES = """static char chunk[1 << 16];
    long size = 0;
    for (long count; (count = read(0, chunk, sizeof chunk)) > 0;) size += count;"""


def fails_from(space, given, least_size):
    """Every input is valid, and the solution fails the long ones. Returns a count of its runs."""
    log = space.write("runs", "")
    note = f'fputc(0, fopen("{log}", "a"));'
    space.problem(program(f'{COUNT_BYTES} {note} puts(size < {least_size} ? "0" : "1");'), cases={})
    space.write("testdata/sum/reference.cpp", program('puts("0");'))
    space.write("testdata/sum/validator.cpp", program(""))
    copy = f'execlp("cat", "cat", "{space.write("given", given)}", (char*)0);'
    space.write("testdata/sum/generate.cpp", program(copy))
    return lambda: log.stat().st_size


def numbered_lines(width):
    return "".join(f"{number:1>{width}}\n" for number in range(100_000))


def test_interrupted_shrinking_shows_and_saves_the_best_input_so_far(space):
    given = numbered_lines(6)
    least_size = len(given) * 6 // 10
    runs = fails_from(space, given, least_size)
    with started(space, *STRESS) as judge:
        wait_for(lambda: runs() >= 25)
        judge.send_signal(signal.SIGINT)
        finish(judge).expect(130, "WA", "input", "found.in")
    assert least_size <= len(space.read(f"{FOUND}.in")) < len(given)
    assert space.read(f"{FOUND}.out") == b"0\n"
    assert not list(space.scratch.iterdir())


def test_shrinking_hears_an_interruption_among_many_equal_lines(space):
    given = "7\n" * 100_000
    runs = fails_from(space, given, len(given))
    with started(space, *STRESS) as judge:
        wait_for(lambda: runs() >= 15)
        judge.send_signal(signal.SIGINT)
        finish(judge).expect(130, "WA")
    assert len(space.read(f"{FOUND}.in")) == len(given)


@needs_linux
def test_shrinking_does_not_hoard_the_inputs_that_it_tried(space):
    given = numbered_lines(29)
    runs = fails_from(space, given, len(given))
    with started(space, *STRESS) as judge:
        wait_for(lambda: runs() * len(given) > 220 * MIB)
        peak_kib = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{judge.pid}/status").read_text())[1]
    assert int(peak_kib) < 200 * 1024


def test_checker_that_fails_on_a_shrunk_input_does_not_lose_the_finding(space):
    checker = """#include <stdio.h>
    int first(const char* path) { int n = 0; fscanf(fopen(path, "r"), "%d", &n); return n; }
    int main(int, char** paths) {
        return first(paths[1]) < 100 ? 3 : first(paths[2]) != first(paths[3]);
    }"""
    space.problem(WRONG).write("testdata/sum/checker.cpp", checker)
    space.write("testdata/sum/generate.cpp", program('puts("900 5");'))
    for helper in "reference", "validator":
        space.write(f"testdata/sum/{helper}.cpp", SUM)
    capped(space, *STRESS).expect(1, "WA")
    assert 100 <= int(space.read(f"{FOUND}.in").split()[0]) < 900


# Memory


@needs_linux
@pytest.mark.parametrize("command", ["add sum tiny", "new other --from -"])
def test_tiny_input_is_read_under_a_cap_on_address_space(space, command):
    payload = json.dumps({"name": "Other", "tests": [{"input": "1 2\n", "output": "3\n"}]})
    given = "2 2\n" if command.startswith("add") else payload
    shell = ("bash", "-c", 'ulimit -v 500000 && exec "$@"', "-")
    space.problem().helpers().execute(*shell, *JUDGE, *command.split(), stdin=given).expect(0)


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


# The cache


def cache_files(space):
    return set((space.root / ".build").iterdir())


def replace_with(make):
    return lambda path: (path.unlink(), make(path))


def writing(text):
    return lambda path: path.write_text(text)


# What is done to a manifest, and to its binary.
DAMAGE = {
    "null": (writing("null"), None),
    "endless nesting": (writing("[" * 100_000), None),
    "no entries and no binary": (writing("[]"), Path.unlink),
    "manifest is a pipe": (replace_with(os.mkfifo), None),
    "no run bits": (None, lambda path: path.chmod(0o644)),
}


@pytest.fixture(scope="module")
def launcher_built(new_workspace):
    new_workspace().problem().judge().expect(0)


@pytest.mark.parametrize("name", DAMAGE)
def test_damaged_binary_or_manifest_is_rebuilt(space, launcher_built, name):
    before = cache_files(space)
    space.problem().judge().expect(0)
    [manifest] = [path for path in cache_files(space) - before if path.suffix == ".json"]
    paths = manifest, manifest.with_suffix("")
    try:
        for damage, path in zip(DAMAGE[name], paths, strict=True):
            if damage:
                damage(path)
        capped(space).expect(0)
    finally:
        for path in paths:
            path.unlink(missing_ok=True)  # other tests share this cache


def test_whole_cache_that_lost_its_run_bits_is_rebuilt(space):
    (space.root / ".build").unlink()
    space.problem().judge().expect(0)
    for path in filter(Path.is_file, cache_files(space)):
        path.chmod(0o644)
    space.judge().expect(0)


def test_old_binaries_are_evicted_and_nothing_else_is(space, launcher_built):
    space.problem(name="other").judge().expect(0)
    space.write(".build/mine.json", "{}")
    before = cache_files(space)
    for edit in range(6):
        space.problem(adder(f"a + b + 0 * {edit}")).judge("sum").expect(0)
    kept = cache_files(space) - before
    manifests = {path for path in kept if path.suffix == ".json"}
    assert 1 <= len(manifests) <= 4
    assert kept - manifests == {path.with_suffix("") for path in manifests}
    assert before <= cache_files(space)


@pytest.fixture(scope="module")
def stalling_compiler(new_workspace):
    """g++, but on the source that STALL names it begins its output and then waits."""
    body = """case "$*" in *"$STALL"*) ;; *) exec g++ "$@" ;; esac
        while [ "$1" != -o ]; do shift || exit; done
        echo begun >"$2"
        echo "$2" >draft
        sleep 60 &
        echo $! >pid
        wait"""
    return new_workspace().script("stalling-g++", body)


@needs_linux
@pytest.mark.parametrize(
    ("how", "source"),
    [
        (signal.SIGTERM, "launcher.cpp"),
        (signal.SIGHUP, "launcher.cpp"),
        (signal.SIGINT, "launcher.cpp"),
        (signal.SIGTERM, "solution.cpp"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_signal_during_a_build_leaves_no_compiler_and_no_draft(
    space, stalling_compiler, how, source
):
    if source == "launcher.cpp":
        (space.root / ".build").unlink()
    space.environment |= {"CXX": stalling_compiler, "STALL": source}
    note = space.problem().write("pid", "")
    with started(space) as judge:
        compiler = int(wait_for(note.read_text))
        try:
            judge.send_signal(how)
            finish(judge).expect(130 if how == signal.SIGINT else -how)
            draft = space.root / os.fsdecode(space.read("draft")).strip()
            assert not draft.exists()
            wait_for(lambda: not is_running(compiler) and not list(space.scratch.iterdir()))
        finally:
            if is_running(compiler):
                os.kill(compiler, signal.SIGKILL)


# Files that are no files, and data past the limits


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
    capped(space, command, "sum").expect(2, name)


@needs_linux
def test_endless_device_is_refused(space):
    settings = space.problem().root / "problems/sum/problem.toml"
    settings.unlink()
    settings.symlink_to("/dev/zero")
    capped(space).expect(2, "problem.toml")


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
    capped(space).expect(2, name, f"{most_mib} MiB")


def test_settings_at_their_limit_are_read(space):
    space.problem().write("problems/sum/problem.toml", "#" * MIB)
    capped(space).expect(0)


def test_case_past_its_limit_is_refused_under_any_name(space):
    space.problem().write("testdata/sum/output1.txt", "3\n")
    os.truncate(space.write("testdata/sum/input1.txt", "1 2\n"), 512 * MIB + 1)
    capped(space).expect(2, "input1.txt", "512 MiB")


@needs_linux
@pytest.mark.parametrize(("depth", "status"), [(98, 0), (102, 2), (1100, 2)])
def test_folders_may_be_100_deep(space, depth, status):
    top = space.problem(cases={}).root / "testdata/sum"
    top.mkdir(parents=True)
    try:
        space.execute("mkdir", "-p", str(top / ("d/" * depth))).expect(0)
        space.case("d/" * depth + "1", "1 2", "3")
        capped(space).expect(status, *(["testdata/sum", "100"] if status else ["1 of 1 case"]))
    finally:
        space.execute("rm", "-r", str(top))  # too deep for Python to remove


def test_folders_that_link_to_each_other_do_not_multiply_their_cases(space):
    names = "abcdefg"
    data = space.problem(cases={"a/1": ("1 2", "3")}).root / "testdata/sum"
    for name in names:
        (data / name).mkdir(exist_ok=True)
        for other in names.replace(name, ""):
            (data / name / other).symlink_to(f"../{other}")
    cases = capped(space, "--json", "-").expect(0).cases
    assert "a/1" in cases
    assert len(cases) <= len(names)


def test_links_outside_a_cycle_keep_their_names(space):
    data = space.problem(cases={"small/1": ("1 2", "3")}).root / "testdata/sum"
    (data / "large").mkdir()
    for suffix in ".in", ".out":
        (data / f"large/2{suffix}").symlink_to(f"../small/1{suffix}")
    (data / "again").symlink_to("small")
    (data / "large/earlier").symlink_to("../small")
    names = {"small/1", "large/2", "again/1", "large/earlier/1"}
    assert capped(space, "--json", "-").expect(0).cases.keys() == names


def test_links_that_double_the_cases_at_each_level_are_refused(space):
    cases = {f"30/{number}": ("1 2", "3") for number in range(500)}
    data = space.problem(cases=cases).root / "testdata/sum"
    for level in range(30):
        (data / str(level)).mkdir()
        for side in "left", "right":
            (data / str(level) / side).symlink_to(f"../{level + 1}")
    capped(space).expect(2, "testdata/sum", "400,000")
