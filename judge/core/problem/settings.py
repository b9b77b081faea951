"""Reading problem.toml and defaults.toml."""

import os
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from judge.core.errors import JudgeError
from judge.core.files.text import decode, read_small
from judge.core.model import MIB, Flags, Group, Settings
from judge.core.wording import suggestion

MAX_SETTINGS_BYTES = MIB

LIMIT_KEYS = ("time_limit", "memory_limit", "output_limit")
DEFAULT_KEYS = (*LIMIT_KEYS, "standard", "cxxflags", "compare", "draft")  # of a defaults.toml


class Default(NamedTuple):
    value: Any
    file: Path


class _Rule(NamedTuple):
    """What a value must be, in words and as a test."""

    wanted: str
    holds: Callable[[Any], bool]


def _is_number(value: object) -> bool:
    return type(value) in (int, float)  # which true and false are not


def _number(unit: str, least: float, most: float) -> _Rule:
    wanted = f"a number of {unit} from {least} to {most}"
    return _Rule(wanted, lambda value: _is_number(value) and least <= value <= most)


def _matching(wanted: str, pattern: str) -> _Rule:
    def holds(value: object) -> bool:
        return isinstance(value, str) and re.fullmatch(pattern, value) is not None

    return _Rule(wanted, holds)


def _one_of(*choices: str) -> _Rule:
    wanted = " or ".join(f'"{choice}"' for choice in choices)
    return _Rule(wanted, lambda value: value in choices)


def _list_of(wanted: str, kind: type, least_items: int = 0) -> _Rule:
    def holds(value: object) -> bool:
        if not isinstance(value, list) or len(value) < least_items:
            return False
        return all(isinstance(item, kind) and "\0" not in str(item) for item in value)

    return _Rule(wanted, holds)


def _is_reply_pattern(value: object) -> bool:
    try:
        return isinstance(value, str) and not re.compile(value.encode()).match(b"")
    except (re.error, RecursionError, OverflowError):
        return False


def _is_flag_list(value: Any) -> bool:
    # The compiler would take "-DLOCAL -Ilib" for one macro, and "-I lib" for the folder " lib".
    return _WORDS.holds(value) and not any(re.search(r"^$|^-I\s|\s-\w", flag) for flag in value)


def _is_standard_or_list(value: Any) -> bool:
    return all(map(_STANDARD.holds, value if value and isinstance(value, list) else [value]))


_TEXT = _Rule("text in quotes", lambda value: isinstance(value, str))
_SWITCH = _Rule("true or false", lambda value: isinstance(value, bool))
_STANDARD = _matching('a standard such as "c++17"', r"(c|gnu)\+\+(98|03|0x|1[147yz]|2[036a-c])")
_FILE_NAME = _matching(
    'a file\'s name with no folder, such as "cow.in"', r"(?!\.\.?$)[^/\0]{1,200}"
)
_GLOBS = _list_of('a list of globs, such as ["hidden/small-*"]', str, least_items=1)
_WORDS = _list_of('a list of words, such as ["--max", "10"]', str)

RULES = {
    "title": _TEXT,
    "url": _TEXT,
    "tags": _list_of('a list of texts, such as ["graphs"]', str),
    "draft": _SWITCH,
    "time_limit": _number("seconds", 0.001, 3600),
    "memory_limit": _number("MiB", 1, 65536),
    "output_limit": _number("MiB", 0.001, 65536),
    "standard": _Rule(f"{_STANDARD.wanted}, or a list of them", _is_standard_or_list),
    "cxxflags": _Rule('a list with each flag apart, such as ["-DLOCAL", "-Ilib"]', _is_flag_list),
    "helper_standard": _STANDARD,
    "compare": _one_of("lines", "tokens", "exact"),
    "ignore_case": _SWITCH,
    "tolerance": _Rule(
        "a number below 1 and not negative, such as 1e-6",
        lambda value: _is_number(value) and 0 <= value < 1,
    ),
    "absolute_tolerance": _number("units", 0, 1e18),
    "relative_tolerance": _number("times the answer", 0, 1e18),
    "input_file": _FILE_NAME,
    "output_file": _FILE_NAME,
    "interactive": _SWITCH,
    "convention": _one_of("testlib", "icpc"),
    "reference_validates": _SWITCH,
    "attempt_flags": _WORDS,
    "check_only_differences": _SWITCH,
    "reply_pattern": _Rule("a regular expression that needs some text to match", _is_reply_pattern),
    "unmarked_note": _TEXT,
    "scored_answers": _SWITCH,
    "first_failure_decides": _SWITCH,
    "group": _list_of("tables, each headed [[group]]", dict),
    "flags": _list_of("tables, each headed [[flags]]", dict),
}
_GROUP_RULES = {
    "name": _matching("text in quotes", r"(?s).+"),
    "cases": _GLOBS,
    "points": _number("points", 0, 1e9),
    "rule": _one_of("all", "each", "until_failure"),
    "requires": _GLOBS,
    "credit_on_fault": _Rule(
        'true, false or "terminal"', lambda value: _SWITCH.holds(value) or value == "terminal"
    ),
    "score_scale": _number("times the scores", 0, 1e9),
}
_REQUIRED_GROUP_KEYS = ("name", "cases", "points")
_FLAGS_RULES = {
    "cases": _GLOBS,
    "validator": _WORDS,
    "checker": _WORDS,
    "full_score": _number("points", 1e-9, 1e18),
}
_TOLERANCES = ("tolerance", "absolute_tolerance", "relative_tolerance")


