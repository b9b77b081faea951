"""Groups, shares and marks."""

import pytest

from judge.tests.workspace import SPIN, adder

CASES = {
    "sample/1": ("1 2", "3"),
    "hidden/small-1": ("1 1", "2"),
    "hidden/small-2": ("2 2", "4"),
    "hidden/large-1": ("500 1", "501"),
    "hidden/large-2": ("900 1", "901"),
    "hidden/extra": ("5000 1", "5001"),
}
GROUPS = """unmarked_note = "four digits"
[[group]]
name = "small"
cases = ["hidden/small-*"]
points = 30
[[group]]
name = "all or nothing"
cases = ["small-*", "hidden/large-*"]
points = 50
[[group]]
name = "one by one"
cases = ["hidden/large-1", "large-2", "hidden/large-*"]
points = 20
rule = "each"
"""
# Gives the share that the answer file names.
SHARING = """import sys
print("points", open(sys.argv[3]).read().strip(), "well tried", file=sys.stderr)
sys.exit(7)
"""


def wrong_above(limit):
    return adder(f"a + b + (a > {limit})")


def marked(space, source, toml=GROUPS, cases=CASES):
    space.problem(source, cases=cases).write("problems/sum/problem.toml", toml)
    return space


def points(report):
    problem = report.problems["sum"]
    return problem["points"], [group["points"] for group in problem["groups"]]


def one_group(glob="*", **keys):
    return f'[[group]]\nname = "g"\ncases = ["{glob}"]\npoints = 8\n' + "".join(
        f"{k} = {v}\n" for k, v in keys.items()
    )


def test_each_rule_and_what_was_lost(space):
    report = marked(space, wrong_above(600)).report().expect(1)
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


def test_full_marks_beside_a_failure_are_explained(space):
    marked(space, wrong_above(1000))
    space.judge().expect(1, "100/100 marks", "Full marks.", "ask for more: four digits.")
    passed = space.judge("--marked").expect(0, "4/4 cases", "100/100 marks")
    assert passed.out.count("\n") == 2


def test_group_with_a_case_that_was_not_judged_has_no_marks(space):
    marked(space, wrong_above(600))
    assert points(space.report("--case", "small-*")) == (None, [30, None, None])
    assert points(space.report("--fail-fast")) == (None, [None, None, None])
    space.write("testdata/sum/hidden/large-3.in", "1 2")
    assert points(space.report().expect(2)) == (None, [30, None, None])


def test_crash_on_a_required_case_costs_the_whole_group(space):
    group = one_group("small-*", requires='["large-*"]')
    marked(space, adder(before="if (a > 600) abort();"), group)
    space.judge().expect(1, "0/8 marks", "lost 8 on hidden/large-2")


def test_what_does_not_compile_has_none_of_the_marks(space):
    assert points(marked(space, "nonsense").report().expect(1)) == (0, [0, 0, 0])


def test_glob_must_match_unless_it_names_private_cases(space):
    marked(space, adder(), one_group("hiden/*")).judge().expect(2, "group g", "'hiden/*'")
    space.judge("audit").expect(2, "'hiden/*'")
    marked(space, adder(), one_group("private/x*")).case("x1", "1 2", "3", folder="secret")
    assert points(space.report().expect(0)) == (None, [None])
    assert points(space.report("--testdata", "secret").expect(0)) == (8, [8])
    marked(space, adder(), one_group("private/y*")).judge("--testdata", "secret").expect(2, "y*")


def test_first_case_of_a_group_can_be_added(space):
    marked(space, adder(), one_group("hidden/new-*")).helpers()
    space.judge("add", "sum", "new-1", stdin="7 7").expect(0)


def test_share_decides_the_verdict(space):
    shares = ["0", "0.25", "1", "1.0", "1.5", "-0.1", "nan", "half"]
    marked(space, adder(), one_group("0.25"), {share: ("1 2", share) for share in shares})
    space.write("testdata/sum/checker.py", SHARING)
    report = space.report().expect(2, "well tried")
    assert [report.verdicts[share] for share in shares] == ["WA"] * 2 + ["AC"] * 2 + ["JE"] * 4
    assert points(report) == (2, [2])


def test_testlibs_partly_correct_is_never_accepted(space):
    space.problem().write("testdata/sum/checker.py", "print('partially correct (0) so-so')")
    space.judge().expect(1, "WA", "so-so")


@pytest.mark.parametrize(
    ("ending", "verdict"), [("abort();", "RE"), (SPIN, "TLE")], ids=["RE", "TLE"]
)
def test_fault_keeps_its_verdict_and_earns_only_where_the_group_allows(space, ending, verdict):
    groups = one_group(credit_on_fault="true") + one_group().replace('"g"', '"strict"')
    source = adder(after="fflush(stdout);" + ending)
    marked(space, source, "time_limit = 0.05\n" + groups, {"1": ("1 2", "0.5")})
    space.write("testdata/sum/checker.py", SHARING)
    report = space.report().expect(1)
    assert (report.case["verdict"], points(report)) == (verdict, (4, [4, 0]))


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ('[[group]]\nname = "g"\npoints = 1', "group 1: cases is missing"),
        ('[group]\nname = "g"', "each headed [[group]]"),
        (one_group(rule='"any"'), 'rule must be "all" or "each"'),
        (one_group(time_limit=1), "move it above the first table"),
        (one_group() * 2, "two groups are named g"),
        (one_group().replace("8", "-8"), "points must be"),
        (one_group().replace('["*"]', '"*"'), "cases must be a list"),
        ('input_file = "../x"', "input_file must be"),
        ('reply_pattern = "("', "reply_pattern must be"),
        ("tolerance = 0.1\nabsolute_tolerance = 0.1", "remove it, or absolute_tolerance"),
        ('interactive = true\noutput_file = "a"', "uses no files"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_bad_table_or_key_is_named(space, toml, complaint):
    marked(space, adder(), toml).judge().expect(2, "problems/sum/problem.toml", complaint)
