"""recipe.lock, which holds each generated case's command and digests."""

import os
import shlex
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.model import MIB, Problem
from judge.core.problem.layout import LOCK
from judge.core.problem.settings import read_toml
from judge.tools.cases.recipes.folder import case_files
from judge.tools.cases.recipes.recipe import Recipe
from judge.tools.common.toml_writer import write_value

_MAX_LOCK_BYTES = 64 * MIB
_HEADING = "# `judge generate` writes this file. Commit it. The digests are SHA-256.\n"


class LockedCase(NamedTuple):
    command: str
    input: str
    answer: str = ""  # an interactive problem has none

    def digests(self, name: str) -> dict[str, str | None]:
        return case_files(name, self.input, self.answer or None)


class Lock(NamedTuple):
    answers_from: str
    cases: dict[str, LockedCase]  # by name


def lock_file(recipe: Recipe) -> Path:
    return recipe.file.with_name(LOCK)


def read_lock(recipe: Recipe) -> Lock:
    file = lock_file(recipe)
    if not os.path.lexists(file):
        raise JudgeError(f"{recipe.file} has no {file.name} yet")
    document = read_toml(file, _MAX_LOCK_BYTES)
    try:
        cases = {name: LockedCase(**table) for name, table in document.get("cases", {}).items()}
    except (TypeError, AttributeError):
        raise JudgeError(f"{file} is damaged") from None
    return Lock(document.get("answers_from", ""), cases)


def require_match(lock: Lock, recipe: Recipe, problem: Problem) -> None:
    def mismatch(where: str) -> JudgeError:
        return JudgeError(f"{lock_file(recipe)} does not match {recipe.file.name} in {where}")

    if lock.answers_from != recipe.answers_from:
        raise mismatch("answers_from")
    for name in recipe.commands | lock.cases:
        locked, command = lock.cases.get(name), recipe.commands.get(name)
        if not locked or not command or locked.command != shlex.join(command):
            raise mismatch(name)
        if bool(locked.answer) == problem.settings.interactive:
            raise mismatch("whether the cases have answers")


def write_lock(lock: Lock) -> bytes:
    text = _HEADING
    if lock.answers_from:
        text += f"answers_from = {write_value(lock.answers_from)}\n"
    for name, case in lock.cases.items():
        text += f"\n[cases.{write_value(name)}]\n"
        for key, value in case._asdict().items():
            if value:
                text += f"{key} = {write_value(value)}\n"
    return text.encode()