def read_toml(path: Path, most_bytes: int = MAX_SETTINGS_BYTES) -> dict[str, Any]:
    """Read an optional file. One that is absent is empty."""
    if not os.path.lexists(path):
        return {}
    try:
        return tomllib.loads(decode(read_small(path, most_bytes), path))
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"{path} is not valid TOML: {error}") from None


def read_defaults(path: Path) -> dict[str, Default]:
    table = read_toml(path)
    for key in table:
        if key in RULES and key not in DEFAULT_KEYS:
            allowed = ", ".join(DEFAULT_KEYS)
            raise JudgeError(f"{path}: {key} belongs in each problem.toml; the keys are {allowed}")
    values = _check_table(table, {key: RULES[key] for key in DEFAULT_KEYS}, f"{path}:")
    return {key: Default(value, path) for key, value in values.items()}


def read_settings(path: Path, defaults: Mapping[str, Default] | None = None) -> Settings:
    values = _check_table(read_toml(path), RULES, f"{path}:")
    groups, flags = [], []
    for number, table in enumerate(values.pop("group", ()), 1):
        where = f"{path}: group {number}:"
        groups.append(Group(**_check_table(table, _GROUP_RULES, where, _REQUIRED_GROUP_KEYS)))
    for number, table in enumerate(values.pop("flags", ()), 1):
        flags.append(Flags(**_check_table(table, _FLAGS_RULES, f"{path}: flags {number}:")))
    settings = Settings(**values, groups=tuple(groups), flags=tuple(flags))
    if conflict := _conflict(settings):
        raise JudgeError(f"{path}: {conflict}")
    for key, default in (defaults or {}).items():
        if key not in values:
            settings = settings._replace(**{key: default.value})
            if conflict := _conflict(settings):
                raise JudgeError(f"{path}, with the {key} of {default.file}: {conflict}")
    return settings


def _check_table(
    table: dict[str, Any], rules: dict[str, _Rule], where: str, required: tuple[str, ...] = ()
) -> dict[str, Any]:
    """Check a table's keys and values, and return it with tuples for its lists."""
    for key, value in table.items():
        if key not in rules:
            if key in RULES:
                raise JudgeError(f"{where} unknown key {key}; move it above the first table")
            raise JudgeError(f"{where} unknown key {key}; {suggestion(key, rules, 'keys')}")
        if not rules[key].holds(value):
            raise JudgeError(f"{where} {key} must be {rules[key].wanted}, not {value!r}")
    for key in required:
        if key not in table:
            raise JudgeError(f"{where} {key} is missing; it must be {rules[key].wanted}")
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


def _conflict(settings: Settings) -> str:
    tolerances = [key for key in _TOLERANCES if getattr(settings, key) is not None]
    if settings.compare == "exact" and tolerances:
        return f'compare = "exact" forgives nothing; remove it, or {tolerances[0]}'
    if settings.tolerance is not None and len(tolerances) > 1:
        return f"tolerance is both absolute and relative; remove it, or {tolerances[1]}"
    if settings.interactive and (settings.input_file or settings.output_file):
        return "an interactive solution uses no files; remove input_file and output_file"
    for name, uses in Counter(group.name for group in settings.groups).items():
        if uses > 1:
            return f"two groups are named {name}; rename one"
    return ""
