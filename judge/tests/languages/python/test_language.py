"""How a Python attempt is run."""

from judge.tests.sources import PYTHON_SUM


def test_python_attempt_does_not_take_the_shells_settings(space):
    space.problem().write("careful.py", "assert False\n" + PYTHON_SUM)
    space.judge("sum", "careful.py", PYTHONOPTIMIZE="1").expect(1, "AssertionError")
