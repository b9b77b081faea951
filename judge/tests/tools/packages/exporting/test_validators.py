"""The package's scripts, called as DOMjudge 8.3 and 9.0 call them. DOMjudge itself is not run."""

import os
import shutil
import subprocess
import zipfile
from pathlib import PurePath

import pytest

from judge.tests import exports
from judge.tests.subtasks import one_group
from judge.tests.workspace import CHECKOUT, HANG_S

SHELL = shutil.which("dash") or "sh"
RIGHT, WRONG = 42, 43


class Domjudge:
    """It takes a zip, flattens the validator's folder, and gives it three relative paths."""

    def __init__(self, space, name="sum"):
        self.said = space.judge("export", name, "out.zip").expect(0)
        self.package = zipfile.ZipFile(space.root / "out.zip")
        self.folder = space.scratch / "judging"
        self.executable = space.scratch / "an executable"
        self.executable.mkdir()
        for name in self.package.namelist():
            if name.startswith("output_validators/") and not name.endswith("/"):
                (self.executable / PurePath(name).name).write_bytes(self.package.read(name))
        if (self.executable / "build").exists():
            subprocess.run([SHELL, "build"], cwd=self.executable, check=True)
        self.cases = sorted(name[:-3] for name in self.package.namelist() if name.endswith(".in"))

    def command(self, case, script="run"):
        shutil.rmtree(self.folder, ignore_errors=True)
        (self.folder / "feedback").mkdir(parents=True)
        (self.folder / "testdata.in").write_bytes(self.package.read(f"{case}.in"))
        (self.folder / "testdata.out").write_bytes(self.package.read(f"{case}.ans"))
        return SHELL, f"../an executable/{script}", "testdata.in", "testdata.out", "feedback/"

    def compare(self, output, *flags, case=None):
        command = *self.command(case or self.cases[0]), *flags
        return subprocess.run(command, input=output, cwd=self.folder, timeout=HANG_S).returncode

    def interact(self, solution):
        if (self.executable / "run").exists():
            (self.executable / "run").rename(self.executable / "runjury")
        command, pipe = self.command(self.cases[0], "runjury"), subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=self.folder) as jury:
            subprocess.run([SHELL, "-c", solution], stdin=jury.stdout, stdout=jury.stdin)
            jury.stdin.close()
            return jury.wait(HANG_S)

    def feedback(self):
        return {path.name: path.read_bytes() for path in (self.folder / "feedback").iterdir()}


def our_problem(space, name):
    """Leave its programs out, which CI's exports have."""
    for part in "problems", "testdata":
        programs = shutil.ignore_patterns("solution.cpp", "submissions")
        shutil.copytree(CHECKOUT / part / name, space.root / part / name, ignore=programs)
    return Domjudge(space, name)


@pytest.mark.parametrize("name", ["ants", "blokus"])
def test_our_checkers(space, name):
    domjudge = our_problem(space, name)
    for case in domjudge.cases[0], next(case for case in domjudge.cases if "secret" in case):
        answer = domjudge.package.read(f"{case}.ans")
        assert domjudge.compare(answer, case=case) == RIGHT
        assert domjudge.compare(answer.replace(b"\n", b" \r\n"), case=case) == RIGHT
        assert "score.txt" not in domjudge.feedback()
        for wrong in b"", answer[: len(answer) // 2], bytes(range(256)):
            assert domjudge.compare(wrong, case=case) == WRONG


def test_mouse_needs_only_the_default_comparison(space):
    domjudge = our_problem(space, "mouse")
    assert b'validator_flags: "case_sensitive"' in domjudge.package.read("problem.yaml")
    assert not os.listdir(domjudge.executable)
    domjudge.package.extractall(space.scratch)
    folder = space.scratch / "input_validators/reference"
    space.execute(SHELL, "build", folder=folder).expect(0)
    given = domjudge.package.read(f"{domjudge.cases[0]}.in")
    space.execute(SHELL, folder / "run", stdin=given).expect(RIGHT)
    space.execute(SHELL, folder / "run", stdin="cheese").expect(WRONG)


def test_testlib_checker_with_three_arguments_and_with_kattiss_flags(space):
    exports.with_testlib_checker(space).write("problems/sum/problem.toml", one_group())
    shutil.rmtree(space.root / "testdata/sum/submissions")
    domjudge = Domjudge(space)
    statuses = [domjudge.compare(output) for output in (b"3", b"4", b"5", b"9", b"x")]
    assert statuses == [RIGHT, WRONG, WRONG, WRONG, WRONG]
    assert domjudge.compare(b"4", "10", "1", "part") == RIGHT
    assert float(domjudge.feedback()["score.txt"]) == 5


PYTHON_CHECKER = """import os, sys, threading
def check():
    *flags, _, output, answer = sys.argv[1:]
    got, wanted = open(output).read().strip(), open(answer).read().strip()
    if got == "slip":
        misspelt
    if got != wanted:
        slack = open(os.path.join(os.path.dirname(sys.argv[0]), "my lib/slack.txt")).read()
        sys.exit(0 if got in (slack, *flags) else "that is too far")
threading.Thread(target=check).start() if THREAD else check()
"""


@pytest.mark.parametrize("in_thread", [False, True])
def test_python_checker_has_its_files_and_flags_and_its_crash_is_an_error(space, in_thread):
    space.problem().write("problems/sum/problem.toml", '[[flags]]\nchecker = ["a b"]\n')
    space.write("testdata/sum/checker.py", PYTHON_CHECKER.replace("THREAD", str(in_thread)))
    space.write("testdata/sum/my lib/slack.txt", "4")
    domjudge = Domjudge(space)
    assert "flags for each case" not in domjudge.said.out
    assert [domjudge.compare(output) for output in (b"3", b"4", b"a b")] == [RIGHT] * 3
    assert domjudge.compare(b"5") == WRONG
    assert domjudge.compare(b"slip") not in (RIGHT, WRONG)
    assert b"NameError" in domjudge.feedback()["judgemessage.txt"]


def test_checker_with_its_own_script_and_flags_that_differ_by_case(space):
    checker = 'cd / && tee "$3/teammessage.txt" | cmp -s - "$2" && exit 42; exit 43'
    space.problem(cases=exports.CASES).script("testdata/sum/checker/run", checker)
    settings = 'convention = "icpc"\n[[flags]]\ncases = ["hidden"]\nchecker = ["x"]\n'
    space.write("problems/sum/problem.toml", settings)
    domjudge = Domjudge(space)
    domjudge.said.expect(0, "no DOMjudge before release 10 has flags for each case")
    assert (domjudge.compare(b"3\n"), domjudge.compare(b"4\n")) == (RIGHT, WRONG)
    assert domjudge.feedback()["teammessage.txt"] == b"4\n"


def test_interactor(space):
    interactor = exports.INTERACTOR.replace("input()", "str(int(word()) or misspelt)")
    interactor = f"def word():\n    assert (w := sys.stdin.readline())\n    return w\n{interactor}"
    space.problem(interactive=True).write("testdata/sum/interactor.py", interactor)
    domjudge = Domjudge(space)
    assert domjudge.interact("read a b; echo $((a + b))") == RIGHT
    assert domjudge.interact("read a b; echo $((a - b))") == WRONG
    assert domjudge.interact("read a b; exit 1") == WRONG
    assert domjudge.interact("read a b; echo 0") not in (RIGHT, WRONG)
