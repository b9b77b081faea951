"""Which outputs are accepted, in each mode and with a checker."""

import pytest

from judge.tests.workspace import adder, program

# Prints any bytes at all, which the input spells in hexadecimal.
UNHEX = program('for (unsigned byte; scanf("%2x", &byte) == 1;) putchar(byte);')

MODES = {
    "lines": {},
    "tokens": {"compare": "tokens"},
    "exact": {"compare": "exact"},
    "tolerance": {"tolerance": 1e-6},
}

# Expected, printed, and the verdicts in the order of MODES.
ROWS = {
    "same": (b"3\n", b"3\n", "AC AC AC AC"),
    "different": (b"3\n", b"4\n", "WA WA WA WA"),
    "crlf-expected": (b"3\r\n", b"3\n", "AC AC WA AC"),
    "crlf-printed": (b"3\n", b"3\r\n", "AC AC WA AC"),
    "trailing-space": (b"1 2", b"1 2 \n\n", "AC AC WA AC"),
    "no-final-newline": (b"3\n", b"3", "AC AC WA AC"),
    "line-break-for-space": (b"1 2\n", b"1\n2\n", "WA AC WA WA"),
    "two-spaces": (b"1 2\n", b"1  2\n", "WA AC WA WA"),
    "leading-blank-line": (b"3\n", b"\n3\n", "WA AC WA WA"),
    "joined-words": (b"a b\n", b"ab\n", "WA WA WA WA"),
    "split-word": (b"ab\n", b"a b\n", "WA WA WA WA"),
    "letter-case": (b"YES\n", b"yes\n", "WA WA WA WA"),
    "too-short": (b"1\n2\n", b"1\n", "WA WA WA WA"),
    "too-long": (b"1\n", b"1\n2\n", "WA WA WA WA"),
    "empty-expected": (b"", b"x", "WA WA WA WA"),
    "empty-printed": (b"3\n", b"", "WA WA WA WA"),
    "both-empty": (b"", b"", "AC AC AC AC"),
    "trailing-nul": (b"3\n", b"3\0\n", "WA WA WA WA"),
    "no-break-space": (b"3\n", "3\u00a0\n".encode(), "WA WA WA WA"),
    "within-absolute-error": (b"0.0\n", b"-0.0000009\n", "WA WA WA AC"),
    "within-relative-error": (b"1000000.0\n", b"1000000.9\n", "WA WA WA AC"),
    "just-the-tolerance": (b"0.5\n", b"0.500001\n", "WA WA WA AC"),
    "past-the-tolerance": (b"0.5\n", b"0.500002\n", "WA WA WA WA"),
    "exponent": (b"1.5\n", b"15e-1\n", "WA WA WA AC"),
    "nan": (b"1.5\n", b"nan\n", "WA WA WA WA"),
    "inf": (b"1.5\n", b"inf\n", "WA WA WA WA"),
    "overflow": (b"1.5\n", b"1e999\n", "WA WA WA WA"),
    "underscore": (b"1.5\n", b"1_5\n", "WA WA WA WA"),
    "underscore-that-python-reads": (b"15.0\n", b"1_5\n", "WA WA WA WA"),
    "integers-are-exact": (b"10000000 0.5\n", b"10000001 0.5\n", "WA WA WA WA"),
}


@pytest.fixture(scope="module")
def judged(new_workspace):
    space = new_workspace()
    cases = {name: (printed.hex(), expected) for name, (expected, printed, _) in ROWS.items()}
    for mode, settings in MODES.items():
        space.problem(UNHEX, mode, cases, **settings)
    problems = space.report().problems
    return {mode: {case["name"]: case for case in problems[mode]["cases"]} for mode in MODES}


@pytest.mark.parametrize("row", ROWS)
def test_verdict_in_each_mode(judged, row):
    assert [judged[mode][row]["verdict"] for mode in MODES] == ROWS[row][2].split()


def test_says_when_only_the_layout_differs(judged):
    assert "only the layout differs" in judged["lines"]["line-break-for-space"]["message"]
    assert "layout" not in judged["lines"]["joined-words"]["message"]


def test_says_where_a_short_output_ends(judged):
    assert judged["lines"]["too-short"]["message"].startswith("the output ends before line 2")


def test_column_counts_characters_and_long_lines_are_cut(space):
    start = "first\n" + "é" * 5000
    space.problem(UNHEX, cases={"1": ((start + "b" * 5000).encode().hex(), start + "a" * 5000)})
    message = space.report().case["message"]
    assert message.startswith("first difference at line 2, column 5001")
    *_, got, caret = message.splitlines()
    assert got[caret.index("^") - 1 :].startswith("éb")
    assert len(message) < 500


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


@pytest.mark.parametrize(
    ("checker", "complaint"),
    [
        ("raise SystemExit(3)", "checker.py exited with status 3"),
        ("import os; os.abort()", "checker.py killed by SIGABRT"),
        ("1 / 0", "checker.py raised an exception"),
        ("def", "checker.py does not compile"),
    ],
)
def test_broken_checker_is_not_the_solutions_fault(space, checker, complaint):
    space.problem().write("testdata/sum/checker.py", checker)
    assert space.report().expect(2, complaint).problems["sum"]["verdict"] == "JE"


def test_checker_cannot_excuse_a_crash(space):
    space.problem(adder(after="return 3;")).write("testdata/sum/checker.py", "")
    assert space.report().case["verdict"] == "RE"
