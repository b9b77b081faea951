"""problem.toml."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from judge.formats.text import decode, read_small
from judge.model import MIB, Flags, Group, JudgeError, Settings

MAX_SETTINGS_BYTES = MIB

# What a value must be, in words and as a test.
_Rule = tuple[str, Callable[[Any], bool]]


def _number(unit: str, least: float, most: float) -> _Rule:
    wanted = f"a number of {unit} from {least} to {most}"
    return wanted, lambda value: type(value) in (int, float) and least <= value <= most


def _matching(wanted: str, pattern: str) -> _Rule:
    return wanted, lambda value: isinstance(value, str) and bool(re.fullmatch(pattern, value))


def _one_of(*choices: str) -> _Rule:
    return " or ".join(f'"{choice}"' for choice in choices), lambda value: value in choices


def _list_of(wanted: str, kind: type, least: int = 0) -> _Rule:
    return (
        wanted,
        lambda value: (
            isinstance(value, list)
            and len(value) >= least
            and all(isinstance(x, kind) and "\0" not in str(x) for x in value)
        ),
    )


def _is_pattern(value: object) -> bool:
    try:
        return isinstance(value, str) and not re.compile(value.encode()).match(b"")
    except (re.error, RecursionError, OverflowError):
        return False


_TEXT: _Rule = "text in quotes", lambda value: isinstance(value, str)
_SWITCH: _Rule = "true or false", lambda value: isinstance(value, bool)
_STANDARD = _matching('a standard such as "c++17"', r"(c|gnu)\+\+(98|03|0x|1[147yz]|2[036a-c])")
_FILE_NAME = _matching(
    'a file\'s name with no folder, such as "cow.in"', r"(?!\.\.?$)[^/\0]{1,200}"
)
_GLOBS = _list_of('a list of globs, such as ["hidden/small-*"]', str, least=1)
_WORDS = _list_of('a list of words, such as ["--max", "10"]', str)

_RULES: dict[str, _Rule] = {
    "title": _TEXT,
    "url": _TEXT,
    "time_limit": _number("seconds", 0.001, 3600),
    "memory_limit": _number("MiB", 1, 65536),
    "output_limit": _number("MiB", 0.001, 65536),
    "standard": _STANDARD,
    "helper_standard": _STANDARD,
    "compare": _one_of("lines", "tokens", "exact"),
    "ignore_case": _SWITCH,
    "tolerance": (
        "a number below 1 and not negative, such as 1e-6",
        lambda value: type(value) in (int, float) and 0 <= value < 1,
    ),
    "absolute_tolerance": _number("units", 0, 1e18),
    "relative_tolerance": _number("times the answer", 0, 1e18),
    "input_file": _FILE_NAME,
    "output_file": _FILE_NAME,
    "interactive": _SWITCH,
    "convention": _one_of("testlib", "icpc"),
    "reference_validates": _SWITCH,
    "check_only_differences": _SWITCH,
    "reply_pattern": ("a regular expression that needs some text to match", _is_pattern),
    "unmarked_note": _TEXT,
    "group": _list_of("tables, each headed [[group]]", dict),
    "flags": _list_of("tables, each headed [[flags]]", dict),
}
_GROUP_RULES: dict[str, _Rule] = {
    "name": _matching("text in quotes", r"(?s).+"),
    "cases": _GLOBS,
    "points": _number("points", 0, 1e9),
    "rule": _one_of("all", "each", "until_failure"),
    "requires": _GLOBS,
    "credit_on_fault": _SWITCH,
}
_FLAGS_RULES: dict[str, _Rule] = {
    "cases": _GLOBS,
    "validator": _WORDS,
    "checker": _WORDS,
    "full_score": _number("points", 1e-9, 1e18),
}
_TOLERANCES = ("tolerance", "absolute_tolerance", "relative_tolerance")


def load(path: Path) -> Settings:
    if not os.path.lexists(path):
        return Settings()
    import tomllib

    try:
        values = tomllib.loads(decode(read_small(path, MAX_SETTINGS_BYTES), path))
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"{path} is not valid TOML: {error}") from None
    values = _checked(values, _RULES, f"{path}:")
    groups = tuple(
        Group(
            **_checked(table, _GROUP_RULES, f"{path}: group {number}:", "name", "cases", "points")
        )
        for number, table in enumerate(values.pop("group", ()), 1)
    )
    flags = tuple(
        Flags(**_checked(table, _FLAGS_RULES, f"{path}: flags {number}:"))
        for number, table in enumerate(values.pop("flags", ()), 1)
    )
    settings = Settings(**values, groups=groups, flags=flags)
    if conflict := _conflict(settings):
        raise JudgeError(f"{path}: {conflict}")
    return settings


def unmet(key: str, value: object) -> str:
    """What the value must be and is not; "" if it will do."""
    wanted, holds = _RULES[key]
    return "" if holds(value) else wanted


def suggestion(misspelt: str, names: Iterable[str], plural: str) -> str:
    import difflib

    by_folded = {name.casefold(): name for name in names}
    if nearest := difflib.get_close_matches(misspelt.casefold(), by_folded, n=1):
        return f"did you mean {by_folded[nearest[0]]}?"
    return f"the {plural} are {', '.join(by_folded.values())}"


def _checked(
    table: dict[str, Any], rules: dict[str, _Rule], where: str, *required: str
) -> dict[str, Any]:
    for key, value in table.items():
        if key not in rules:
            hint = (
                "move it above the first table" if key in _RULES else suggestion(key, rules, "keys")
            )
            raise JudgeError(f"{where} unknown key {key}; {hint}")
        wanted, holds = rules[key]
        if not holds(value):
            raise JudgeError(f"{where} {key} must be {wanted}, not {value!r}")
    for key in required:
        if key not in table:
            raise JudgeError(f"{where} {key} is missing; it must be {rules[key][0]}")
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


def _conflict(settings: Settings) -> str:
    tolerances = [key for key in _TOLERANCES if getattr(settings, key) is not None]
    if settings.compare == "exact" and tolerances:
        return f'compare = "exact" forgives nothing; remove it, or {tolerances[0]}'
    if settings.tolerance is not None and tolerances[1:]:
        return f"tolerance is both absolute and relative; remove it, or {tolerances[1]}"
    if settings.interactive and (settings.input_file or settings.output_file):
        return "an interactive solution uses no files; remove input_file and output_file"
    names = [group.name for group in settings.groups]
    twice = next((name for name in names if names.count(name) > 1), None)
    return f"two groups are named {twice}; rename one" if twice else ""
