"""problem.toml."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from judge.formats.text import decode
from judge.model import JudgeError, Settings

_Rule = tuple[str, Callable[[Any], bool]]


def _number(unit: str, least: float, most: float) -> _Rule:
    wanted = f"a number of {unit} from {least} to {most}"
    return wanted, lambda value: type(value) in (int, float) and least <= value <= most


def _matching(wanted: str, pattern: str) -> _Rule:
    return wanted, lambda value: isinstance(value, str) and bool(re.fullmatch(pattern, value))


_RULES: dict[str, _Rule] = {
    "title": _matching("text in quotes", r"(?s).*"),
    "url": _matching("text in quotes", r"(?s).*"),
    "time_limit": _number("seconds", 0.001, 3600),
    "memory_limit": _number("MiB", 1, 65536),
    "output_limit": _number("MiB", 0.001, 65536),
    "standard": _matching(
        'a standard such as "c++17"', r"(c|gnu)\+\+(98|03|0x|1[147yz]|2[036a-c])"
    ),
    "compare": _matching('"lines", "tokens" or "exact"', "lines|tokens|exact"),
    "tolerance": (
        "a number below 1 and not negative, such as 1e-6",
        lambda value: type(value) in (int, float) and 0 <= value < 1,
    ),
}


def load(path: Path) -> Settings:
    if not path.exists() and not path.is_symlink():
        return Settings()
    import tomllib

    try:
        values = tomllib.loads(decode(path.read_bytes(), path))
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"{path} is not valid TOML: {error}") from None
    for key, value in values.items():
        if key not in _RULES:
            raise JudgeError(f"{path}: unknown key {key}; {suggestion(key, _RULES, 'keys')}")
        if wanted := unmet(key, value):
            raise JudgeError(f"{path}: {key} must be {wanted}, not {value!r}")
    settings = Settings(**values)
    if settings.compare == "exact" and settings.tolerance is not None:
        raise JudgeError(f'{path}: compare = "exact" forgives nothing; remove it, or tolerance')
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
