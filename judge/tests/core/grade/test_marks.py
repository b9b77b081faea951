"""The marks that groups of cases earn."""

import json

import pytest

from judge.tests.subtasks import SHARING_CHECKER, marked_problem, one_group, points, wrong_above
from judge.tests.workspace import HEADERS, SPIN, adder, program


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


# What a case's input makes the solution do: the verdict, and what the checker gives for the output.
FATES = {
    "1 0": ("AC", 1),
    "0.5 0": ("WA", 0.5),
    "0 0": ("WA", 0),
    "1 9": ("RE", 1),
    "0.5 9": ("RE", 0.5),
}
PRINT_AND_EXIT = (
    'char share[9]; int status; scanf("%s %d", share, &status); puts(share); return status;'
)
PASS_ON_SHARE = """char share[9]; fscanf(fopen(paths[2], "r"), "%s", share);
    fprintf(stderr, "points %s", share); return 7;"""
ODD_NAMES = ["a/1", "a/2", "a/10", "b/g1", "b/g[1]", "b/x y", "b/é*"]
GLOBS = {"a": ODD_NAMES[:3], "a/1*": ["a/1", "a/10"], "b/g*": ["b/g1", "b/g[1]"]}
PLAIN = {name: [name] for name in ODD_NAMES} | {"2": ["a/2"], "x y": ["b/x y"]}


def naive_marks(group, fates):
    """The manual's rules, one case at a time."""
    meanings = GLOBS | PLAIN
    for glob in group.get("requires", []):
        if any(fates[name][0] != "AC" for name in meanings[glob]):
            return 0
    names = []
    for glob in group["cases"]:
        for name in meanings[glob]:
            if name not in names or all(each in PLAIN for each in group["cases"]):
                names.append(name)
    shares, has_failed = [], False
    for name in names:
        verdict, share = fates[name]
        has_failed = has_failed or verdict != "AC"
        is_uncredited = verdict == "RE" and not group["credit_on_fault"]
        is_past_failure = group["rule"] == "until_failure" and has_failed
        shares.append(0 if is_uncredited or is_past_failure else share)
    return group["points"] * (min(shares) if group["rule"] == "all" else sum(shares) / len(shares))


def random_group(chance, name):
    group = {
        "name": name,
        "points": chance.choice([0, 7, 12.5]),
        "cases": chance.choices([*GLOBS, *PLAIN], k=chance.randint(1, 4)),
        "rule": chance.choice(["all", "each", "until_failure"]),
        "credit_on_fault": chance.random() < 0.5,
    }
    if chance.random() < 0.3:
        group["requires"] = chance.choices([*GLOBS, *PLAIN], k=chance.randint(1, 2))
    return group


def test_marks_agree_with_a_naive_model(space, chance):
    space.problem(program(PRINT_AND_EXIT), cases={})
    checker = f"{HEADERS}int main(int, char** paths) {{ {PASS_ON_SHARE} }}"
    space.write("testdata/sum/checker.cpp", checker)
    for _ in range(12):
        inputs = {name: chance.choice([*FATES, "1 0", "1 0"]) for name in ODD_NAMES}
        for name, given in inputs.items():
            space.case(name, given, "")
        groups = [random_group(chance, f"g[{number}]") for number in range(60)]
        tables = ["".join(f"{k} = {json.dumps(v)}\n" for k, v in g.items()) for g in groups]
        space.write("problems/sum/problem.toml", "".join(f"[[group]]\n{t}" for t in tables))
        fates = {name: FATES[given] for name, given in inputs.items()}
        wanted = [naive_marks(group, fates) for group in groups]
        total, parts = points(space.report())
        assert parts == pytest.approx(wanted, abs=1e-4)
        assert total == pytest.approx(sum(wanted), abs=1e-2)


@pytest.mark.parametrize("ending", ["abort();", SPIN], ids=["crash", "hang"])
def test_terminal_credits_the_lines_that_were_not_flushed(space, ending):
    groups = one_group(credit_on_fault='"terminal"').replace('"g"', '"shown"')
    toml = f"time_limit = 0.1\ncompare = 'exact'\n{groups}{one_group(credit_on_fault='true')}"
    marked_problem(space, adder(after=ending), toml, {"1": ("1 2\n", "3\n")})
    assert points(space.report().expect(1)) == (8, [8, 0])
