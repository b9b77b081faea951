"""The make targets, on a set of their own."""

import re
import shutil
import sys

import pytest

from judge.cli import COMMANDS
from judge.tests.workspace import CHECKOUT, WRONG


@pytest.fixture
def make(space):
    shutil.copy(CHECKOUT / "Makefile", space.root)

    def run(*arguments, python=sys.executable, **options):
        chosen = [f"PYTHON={python}"] if python else []
        return space.execute(shutil.which("make"), *chosen, *arguments, **options)

    return run


def test_help_lists_every_command(make):
    listed = set(re.findall(r"^make (\w+)", make("help").out, re.MULTILINE))
    assert listed >= COMMANDS.keys() - {"run"} | {"judge", "test", "lint", "clean"}


def test_judge_passes_and_fails(space, make):
    space.problem().problem(WRONG, "wrong")
    make("judge", "P=sum", "ARGS=--verbose").expect(0, "sample/1")
    make("judge", P="sum").expect(2, "WA  wrong")


def test_name_reaches_the_judge_as_typed(space, make):
    name = "it's $(shell false) `x`;"
    space.problem().helpers()
    make("add", "P=sum", f"NAME={name}", stdin="4 5").expect(0)
    assert space.read(f"testdata/sum/hidden/{name}.out") == b"9\n"


def test_newer_python_is_taken_from_the_path(space, make):
    space.problem().script("bin/python3", "exit 1")
    for minor in range(11, 16):
        space.script(f"bin/python3.{minor}", f'exec {sys.executable} "$@"')
    make("judge", python=None, PATH=f"{space.root}/bin:{space.environment['PATH']}").expect(0)


@pytest.mark.parametrize(
    ("pytest_on_path", "status", "said"),
    [
        ('echo "ran $*"', 0, "ran -q"),
        ("exit 1", 2, "Could not install pytest"),
        ('case "$*" in *tomllib*) exit 1 ;; esac', 2, "Could not install pytest"),
    ],
    ids=["sound", "broken", "on an old Python"],
)
def test_python_without_pytest_or_venv(space, make, pytest_on_path, status, said):
    python = space.script("python", 'case "$*" in *pytest*|*venv*) exit 1 ;; esac')
    space.script("bin/pytest", pytest_on_path)
    make("test", "ARGS=-q", python=python, PATH=str(space.root / "bin")).expect(status, said)


def test_make_passes_the_solution_on(space):
    shutil.copy(CHECKOUT / "Makefile", space.root)
    space.problem().write("my wrong.cpp", WRONG)
    variables = (f"PYTHON={sys.executable}", "P=sum", "SOLUTION=my wrong.cpp")
    space.execute("make", "judge", *variables).expect(2, "WA", "my wrong.cpp")


def test_slip_gets_one_line_that_says_what_to_type(space, make):
    space.problem().helpers()
    slip = make("judge", "sum").expect(2, "type `make judge P=sum`")
    assert slip.text.count("\n") == 1
    make("judge", "P=sum", "mine.cpp").expect(2, "SOLUTION= or ARGS= before it")
    make("add", "P=sum", stdin="4 5").expect(2, "needs a name; type `make add P=sum NAME=")
    assert "usage" not in make("play").expect(2, "PROBLEM; `make help` says").text


def test_hints_are_spelt_for_make_and_can_be_typed(space, make):
    space.problem(cases={"it's $1": ("1 2", "3")}).write("my wrong.cpp", WRONG)
    said = make("judge", "P=sum", "SOLUTION=my wrong.cpp").expect(2)
    [rerun] = re.findall("rerun +(make judge P=sum SOLUTION=.*)", said.out)
    space.execute("sh", "-c", f"{rerun} PYTHON={sys.executable}").expect(
        2, "WA  it's $1", "my wrong"
    )
