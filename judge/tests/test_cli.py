"""The version, the help, and what the judge needs to start."""

import re

import pytest

from judge import __version__
from judge.tests.workspace import patch


def test_version_help_and_usage(space):
    assert space.judge("--version").expect(0).out == f"judge {__version__}\n"
    commands = re.findall(r"^  (\w+)  ", space.judge("--help").expect(0).out, re.MULTILINE)
    assert len(commands) == 13
    space.judge("--jobs", "0").expect(2, "not a whole number from 1")
    space.judge("--verb").expect(2, "unrecognized arguments")


def test_misspelt_command_points_to_the_list(space):
    space.problem().judge("prefligt").expect(2, "-m judge --help` lists the commands")


def test_ascii_terminal_can_show_any_title(space):
    space.problem(title="Añadir").judge(PYTHONIOENCODING="ascii").expect(0, r"A\xf1adir")


def test_old_python_gets_one_line(space):
    refusal = space.judge(prelude=patch("sys", "version_info", "(3, 10, 0)"))
    assert refusal.expect(2, "needs Python 3.11 or newer").text.count("\n") == 1


def test_patch_builds_on_the_old_value(space):
    newer = patch("judge", "__version__", "old + '-patched'")
    assert space.judge("--version", prelude=newer).expect(0).out.endswith("-patched\n")


@pytest.mark.parametrize(
    ("module", "name", "error"),
    [("judge.absent", "main", "ModuleNotFoundError"), ("judge.cli", "absent", "AttributeError")],
)
def test_patch_of_a_missing_name_fails_the_test(space, module, name, error):
    with pytest.raises(AssertionError, match=error):
        space.judge("--version", prelude=patch(module, name, "0"))
