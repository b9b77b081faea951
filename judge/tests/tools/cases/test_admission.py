"""What `judge add` checks before it stores a case."""

import pytest

from judge.tests.steps import expect_add_refused
from judge.tests.workspace import patch

SHORT_HELPER_LIMIT = patch("judge.core.build.profile", "HELPER_LIMITS", "old._replace(cpu_s=0.2)")


def test_without_a_reference_the_answer_must_be_given(space):
    space.problem().helpers()
    (space.root / "testdata/sum/reference.py").unlink()
    expect_add_refused(space, "nine", complaint="give it with --answer")
    space.write("nine", "9")
    space.judge("add", "sum", "nine", "--answer", "nine", stdin="4 5").expect(0)


@pytest.mark.parametrize(
    ("stdin", "complaint"),
    [
        ("four five", "expected two whole numbers"),
        (b"4 \xff", "standard input: line 1 is not UTF-8"),
        ("", "standard input is empty"),
    ],
)
def test_invalid_input_is_refused(space, stdin, complaint):
    space.problem().helpers()
    expect_add_refused(space, "bad", stdin=stdin, complaint=complaint)


def test_answer_that_the_reference_contradicts_is_refused(space):
    space.problem().helpers()
    space.write("eight", "8")
    expect_add_refused(space, "nine", "--answer", "eight", complaint="reference 9\n    answer    8")


def test_slow_reference_is_not_taken_for_a_rejection(space):
    space.problem().helpers(reference="while True: pass").write("nine", "9")
    short = SHORT_HELPER_LIMIT
    expect_add_refused(space, "nine", complaint="give --answer FILE", prelude=short)
    added = space.judge("add", "sum", "nine", "--answer", "nine", stdin="4 5", prelude=short)
    added.expect(0, "hidden/nine was not checked")
