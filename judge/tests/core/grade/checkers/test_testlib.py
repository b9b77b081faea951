"""Checkers in testlib's convention."""

import pytest

from judge.tests.subtasks import SHARING_CHECKER, marked_problem, one_group, points
from judge.tests.workspace import adder

# Any number of the answer's parity is right.
PYTHON_CHECKER = """import sys
given, output, answer = (open(path).read() for path in sys.argv[1:])
if given != "1 2\\n":
    sys.exit(3)
if int(output) % 2 != int(answer) % 2:
    sys.exit("the parity is wrong")
"""
CPP_CHECKER = """#include <stdio.h>
int number(const char* path) { int n = 0; return fscanf(fopen(path, "r"), "%d", &n) ? n : 0; }
int main(int, char** paths) {
    if (number(paths[2]) % 2 == number(paths[3]) % 2) return 0;
    fputs("the parity is wrong", stderr);
    return 2;
}
"""


@pytest.mark.parametrize(
    ("suffix", "checker"), [("py", PYTHON_CHECKER), ("cpp", CPP_CHECKER)], ids=["py", "cpp"]
)
def test_checker_accepts_and_rejects(space, suffix, checker):
    space.problem(cases={"odd": ("1 2\r\n", "5\n"), "even": ("1 2\n", "4\n")})
    space.write(f"testdata/sum/checker.{suffix}", checker)
    report = space.report().expect(1, "the parity is wrong")
    assert report.verdicts == {"even": "WA", "odd": "AC"}


def test_what_a_checker_prints_to_standard_output_is_shown(space):
    space.problem().write("testdata/sum/checker.py", 'print("one too few")\nraise SystemExit(1)')
    space.judge("run").expect(1, "one too few")


def test_share_decides_the_verdict(space):
    shares = ["0", "0.25", "1", "1.0", "1.5", "-0.1", "nan", "half"]
    marked_problem(space, adder(), one_group("0.25"), {share: ("1 2", share) for share in shares})
    space.write("testdata/sum/checker.py", SHARING_CHECKER)
    report = space.report().expect(2, "well tried")
    assert [report.verdicts[share] for share in shares] == ["WA"] * 2 + ["AC"] * 2 + ["JE"] * 4
    assert points(report) == (2, [2])


def test_testlibs_partly_correct_is_never_accepted(space):
    space.problem().write("testdata/sum/checker.py", "print('partially correct (0) so-so')")
    space.judge().expect(1, "WA", "so-so")


@pytest.mark.parametrize(
    ("words", "status", "verdict"),
    [
        ("n = 3\npartially correct (0) so-so", 0, "WA"),
        ("n = 3 partially correct (3) so-so", 3, "WA"),
        ("unexpected eof a number was expected", 8, "WA"),
        ("points 0 so far\npoints 1 at last", 7, "AC"),
        ("ok it says partially correct (1)", 0, "AC"),
    ],
)
def test_last_words_count_whatever_was_printed_before(space, words, status, verdict):
    checker = f"import sys\nsys.stderr.write({words!r})\nsys.exit({status})"
    space.problem().write("testdata/sum/checker.py", checker)
    assert space.report().case["verdict"] == verdict
