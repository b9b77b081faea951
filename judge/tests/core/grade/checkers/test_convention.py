"""A checker that breaks is blamed, and the solution is not."""

import pytest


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


def test_checker_that_fails_an_assert_is_told_how_to_reject(space):
    space.problem().write("testdata/sum/checker.py", "assert False")
    space.judge().expect(2, "JE", 'to reject, call sys.exit("the reason")')
    space.problem(convention="icpc").judge().expect(2, "to reject, call sys.exit(43)")
