"""The attempts and the cases that the arguments select."""

import json

import pytest

from judge.tests.workspace import SUM, WRONG


def attempt_verdicts(report):
    """The verdict on each solution, in the order of the report."""
    return [
        (entry.get("solution"), entry["verdict"]) for entry in json.loads(report.out)["problems"]
    ]


@pytest.mark.parametrize("attempt", ["mine/x.cpp", "mine/sum/solution.cpp"])
def test_file_after_the_problem_is_judged(space, attempt):
    space.problem().write(attempt, WRONG)
    assert attempt_verdicts(space.report("sum", attempt).expect(1)) == [(attempt, "WA")]


def test_every_solution_is_judged_and_named(space):
    space.problem().write("wrong.cpp", WRONG)
    space.write("right.cpp", SUM)
    both = ("sum", "--solution", "wrong.cpp", "--solution", "right.cpp")
    assert attempt_verdicts(space.report(*both).expect(1)) == [
        ("wrong.cpp", "WA"),
        ("right.cpp", "AC"),
    ]
    space.judge(*both).expect(1, "wrong.cpp", "right.cpp")
    space.judge(*both, "--junit", "-").expect(1, "wrong.cpp", "right.cpp")


def test_someone_elses_attempt_may_have_any_name(space):
    space.problem().write("-my attempt.txt", WRONG)
    space.judge("sum", "--solution=-my attempt.txt").expect(1, "WA")
    space.judge("--solution=-my attempt.txt").expect(2, "exactly one PROBLEM")
    space.judge("sum", "--solution", "absent.cpp").expect(2, "absent.cpp: no such file")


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


def test_case_patterns_add_up(space):
    space.problem(cases={"bad": ("1 2", "4"), "good": ("1 2", "3"), "other": ("1 2", "3")})
    report = space.report("--case", "bad", "--case", "good", "--case", "go*").expect(1)
    assert [case["name"] for case in report.problems["sum"]["cases"]] == ["bad", "good"]


def test_case_pattern_that_matches_nothing_is_refused_beside_one_that_does(space):
    space.problem().judge("--case", "typo", "--case", "sample/1").expect(2, "typo")
