"""Any command gives the same result as it would with nothing remembered."""

import hashlib
import json
import os
import random
import re
import shutil
import zipfile

import pytest

from judge.tests.workspace import SUM, WRONG, adder, patch, program

SEEDS = int(os.environ.get("PROPERTY_SEEDS", 1))
STEPS = 14

# The table of stamps is to be used even for files that have just been saved.
QUICKLY = patch("judge.core.files.memo", "_COARSEST_CLOCK_NS", "10**7") + patch(
    "judge.tools.cases.recipes.generation", "_await_next_second", "lambda time_s: None"
)

PYTHON = """import os, sys
def number(name):
    path = os.path.join(os.path.dirname(__file__), name)
    return int(open(path).read()) if os.path.exists(path) else 0
"""
CHECKER = f"""{PYTHON}
output, answer = (int(open(path).read()) for path in sys.argv[2:])
sys.exit(abs(output - answer) > number("../../lib/slack.txt"))
"""
PAIR = """char path[999];
int step = 0;
sprintf(path, "%.*s/../step.txt", int(strrchr(__FILE__, '/') - __FILE__), __FILE__);
if (FILE* file = fopen(path, "r")) step = getc(file) - '0';
printf("9 %d\\n", 9 + step);"""
OPTIONAL = '#if __has_include("extra.h")\n#include "extra.h"\n#endif\n'
EXTRA = f"{OPTIONAL}#ifndef EXTRA\n#define EXTRA 0\n#endif"
RECIPE = 'answers_from = "model.py"\n[cases]\n"{1..2}" = "generate {}"\npair = "pair"\n'
TOTAL = "print(sum(map(int, input().split())))"

# Each file's versions, of which the first is sound. None is for no file.
VERSIONS = {
    "problems/sum/solution.cpp": [
        adder("a + b + EXTRA", above=EXTRA),
        adder("b + a + EXTRA", above=EXTRA),
        adder("a + b + undeclared"),
        WRONG,
    ],
    "problems/sum/extra.h": [None, "#define EXTRA 0", "#define EXTRA 1"],
    "problems/sum/problem.toml": ["", 'cxxflags = ["-DEXTRA=1"]', "check_only_differences = true"],
    "problems/defaults.toml": [None, 'standard = "c++14"', 'cxxflags = ["-DEXTRA=2"]'],
    "lib/slack.txt": ["1", "0", None],
    "lib/offset.py": ["OFFSET = 0", "OFFSET = 1"],
    "testdata/sum/offset.py": [None, "OFFSET = 0"],
    "testdata/sum/sample/1.in": ["1 2\n", "2 1\n", "2 2\n"],
    "testdata/sum/sample/1.out": ["3\n", "4\n", "9\n"],
    "testdata/sum/checker.py": [CHECKER, None, f"{CHECKER}# the same"],
    "testdata/sum/most.txt": ["5", "6", None],
    "testdata/sum/step.txt": [None, "0", "1"],
    "testdata/sum/generate.py": [
        f"{PYTHON}print(sys.argv[1], number('most.txt'))",
        f"{PYTHON}print(number('most.txt'), sys.argv[1])",
    ],
    "testdata/sum/generators/pair.cpp": [program(PAIR), program('puts("9 9");')],
    "testdata/sum/model.py": [
        f"{PYTHON}sys.path.append(sys.path[0] + '/../../lib')\nfrom offset import OFFSET\n"
        "print(sum(map(int, input().split())) + OFFSET)",
        TOTAL,
    ],
    "testdata/sum/reference.py": [TOTAL, "print(0)", None],
    "testdata/sum/validator/main.py": [
        "import os\nassert max(map(int, input().split())) < 10 or not os.path.exists('strict')"
    ],
    "testdata/sum/validator/strict": [None, ""],
    "testdata/sum/recipe.toml": [RECIPE, RECIPE.replace("..2", "..3"), RECIPE.partition("\n")[2]],
    "class/ada.cpp": [SUM, WRONG],
}
COMMANDS = [
    *["run --json - --changed"] * 4,
    *["generate sum"] * 3,
    "run --json - --case 2",
    "run --json - sum class/ada.cpp",
    "audit",
    "mark sum class ../out",
    "export sum ../out.zip",
]


def save(space, name, text):
    if text is None:
        (space.root / name).unlink(missing_ok=True)
    else:
        space.write(name, text)


def copy_with_nothing_remembered(space, copy):
    copy.forget_all()
    for top in "problems", "testdata", "lib", "class":
        shutil.rmtree(copy.root / top, ignore_errors=True)
        shutil.copytree(space.root / top, copy.root / top)
    ledger = json.loads(copy.read("testdata/sum/generated/.judge/ledger.json"))
    for name, (digest,) in ledger["files"].items():
        path = copy.root / "testdata/sum" / name
        if hashlib.sha256(path.read_bytes()).hexdigest() == digest:
            path.unlink()


def result_of(space, command):
    """Give all that a command says and makes, but for measurements and the work that it took."""
    finished = space.judge(*command.split(), prelude=QUICKLY)
    said = finished.text.replace(str(space.root), "")
    said = re.sub(r'"(time_ms|memory_kib)": [\d.]+|,?\s*"unchanged": true', "", said)
    said = re.sub(r"(has \d+ cases):.*|[\d.]+ (ms|MiB)", r"\1", said)
    made = {"lock": space.read("testdata/sum/recipe.lock")}
    if (marks := space.root / "../out/marks.csv").exists():
        made["marks"] = marks.read_text()
        shutil.rmtree(marks.parent)
    if (package := space.root / "../out.zip").exists():
        with zipfile.ZipFile(package) as archive:
            made |= {name: archive.read(name) for name in archive.namelist() if "data/" in name}
        package.unlink()
    return finished.status, said, made


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_edits_and_commands_give_what_a_fresh_copy_gives(space, new_workspace, seed):
    chance, copy = random.Random(seed), new_workspace()
    for name, versions in VERSIONS.items():
        save(space, name, versions[0])
    for command in "generate sum", "run":
        space.judge(*command.split(), prelude=QUICKLY).expect(0)

    edited = []
    for _ in range(STEPS):
        while edited and chance.random() < 0.45:  # so that it is often sound, and passes
            name = edited.pop(chance.randrange(len(edited)))
            save(space, name, VERSIONS[name][0])
        name = chance.choice([name for name in VERSIONS if VERSIONS[name][1:]])
        save(space, name, chance.choice(VERSIONS[name][1:]))
        edited.append(name)
        copy_with_nothing_remembered(space, copy)
        command = chance.choice(COMMANDS)
        assert result_of(space, command) == result_of(copy, command), (command, edited)
