"""A problem with a recipe, whose programs log each of their runs."""

import pytest

from judge.tests.workspace import patch

RECIPE = """answers_from = "model.py"
[cases]
"small-{01..2}" = "generate {} 5"
"big/pair" = "pair '100' 200"
"""
PROGRAMS = {
    "generate.py": "print(*sys.argv[1:])",
    "generators/pair.py": "from sizes import EXTRA\nprint(sys.argv[1], int(sys.argv[2]) + EXTRA)",
    "validator.py": "assert max(map(int, input().split())) <= int((sys.argv + [999])[1])",
    "model.py": "print(sum(map(int, input().split())))",
    "reference.py": "a, b = input().split()\nprint(int(a) + int(b))",
}
QUICKLY = patch(
    "judge.tools.cases.recipes.generation", "_await_next_second", "lambda time_s: None"
) + patch("judge.core.build.profile", "HELPER_LIMITS", "old._replace(cpu_s=0.5)")


class Setter:
    def __init__(self, space):
        self.space, self.log = space.unconfined(), space.scratch.parent / "runs"
        self.testdata = space.root / "testdata/sum"
        space.problem().write("testdata/sum/generators/sizes.py", "EXTRA = 0")
        self.recipe(RECIPE)
        for name, code in PROGRAMS.items():
            self.program(name, code)

    def recipe(self, text):
        self.space.write("testdata/sum/recipe.toml", text)

    def edit(self, name, old, new):
        path = self.testdata / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def program(self, name, code):
        logging = (
            f"print({name.rpartition('/')[2][:-3]!r}, file=open('{self.log}', 'a'), flush=True)"
        )
        self.space.write(f"testdata/sum/{name}", f"import sys\n{logging}\n{code}\n")

    def generate(self):
        return self.space.judge("generate", "sum", prelude=QUICKLY)

    def runs(self):
        """Count each program's runs since this was last asked."""
        names = self.log.read_text().split() if self.log.exists() else []
        self.log.write_text("")
        return {name: names.count(name) for name in names}


@pytest.fixture
def setter(space):
    return Setter(space)


@pytest.fixture
def made(setter):
    setter.generate().expect(0)
    setter.runs()
    return setter
