"""Small packages in the ICPC format, and a way to import them."""

import shutil

from judge.tests.workspace import SUM

PACKAGE_VALIDATOR = """#!/usr/bin/env python3
import re, sys
text, most = sys.stdin.read(), int((sys.argv[1:] or [1000])[-1])
pair = re.fullmatch(r"([1-9][0-9]*) [1-9][0-9]*\\n", text)
sys.exit(42 if pair and int(pair[1]) <= most else 43)
"""


def python_adder(result="a + b"):
    return f"#!/usr/bin/env python3\na, b = map(int, input().split())\nprint({result})\n"


def case_files(folder, **pairs):
    files = {}
    for name, (a, b) in pairs.items():
        files |= {
            f"data/{folder}/{name}.in": f"{a} {b}\n",
            f"data/{folder}/{name}.ans": f"{a + b}\n",
        }
    return files


BASE = {
    "problem.yaml": "name: Sum\n",
    "problem_statement/problem.en.tex": "\\problemname{Sum}\nAdd two numbers.\n",
    "input_validators/validate.py": PACKAGE_VALIDATOR,
    "submissions/accepted/plain.py": python_adder(),
    **case_files("sample", one=(1, 2)),
}
TOLERANT = BASE | {
    "problem.yaml": "author: The jury\r\nsource: Practice round\r\nlicense: cc by-sa\r\n"
    "validator_flags: float_relative_tolerance 1e-3\r\nlimits:\r\n  memory: 512\r\n",
    **case_files("secret", big=(900, 100), again=(1, 2)),
    "data/secret/big.desc": "The largest.\n",
    "input_validators/format.ctd": "INT(1,1000) SPACE INT(1,1000) NEWLINE EOF\n",
    "submissions/accepted/sum.cc": SUM,
    "submissions/accepted/near.py": python_adder("(a + b) * 1.0009"),
    "submissions/wrong_answer/far.py": python_adder("a + b + 0.004"),
    "submissions/run_time_error/zero.py": python_adder("a // 0"),
}
CHECKED = BASE | {
    "problem.yaml": "name: Sum\nvalidation: custom\nvalidator_flags: '2'\n",
    **case_files("secret", a=(5, 5), b=(70, 1)),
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
    "submissions/accepted/near.py": python_adder("a + b + 2"),
    "submissions/wrong_answer/far.py": python_adder("a + b + 3"),
}
INTERACTIVE = BASE | {
    "problem.yaml": "problem_format_version: 2023-07-draft\nname: {en: Sum}\ntype: [interactive]\n"
    "uuid: 7594abe6-08e3-4743-8cb9-15c4693cdbb4\nlimits:\n  time_limit: 1\n",
    **case_files("secret", a=(5, 5)),
    "data/sample/one.interaction": "<an illustration\n",
    "output_validator/talk.py": """#!/usr/bin/env python3
import sys
print(open(sys.argv[1]).read(), end="", flush=True)
sys.exit(42 if sys.stdin.readline().split() == open(sys.argv[2]).read().split() else 43)
""",
    "submissions/wrong_answer/product.py": python_adder("a * b"),
}
SCORED = BASE | {
    "problem.yaml": "name: Sum\ntype: scoring\n",
    "data/testdata.yaml": "grader_flags: always_accept\nrange: 0 100\n",
    "data/sample/testdata.yaml": "accept_score: 0\ngrader_flags: first_error\n",
    "data/secret/testdata.yaml": "on_reject: continue\n",
    "data/secret/g1/testdata.yaml": "accept_score: 20\ngrader_flags: min\n"
    "input_validator_flags: --most 9\n",
    **case_files("secret/g1", a=(2, 2), b=(3, 3)),
    "data/secret/g2/testdata.yaml": "accept_score: 30\ngrader_flags: min\n",
    **case_files("secret/g2", c=(40, 1)),
    "data/secret/g2/a.in": "->../g1/a.in",
    "data/secret/g2/a.ans": "->../g1/a.ans",
    "data/secret/g3/testdata.yaml": "accept_score: 5\non_reject: break\n",
    **case_files("secret/g3", **{"10": (5, 1), "2": (6, 1), "3": (5, 1), "4": (7, 1)}),
    "data/secret/g4/testdata.yaml": "accept_score: 15\ngrader_flags: avg\n",
    **case_files("secret/g4/x", a=(6, 1), b=(8, 1), c=(8, 1)),
    **case_files("secret/g4/y", a=(9, 1)),
    "data/secret/g5/testdata.yaml": "accept_score: 15\ngrader_flags: min\n",
    **case_files("secret/g5/x", a=(7, 1)),
    **case_files("secret/g5/y", a=(9, 2)),
    **{
        f"submissions/partially_accepted/not{n}.py": python_adder(f"(a + b) * (a != {n})")
        for n in (2, 6, 7, 8)
    },
}
POINTS = BASE | {
    "problem.yaml": "name: Sum\ntype: scoring\nvalidation: custom score\n",
    "data/testdata.yaml": "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n",
    "data/sample/testdata.yaml": "grader_flags: sum\n",
    "data/secret/testdata.yaml": "grader_flags: sum\n",
    **case_files("secret", a=(5, 5), b=(70, 1)),
    "output_validators/points.py": """#!/usr/bin/env python3
import sys
words, wanted = sys.stdin.read().split(), int(open(sys.argv[2]).read())
if len(words) != 1 or not words[0].isdigit():
    sys.exit(43)
with open(sys.argv[3] + "/score.txt", "w") as file:
    print(max(0, 50 - abs(int(words[0]) - wanted)), file=file)
sys.exit(42)
""",
    "submissions/partially_accepted/near.py": python_adder("a + b + 4"),
}


def write_package(space, files):
    for name, content in files.items():
        path = space.write(f"../package/{name}", content)
        if content.startswith("->"):
            path.unlink()
            path.symlink_to(content[2:])
    return space.root.parent / "package"


def import_package(space, files):
    """The problem must then need nothing from the package."""
    made = space.judge("new", "sum", "--from", folder := write_package(space, files))
    shutil.rmtree(folder)
    return made
