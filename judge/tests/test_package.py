"""judge new --from PACKAGE, and add --from with a DMOJ init.yml."""

import json
import random
import shutil
import tomllib
import zipfile
from pathlib import Path

import pytest

from judge.formats.icpc import Table
from judge.formats.icpc_groups import Node, legacy_groups
from judge.grade.marks import marks
from judge.model import ACCEPTED, Case, JudgeError, Result, Ruling, Verdict
from judge.tests.workspace import SUM, program


def solver(result="a + b"):
    return f"#!/usr/bin/env python3\na, b = map(int, input().split())\nprint({result})\n"


def cases(folder, **pairs):
    files = {}
    for name, (a, b) in pairs.items():
        files |= {
            f"data/{folder}/{name}.in": f"{a} {b}\n",
            f"data/{folder}/{name}.ans": f"{a + b}\n",
        }
    return files


VALIDATOR = """#!/usr/bin/env python3
import re, sys
text, most = sys.stdin.read(), int((sys.argv[1:] or [1000])[-1])
pair = re.fullmatch(r"([1-9][0-9]*) [1-9][0-9]*\\n", text)
sys.exit(42 if pair and int(pair[1]) <= most else 43)
"""
BASE = {
    "problem.yaml": "name: Sum\n",
    "problem_statement/problem.en.tex": "\\problemname{Sum}\nAdd two numbers.\n",
    "input_validators/validate.py": VALIDATOR,
    "submissions/accepted/plain.py": solver(),
    **cases("sample", one=(1, 2)),
}
TOLERANT = BASE | {
    "problem.yaml": "author: The jury\r\nsource: Practice round\r\nlicense: cc by-sa\r\n"
    "validator_flags: float_relative_tolerance 1e-3\r\nlimits:\r\n  memory: 512\r\n",
    **cases("secret", big=(900, 100), again=(1, 2)),
    "data/secret/big.desc": "The largest.\n",
    "input_validators/format.ctd": "INT(1,1000) SPACE INT(1,1000) NEWLINE EOF\n",
    "submissions/accepted/sum.cc": SUM,
    "submissions/accepted/near.py": solver("(a + b) * 1.0009"),
    "submissions/wrong_answer/far.py": solver("a + b + 0.004"),
    "submissions/run_time_error/zero.py": solver("a // 0"),
}
CHECKED = BASE | {
    "problem.yaml": "name: Sum\nvalidation: custom\nvalidator_flags: '2'\n",
    **cases("secret", a=(5, 5), b=(70, 1)),
    "output_validators/near/codes.h": "enum { RIGHT = 42, WRONG = 43 };\n",
    "output_validators/near/near.cc": """#include <stdio.h>
#include <stdlib.h>
#include "codes.h"
int main(int, char** argv) {
    int got, wanted;
    if (fscanf(fopen(argv[2], "r"), "%d", &wanted) != 1) return 1;
    return scanf("%d", &got) == 1 && abs(got - wanted) <= atoi(argv[4]) ? RIGHT : WRONG;
}
""",
    "submissions/accepted/near.py": solver("a + b + 2"),
    "submissions/wrong_answer/far.py": solver("a + b + 3"),
}
INTERACTIVE = BASE | {
    "problem.yaml": "problem_format_version: 2023-07-draft\nname: {en: Sum}\ntype: [interactive]\n"
    "uuid: 7594abe6-08e3-4743-8cb9-15c4693cdbb4\nlimits:\n  time_limit: 1\n",
    **cases("secret", a=(5, 5)),
    "data/sample/one.interaction": "<an illustration\n",
    "output_validator/talk.py": """#!/usr/bin/env python3
import sys
print(open(sys.argv[1]).read(), end="", flush=True)
sys.exit(42 if sys.stdin.readline().split() == open(sys.argv[2]).read().split() else 43)
""",
    "submissions/wrong_answer/product.py": solver("a * b"),
}
SCORED = BASE | {
    "problem.yaml": "name: Sum\ntype: scoring\n",
    "data/testdata.yaml": "grader_flags: always_accept\nrange: 0 100\n",
    "data/sample/testdata.yaml": "accept_score: 0\ngrader_flags: first_error\n",
    "data/secret/testdata.yaml": "on_reject: continue\n",
    "data/secret/g1/testdata.yaml": "accept_score: 20\ngrader_flags: min\n"
    "input_validator_flags: --most 9\n",
    **cases("secret/g1", a=(2, 2), b=(3, 3)),
    "data/secret/g2/testdata.yaml": "accept_score: 30\ngrader_flags: min\n",
    **cases("secret/g2", c=(40, 1)),
    "data/secret/g2/a.in": "->../g1/a.in",
    "data/secret/g2/a.ans": "->../g1/a.ans",
    "data/secret/g3/testdata.yaml": "accept_score: 5\non_reject: break\n",
    **cases("secret/g3", **{"10": (5, 1), "2": (6, 1), "3": (5, 1), "4": (7, 1)}),
    "data/secret/g4/testdata.yaml": "accept_score: 15\ngrader_flags: avg\n",
    **cases("secret/g4/x", a=(6, 1), b=(8, 1), c=(8, 1)),
    **cases("secret/g4/y", a=(9, 1)),
    "data/secret/g5/testdata.yaml": "accept_score: 15\ngrader_flags: min\n",
    **cases("secret/g5/x", a=(7, 1)),
    **cases("secret/g5/y", a=(9, 2)),
    **{
        f"submissions/partially_accepted/not{n}.py": solver(f"(a + b) * (a != {n})")
        for n in (2, 6, 7, 8)
    },
}
POINTS = BASE | {
    "problem.yaml": "name: Sum\ntype: scoring\nvalidation: custom score\n",
    "data/testdata.yaml": "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n",
    "data/sample/testdata.yaml": "grader_flags: sum\n",
    "data/secret/testdata.yaml": "grader_flags: sum\n",
    **cases("secret", a=(5, 5), b=(70, 1)),
    "output_validators/points.py": """#!/usr/bin/env python3
import sys
words, wanted = sys.stdin.read().split(), int(open(sys.argv[2]).read())
if len(words) != 1 or not words[0].isdigit():
    sys.exit(43)
with open(sys.argv[3] + "/score.txt", "w") as file:
    print(max(0, 50 - abs(int(words[0]) - wanted)), file=file)
sys.exit(42)
""",
    "submissions/partially_accepted/near.py": solver("a + b + 4"),
}


