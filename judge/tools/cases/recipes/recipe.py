"""Reading recipe.toml, which gives a command for each generated case."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.files.text import split_as_shell
from judge.core.model import Command
from judge.core.problem.cases import CASE_SUFFIXES
from judge.core.problem.layout import GENERATED, RECIPE
from judge.core.problem.settings import read_toml
from judge.core.wording import suggestion
from judge.tools.common.names import check_name

MAX_CASES = 10_000

_KEYS = ("answers_from", "cases")
_RANGE = r"(?P<before>[^{}]*)\{(?P<first>[0-9]{1,20})\.\.(?P<last>[0-9]{1,20})\}(?P<after>[^{}]*)"
_NUMBER = "{}"


class Recipe(NamedTuple):
    """What a recipe.toml says: how to make the generated cases."""

    file: Path
    answers_from: str  # a path in the test data; "" for the reference
    commands: dict[str, Command]  # by the name of the case, with each range expanded


def read_recipe(testdata: Path) -> Recipe | None:
    file = testdata / RECIPE
    if not os.path.lexists(file):
        return None
    document = read_toml(file)
    try:
        for key in document:
            if key not in _KEYS:
                raise JudgeError(f"unknown key {key}; {suggestion(key, _KEYS, 'keys')}")
        answers_from, table = document.get("answers_from", ""), document.get("cases")
        if not isinstance(answers_from, str) or "\0" in answers_from:
            raise JudgeError("answers_from must be a program's path, in quotes")
        if not isinstance(table, dict):
            raise JudgeError('it needs a table [cases], with lines such as "small" = "generate 1"')
        return Recipe(file, answers_from, _read_cases(table))
    except JudgeError as error:
        raise JudgeError(f"{file}: {error}") from None


def _read_cases(table: dict[str, object]) -> dict[str, Command]:
    commands = {}
    folded_names = set()  # since some file systems ignore letter case
    for pattern, line in table.items():
        for name, command in _expand(pattern, _split(pattern, line)):
            check_name(name, "a case")
            if any(part.endswith(CASE_SUFFIXES) for part in name.lower().split("/")):
                raise JudgeError(f"leave the suffix out of the name '{name}'")
            if name.casefold() in folded_names:
                raise JudgeError(f"two cases are named {name}; rename one")
            folded_names.add(name.casefold())
            commands[f"{GENERATED}/{name}"] = command
            if len(commands) > MAX_CASES:
                raise JudgeError(f"with {pattern} it has over {MAX_CASES:,} cases, the limit")
    return commands


def _split(pattern: str, line: object) -> Command:
    if pattern == "answers_from":
        raise JudgeError("move answers_from above [cases]")
    if not isinstance(line, str) or "\0" in line or not line.strip():
        example = '"large.1" = "generate 1"'
        raise JudgeError(f"{pattern}: a name and its command each go in quotes, as in {example}")
    return split_as_shell(line, f"{pattern}: cannot read its command")


def _expand(pattern: str, command: Command) -> Iterator[tuple[str, Command]]:
    if "{" not in pattern and "}" not in pattern:
        if any(_NUMBER in word for word in command):
            raise JudgeError(f"{pattern} has no range, such as {{1..10}}, to give {{}} a number")
        yield pattern, command
        return

    found = re.fullmatch(_RANGE, pattern)
    if not found or int(found["first"]) > int(found["last"]):
        raise JudgeError(f"{pattern}: a name may hold one range that counts up, such as {{1..10}}")
    first, last = found["first"], found["last"]
    is_padded = any(re.match("0[0-9]", end) for end in (first, last))
    width = max(len(first), len(last)) if is_padded else 1
    for number in range(int(first), int(last) + 1):
        name = f"{found['before']}{number:0{width}}{found['after']}"
        yield name, tuple(word.replace(_NUMBER, str(number)) for word in command)
