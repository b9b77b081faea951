"""How a Python attempt is run."""

import pytest

from judge.tests.sources import PYTHON_SUM


def test_python_attempt_does_not_take_the_shells_settings(space):
    space.problem().write("careful.py", "assert False\n" + PYTHON_SUM)
    space.judge("sum", "careful.py", PYTHONOPTIMIZE="1").expect(1, "AssertionError")


@pytest.mark.parametrize("neighbour", ["code/notes.txt", "time", "copy.py"])
def test_python_attempt_imports_its_own_module(space, neighbour):
    space.problem().write("ada/mine.py", "import mylib")
    space.write("ada/mylib.py", PYTHON_SUM)
    space.write(f"ada/{neighbour}", "")
    space.judge("sum", "ada/mine.py").expect(0)


@pytest.mark.parametrize(
    "start", [b"", b"# coding: cp1252\n", b"#!python\r\n# -*- coding: latin-1 -*-\r\n"]
)
def test_source_that_python_refuses_does_not_compile(space, start):
    space.problem().write("mine.py", start + b"# caf\xe9\n" + PYTHON_SUM.encode())
    if start:
        space.judge("sum", "mine.py").expect(0)
    else:
        space.judge("sum", "mine.py").expect(1, "CE", "mine.py:1: this is not UTF-8")
