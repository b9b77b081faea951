"""Checking the name or the place that the user has given for something new."""

import os
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.walk import is_inside, is_stray
from judge.core.problem.layout import Layout

_MAX_NAME_BYTES = 200


def check_name(name: str, what: str) -> None:
    """Refuse all but a path of visible names, which a command line takes as it is."""
    if name.startswith("/") or ".." in name.split("/"):
        raise JudgeError(f"'{name}' cannot name {what}, as it would leave its folder")
    for part in name.split("/"):
        if not part or not part.isprintable() or part != part.strip() or "\\" in part:
            raise JudgeError(f"'{name}' cannot name {what}; use letters, digits and hyphens")
        if is_stray(part) or part.startswith("-"):
            raise JudgeError(f"'{name}' cannot name {what}; start with a letter or a digit")
        if len(os.fsencode(part)) > _MAX_NAME_BYTES:
            raise JudgeError(f"'{part[:40]}...' is too long to name {what}")


def check_new_outside(layout: Layout, target: Path) -> None:
    """Raise unless a command may write something of its own there."""
    if os.path.lexists(target):
        raise JudgeError(f"{target} exists already; choose another name")
    for folder in layout.all_problems, layout.all_testdata:
        if is_inside(target, folder):
            raise JudgeError(f"{target} would become part of {folder}; choose another place")