def pack(space, files):
    for name, content in files.items():
        path = space.write(f"../package/{name}", content)
        if content.startswith("->"):
            path.unlink()
            path.symlink_to(content[2:])
    return space.root.parent / "package"


def bring(space, files):
    """The problem must then need nothing from the package."""
    made = space.judge("new", "sum", "--from", folder := pack(space, files))
    shutil.rmtree(folder)
    return made


def settings(space):
    return tomllib.loads(space.read("problems/sum/problem.toml").decode())


def points(space, folder="testdata/sum/submissions"):
    entries = json.loads(space.report("sum", "--solution", folder).out)["problems"]
    return {entry["solution"].rpartition("/")[2]: entry["points"] for entry in entries}


def test_a_zip_with_a_tolerance_runs_and_audits_at_once(space):
    others = {
        "submissions/accepted/Sum.java": "class Sum {}\n",
        "submissions/accepted/old.py": "print 3\n",
        "submissions/runtime_error/index.py": solver("[][a]"),
        "input_validators/made/build": "#!/bin/sh\n",
    }
    with zipfile.ZipFile(space.root.parent / "download", "w") as archive:
        for name, content in (TOLERANT | others).items():
            archive.writestr(f"sum/{name}", content)
    space.judge("new", "sum", "--from", "../download").expect(
        0, "2 cases", "derived: 5 times", "jury's submissions/accepted/sum.cc", "format.ctd"
    ).expect(0, "Sum.java", "Python 2", "old.py", "made/build", "big.desc")
    assert (settings(space)["title"], settings(space)["memory_limit"]) == ("Sum", 512)
    assert b"# derived" in space.read("problems/sum/problem.toml")
    for credit in b"The jury", b"Practice round", b"cc by-sa", b"format.ctd":
        assert credit in space.read("problems/sum/README.md")
    assert b"Add two" in space.read("problems/sum/statement/problem.en.tex")
    assert space.report().expect(0).verdicts == {"sample/one": "AC", "hidden/big": "AC"}
    space.judge("audit").expect(0, "6 submissions as labelled")


def test_a_checker_gets_its_flags_and_a_secret_case_stands_in_for_a_sample(space):
    files = {name: text for name, text in CHECKED.items() if "sample" not in name}
    bring(space, files | {".timelimit": "1.5\n"}).expect(
        0, "1.5 s, as the package", "data/secret/a stands in", "run sum testdata/sum/submissions"
    )
    space.judge("audit").expect(0, "3 submissions as labelled")


def test_a_case_is_stored_again_where_the_checker_gets_other_flags(space):
    files = CHECKED | cases("secret/loose", a=(5, 5)) | {"problem.yaml": "validation: custom\n"}
    files["data/testdata.yaml"] = "output_validator_flags: '2'\n"
    files["data/secret/loose/testdata.yaml"] = "output_validator_flags: '3'\n"
    bring(space, files).expect(0, "4 cases")
    verdicts = space.report("sum", "testdata/sum/submissions/wrong_answer/far.py").verdicts
    assert (verdicts["hidden/a"], verdicts["hidden/loose/a"]) == ("WA", "AC")
    space.judge("audit").expect(0)


def test_an_interactor_plays_and_its_illustration_is_no_case(space):
    bring(space, INTERACTIVE).expect(0, "2 cases", "uuid")
    assert space.read("problems/sum/statement/sample/one.interaction")
    space.judge("audit").expect(0, "2 submissions as labelled")


