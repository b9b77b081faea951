"""The groups of an ICPC package give the scores that its jury would."""

import json
import random
from pathlib import Path

import pytest

from judge.core.errors import JudgeError
from judge.core.grade.marks import award_marks
from judge.core.model import ACCEPTED, Case, MatchedGroup, Result, Ruling, Verdict
from judge.tests.icpc_packages import BASE, POINTS, SCORED, case_files, import_package, python_adder
from judge.tests.steps import stored_settings
from judge.tests.workspace import SUM
from judge.tools.packages.importing.groups import Node, legacy_groups
from judge.tools.packages.importing.table import Table


def points_of_attempts(space, folder="testdata/sum/submissions"):
    entries = json.loads(space.report("sum", "--solution", folder).out)["problems"]
    return {entry["solution"].rpartition("/")[2]: entry["points"] for entry in entries}


def test_legacy_groups_give_the_jurys_scores(space):
    import_package(space, SCORED).expect(0, "10 cases")
    space.write("attempts/no-sample.py", python_adder("(a + b) * (a != 1)"))
    assert points_of_attempts(space, "attempts") == {"no-sample.py": 0}
    assert points_of_attempts(space) == {
        "plain.py": 100,
        "not2.py": 50,
        "not6.py": 82.5,
        "not7.py": 80,
        "not8.py": 95,
    }
    space.judge("audit").expect(0, "5 submissions as labelled")
    space.case("hidden/g1/b", "10 1\n", "11\n").judge("audit").expect(
        1, "g1/b.in: the input is not valid"
    )


def any_tree(chance, name, depth):
    verdict = chance.choice(["", "", "", "always_accept", "accept_if_any_accepted"])
    values = {
        "on_reject": chance.choice(["break", "continue"]),
        "grader_flags": f"{chance.choice(['sum', 'sum', 'min', 'avg'])} {verdict}",
        "accept_score": chance.choice("0137"),
    }
    table, names = Table(name, values), [f"{name}/{n}" for n in range(chance.randint(1, 3))]
    children = (
        any_tree(chance, child, depth - 1)
        if depth and chance.random() < 0.8
        else Node(child, None, table)
        for child in names
    )
    return Node(name, table, table, tuple(children))


def graded(node, passed):
    """Whether it is accepted, and its score, as the legacy format words them."""
    values, results = node.settings.values, []
    if not node.children:
        return (True, int(values["accept_score"])) if node.name in passed else (False, 0)
    for child in node.children:
        results.append(graded(child, passed))
        if not results[-1][0] and values["on_reject"] == "break":
            break
    (verdicts, scores), (way, *verdict) = zip(*results, strict=True), values["grader_flags"].split()
    accepted = verdict == ["always_accept"] or (any if verdict else all)(verdicts)
    return accepted, {"sum": sum(scores), "min": min(scores), "avg": sum(scores) / len(scores)}[way]


def test_any_tree_of_groups_is_scored_as_the_format_says_or_refused():
    chance, compared = random.Random(1), 0
    for _ in range(2000):
        tree = any_tree(chance, "secret", chance.randrange(3))
        try:
            groups = [
                MatchedGroup(group, tuple(dict.fromkeys(group.cases)), group.requires)
                for group, *_ in legacy_groups(tree, checker_scores=False)
            ]
        except JudgeError:
            continue
        passed = {name for name in tree.case_names if chance.random() < 0.8}
        results = [
            Result(Case(name, Path()), ACCEPTED if name in passed else Ruling(Verdict.WA))
            for name in tree.case_names
        ]
        got = award_marks(groups, results).points if groups else 0
        assert got == pytest.approx(graded(tree, passed)[1], abs=1e-3), tree
        compared += 1
    assert compared > 800


def test_a_validator_may_give_the_score(space):
    import_package(space, POINTS).expect(0)
    assert points_of_attempts(space) == {"plain.py": 100, "near.py": 92}
    space.judge("sum", "testdata/sum/submissions/partially_accepted/near.py").expect(0, "92/100")
    space.judge("audit").expect(0, "2 submissions as labelled")


def test_current_groups_give_the_jurys_scores(space):
    files = BASE | {
        "problem.yaml": "problem_format_version: 2025-09\ntype: scoring\nconstants: {part: 60}\n"
        "limits: {time_resolution: 0.75}\n",
        "data/secret/g1/test_group.yaml": "max_score: 40\nrequire_pass: sample\n",
        **case_files("secret/g1", a=(2, 2), b=(3, 3)),
        "data/secret/g2/test_group.yaml": "max_score: {{part}}\nscore_aggregation: sum\n"
        "require_pass:\n- secret/g1\n",
        **case_files("secret/g2", a=(4, 1), b=(5, 1), c=(6, 1)),
        **{
            f"submissions/rejected/not{n}.py": python_adder(f"(a + b) * (a != {n})")
            for n in (1, 2, 4)
        },
    }
    import_package(space, files).expect(0, "derived: 2 times")
    assert stored_settings(space)["time_limit"] % 0.75 == 0
    assert points_of_attempts(space) == {"plain.py": 100, "not1.py": 0, "not2.py": 0, "not4.py": 80}


# It gives each right output the second number of its input, less 2.
GIVES_B = """import sys
given, wanted = (open(path).read().split() for path in sys.argv[1:3])
if sys.stdin.read().split() != wanted:
    sys.exit(43)
print(int(given[1]) - 2, file=open(sys.argv[3] + "score.txt", "w"), flush=True)
sys.exit(42)
"""
ANY_SCORES = BASE | {
    "problem.yaml": "type: scoring\nvalidation: custom score\n",
    "output_validators/b.py": GIVES_B,
    **case_files("secret", a=(1, 72), b=(2, 32)),
    "submissions/accepted/sum.cpp": SUM,
    "submissions/partially_accepted/first.py": python_adder("(a + b) * (a == 1)"),
}


@pytest.mark.parametrize(
    ("files", "full", "partial"),
    [
        ({"data/testdata.yaml": "range: 0 100\n"}, (100, 100), 70),
        (
            {"data/secret/testdata.yaml": "range: 0 60\ngrader_flags: avg\non_reject: continue"},
            (50, 60),
            35,
        ),
        ({}, (100, 100), 70),
    ],
    ids=["inherited range", "mean", "no range"],
)
def test_accepted_output_may_have_any_score(space, files, full, partial):
    import_package(space, ANY_SCORES | files).expect(
        0, "is the jury's submissions/accepted/sum.cpp"
    )
    for flags in (), ("--changed",):
        entry = space.report(*flags).expect(0).problems["sum"]
        assert (entry["points"], entry["max_points"]) == full
    assert points_of_attempts(space)["first.py"] == partial


def test_draft_scoring_and_a_bracket_in_a_name(space):
    group = "scoring: {{score: {}, aggregation: min}}\n".format
    files = BASE | {
        "problem.yaml": "problem_format_version: 2023-07-draft\ntype: scoring\n",
        "data/secret/g[1]/testdata.yaml": group(30),
        "data/secret/g1/testdata.yaml": group(70),
        **case_files("secret/g[1]", a=(2, 2)),
        **case_files("secret/g1", a=(3, 3)),
        "submissions/rejected/not3.py": python_adder("(a + b) * (a != 3)"),
    }
    import_package(space, files).expect(0)
    assert points_of_attempts(space) == {"plain.py": 100, "not3.py": 30}
