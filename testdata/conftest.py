"""What the tests of every problem share. A test's folder names its problem."""

import re
import shutil
import subprocess
import sys
from functools import cache

import pytest

from testdata.drawing import ROOT, folder_of

STRICT = ["-std=c++11", "-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-pedantic", "-Werror"]


class Solution:
    def __init__(self, problem, folder):
        self.problem, self.folder = problem, folder
        self.source = ROOT / "problems" / problem / "solution.cpp"
        self.binary = folder / "solution"
        self.compile("g++", "-O2", "-D_GLIBCXX_ASSERTIONS", "-o", self.binary)

    def compile(self, compiler, *flags):
        if not shutil.which(compiler):
            pytest.skip(f"needs {compiler}")
        return subprocess.run([compiler, *STRICT, self.source, *flags], check=True)

    def run(self, given):
        done = subprocess.run([self.binary], input=given.encode(), capture_output=True, timeout=60)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    def answer(self, given):
        status, printed, complaint = self.run(given)
        assert (status, complaint) == (0, "")
        return printed

    def refusal(self, given):
        """What was printed, and the one line of complaint. The reference must refuse it too."""
        status, printed, complaint = self.run(given)
        assert (status, complaint.count("\n")) == (1, 1)
        reference = [sys.executable, ROOT / "testdata" / self.problem / "reference.py"]
        objection = subprocess.run(reference, input=given.encode(), capture_output=True).stderr
        assert objection.decode().partition(":")[0] == complaint.partition(":")[0]
        return printed, complaint

    def stress_with_bug(self, right, wrong):
        """The lines of the input that `judge stress` finds for a planted bug."""
        source = self.source.read_text()
        assert source.count(right) == 1
        planted = self.folder / "planted.cpp"
        planted.write_text(source.replace(right, wrong))
        command = [sys.executable, "-m", "judge", "stress", self.problem, "--solution", planted]
        flags = ["--seed", "1", "--seconds", "100"]
        done = subprocess.run([*command, *flags], cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 1, done
        return re.search(r"(?s)\n    input +(.*?)\n    \S", done.stdout)[1].splitlines()


class Notes:
    def __init__(self, problem):
        self.problem = problem
        self.text = (ROOT / "problems" / problem / "README.md").read_text("utf-8")

    def __contains__(self, phrase):
        return phrase in " ".join(self.text.split())

    def __repr__(self):
        return f"the notes on {self.problem}"

    def table(self, heading):
        """The rows of the table whose first line starts so."""
        [table] = [block for block in self.text.split("\n\n") if block.startswith(heading)]
        return [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()[2:]]

    def stale_pictures(self, fresh):
        stored = {
            path.name: path.read_text("utf-8") for path in folder_of(self.problem).glob("*.svg")
        }
        assert stored.keys() == set(re.findall(r"figures/([\w.-]+)", self.text))
        return [name for name in stored | fresh if stored.get(name) != fresh.get(name)]


@pytest.fixture(scope="session")
def solution_to(tmp_path_factory):
    return cache(lambda problem: Solution(problem, tmp_path_factory.mktemp("solution")))


@pytest.fixture(scope="module")
def solution(request, solution_to):
    return solution_to(request.path.parent.name)


@pytest.fixture(scope="module")
def notes(request):
    return Notes(request.path.parent.name)
