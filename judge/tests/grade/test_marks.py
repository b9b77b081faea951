"""The marks that groups of cases earn."""

import pytest

from judge.tests.marking import SHARING_CHECKER, marked_problem, one_group, points, wrong_above
from judge.tests.workspace import SPIN, adder


def test_each_rule_and_what_was_lost(space):
    report = marked_problem(space, wrong_above(600)).report().expect(1)
    assert points(report) == (40, [30, 0, 10])
    assert report.problems["sum"]["max_points"] == 100
    assert report.problems["sum"]["groups"][1] == {
        "name": "all or nothing",
        "points": 0,
        "max_points": 50,
    }
    shown = space.judge().expect(1, "40/100 marks", "10/20  lost 10 on hidden/large-2").out
    assert shown.index("WA  hidden/large-2") < shown.index("WA  hidden/extra")
    assert "Full marks" not in shown


def test_group_with_a_case_that_was_not_judged_has_no_marks(space):
    marked_problem(space, wrong_above(600))
    assert points(space.report("--case", "small-*")) == (None, [30, None, None])
    assert points(space.report("--fail-fast")) == (None, [None, None, None])
    space.write("testdata/sum/hidden/large-3.in", "1 2")
    assert points(space.report().expect(2)) == (None, [30, None, None])


def test_crash_on_a_required_case_costs_the_whole_group(space):
    group = one_group("small-*", requires='["large-*"]')
    marked_problem(space, adder(before="if (a > 600) abort();"), group)
    space.judge().expect(1, "0/8 marks", "lost 8 on hidden/large-2")


def test_what_does_not_compile_has_none_of_the_marks(space):
    assert points(marked_problem(space, "nonsense").report().expect(1)) == (0, [0, 0, 0])


@pytest.mark.parametrize(
    ("ending", "verdict"), [("abort();", "RE"), (SPIN, "TLE")], ids=["RE", "TLE"]
)
def test_fault_keeps_its_verdict_and_earns_only_where_the_group_allows(space, ending, verdict):
    groups = one_group(credit_on_fault="true") + one_group().replace('"g"', '"strict"')
    source = adder(after="fflush(stdout);" + ending)
    marked_problem(space, source, "time_limit = 0.05\n" + groups, {"1": ("1 2", "0.5")})
    space.write("testdata/sum/checker.py", SHARING_CHECKER)
    report = space.report().expect(1)
    assert (report.case["verdict"], points(report)) == (verdict, (4, [4, 0]))