def test_legacy_groups_give_the_jurys_scores(space):
    bring(space, SCORED).expect(0, "10 cases")
    space.write("attempts/no-sample.py", solver("(a + b) * (a != 1)"))
    assert points(space, "attempts") == {"no-sample.py": 0}
    assert points(space) == {
        "plain.py": 100,
        "not2.py": 50,
        "not6.py": 82.5,
        "not7.py": 80,
        "not8.py": 95,
    }
    space.judge("audit").expect(0, "5 submissions as labelled")
    space.case("hidden/g1/b", "10 1\n", "11\n").judge("audit").expect(1, "g1/b.in is not valid")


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
        return node.name in passed, int(values["accept_score"]) * (node.name in passed)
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
                group._replace(members=tuple(dict.fromkeys(group.cases)), required=group.requires)
                for group, _ in legacy_groups(tree, validator_scores=False)
            ]
        except JudgeError:
            continue
        passed = {name for name in tree.names if chance.random() < 0.8}
        results = [
            Result(Case(name, Path()), ACCEPTED if name in passed else Ruling(Verdict.WA))
            for name in tree.names
        ]
        got = marks(groups, results).points if groups else 0
        assert got == pytest.approx(graded(tree, passed)[1], abs=1e-3), tree
        compared += 1
    assert compared > 800


def test_a_validator_may_give_the_score(space):
    bring(space, POINTS).expect(0)
    assert points(space) == {"plain.py": 100, "near.py": 92}
    assert set(
        space.report("sum", "testdata/sum/submissions/accepted/plain.py").verdicts.values()
    ) == {"AC"}


def test_current_groups_give_the_jurys_scores(space):
    files = BASE | {
        "problem.yaml": "problem_format_version: 2025-09\ntype: scoring\nconstants: {part: 60}\n"
        "limits: {time_resolution: 0.75}\n",
        "data/secret/g1/test_group.yaml": "max_score: 40\nrequire_pass: sample\n",
        **cases("secret/g1", a=(2, 2), b=(3, 3)),
        "data/secret/g2/test_group.yaml": "max_score: {{part}}\nscore_aggregation: sum\n"
        "require_pass:\n- secret/g1\n",
        **cases("secret/g2", a=(4, 1), b=(5, 1), c=(6, 1)),
        **{f"submissions/rejected/not{n}.py": solver(f"(a + b) * (a != {n})") for n in (1, 2, 4)},
    }
    bring(space, files).expect(0, "derived: 2 times")
    assert settings(space)["time_limit"] % 0.75 == 0
    assert points(space) == {"plain.py": 100, "not1.py": 0, "not2.py": 0, "not4.py": 80}


def test_a_label_that_does_not_hold_is_reported(space):
    files = BASE | cases("secret", a=(5, 5)) | {"submissions/accepted/bad.cpp": program("")}
    bring(space, files).expect(0, "bad.cpp gets WA here", "yours to write")
    space.judge("audit").expect(1, "bad.cpp gets WA")


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"problem.yaml": "problem_format_version: 2025-09\ntype: multi-pass\n"}, "multi-pass"),
        ({"problem.yaml": "name: Sum\nvalidaton: custom\n"}, "unknown key validaton"),
        ({"problem.yaml": "name: Sum\nsource: &a b\n"}, "problem.yaml: line 2"),
        ({"problem.yaml": "limits: {memory: 0}\n"}, "memory_limit must be"),
        ({"problem.yaml": "validation: custom\n"}, "there is none"),
        ({"problem.yaml": "validation: custom\n", "output_validators/A.java": ""}, "neither C++"),
        ({"problem.yaml": "validation: custom\n", "output_validators/a.py": ""}, "status 0"),
        ({"data/secret/testdata.yaml": "grading: custom\n"}, "custom grader"),
        ({"data/secret/testdata.yaml": "grader_flags: max\n"}, "is the max"),
        ({"data/secret/g1/testdata.yaml": "reject_score: 1\n"}, "rejected case earns"),
        ({"data/sample/testdata.yaml": "output_validator_flags: case_sensitive\n"}, "differ"),
        ({"include/cpp/grader.h": ""}, "include/cpp/grader.h"),
    ],
)
def test_what_would_change_a_verdict_or_a_score_is_refused(space, files, complaint):
    bring(space, SCORED | files).expect(2, "nothing was written", complaint)
    assert not space.files()


def test_add_pairs_files_by_a_dmoj_list(space):
    space.problem()
    init = "archive: data.zip\ntest_cases:\n- {in: a.txt, out: b.txt, points: 5}\n"
    init += "- points: 9\n  batched:\n  - {in: a.txt, out: b.txt}\n  - in: c.txt\n    out: d.txt\n"
    space.write("dmoj/init.yml", init)
    with zipfile.ZipFile(space.root / "dmoj/data.zip", "w") as archive:
        for name, content in zip("abcd", ["2 2\n", "4\n", "3 4\n", "7\n"], strict=True):
            archive.writestr(f"{name}.txt", content)
    space.judge("add", "sum", "all", "--from", "dmoj").expect(0, "2 cases")
    assert space.read("testdata/sum/hidden/all/c.out") == b"7\n"
    space.write("dmoj/init.yml", init.replace("d.txt", "e.txt"))
    space.judge("add", "sum", "more", "--from", "dmoj").expect(2, "e.txt is not there")
