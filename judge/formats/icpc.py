"""The settings of an ICPC problem package, in the legacy format or the current one."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from judge.formats.yaml import Value
from judge.model import Command, JudgeError, Settings

_VERSIONS = ("legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09")
_CREDITS = ("author", "credits", "source", "source_url", "license", "rights_owner")
_READ_KEYS = """problem_format_version type name limits validation validator_flags grading
    scoring constants"""
_IDLE_KEYS = "uuid version keywords languages embargo_until allow_file_writing"
_READ_LIMITS = "memory output time_limit time_multiplier time_multipliers time_resolution"
_IDLE_LIMITS = """time_safety_margin code compilation_time compilation_memory validation_time
    validation_memory validation_output validation_passes"""


def unsupported(where: str, what: str) -> JudgeError:
    return JudgeError(f"{where}: {what}, which this judge cannot reproduce")


class Table(NamedTuple):
    """A YAML map, and where it is from."""

    where: str
    values: dict[str, Value]

    def wrong(self, key: str, wanted: str) -> JudgeError:
        return JudgeError(f"{self.where}: {key} must be {wanted}, not {self.values.get(key)!r}")

    def only(self, *keys: str) -> "Table":
        """The format forbids other keys, and a misspelt one could change a verdict."""
        known = " ".join(keys).split()
        if unknown := [key for key in self.values if key not in known]:
            raise JudgeError(f"{self.where}: unknown key {unknown[0]}; mend it, or remove it")
        return self

    def text(self, key: str, default: str = "") -> str:
        if not isinstance(value := self.values.get(key) or default, str):
            raise self.wrong(key, "text")
        return value

    def choice(self, key: str, default: str, *others: str) -> str:
        if (value := self.text(key, default)) not in (default, *others):
            raise self.wrong(key, " or ".join((default, *others)))
        return value

    def number(self, key: str, default: float = 0) -> float:
        if (value := number(self.text(key, str(default)))) is None:
            raise self.wrong(key, "a number that is not negative")
        return value

    def words(self, key: str) -> Command:
        value = self.values.get(key) or []
        words = value.split() if isinstance(value, str) else value
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            raise self.wrong(key, "a list of words")
        return tuple(map(str, words))

    def table(self, key: str) -> "Table":
        if not isinstance(value := self.values.get(key) or {}, dict):
            raise self.wrong(key, "a map")
        return Table(f"{self.where}: {key}", value)


class Metadata(NamedTuple):
    """What problem.yaml says."""

    settings: Settings
    is_legacy: bool
    is_scored: bool
    validation: Command  # the legacy format's words: custom, interactive, score
    checker_flags: Command
    time_limit: float  # 0 if none is stated
    multiplier: float
    resolution: float
    constants: dict[str, str]
    credits: dict[str, str]
    unused_keys: list[str]

    def derived_limit(self, slowest_s: float) -> float:
        steps = math.ceil(slowest_s * self.multiplier / self.resolution)
        return round(max(steps, 1) * self.resolution, 6)

    def filled(self, text: bytes) -> bytes:
        for name, value in self.constants.items():
            text = text.replace(b"{{%s}}" % name.encode(), value.encode())
        return text


def read_metadata(table: Table) -> Metadata:
    is_legacy = table.choice("problem_format_version", *_VERSIONS).startswith("legacy")
    table.only(_READ_KEYS, _IDLE_KEYS, *_CREDITS)
    types, validation = table.words("type"), table.words("validation")
    for word in types + validation:
        if word not in "pass-fail scoring interactive default custom score".split():  # noqa: SIM905
            raise unsupported(table.where, f"the problem is {word}")
    if any(table.table(key).text("objective") == "min" for key in ("grading", "scoring")):
        raise unsupported(table.where, "a lower score is better")

    limits, constants = (
        table.table("limits").only(_READ_LIMITS, _IDLE_LIMITS),
        table.table("constants"),
    )
    names, url = table.values.get("name"), described(table.values.get("source_url"))
    settings = Settings(
        title=described(names.get("en", names) if isinstance(names, dict) else names),
        url=url,
        # Where the format leaves the choice to the system, these are the reference tool's.
        memory_limit=limits.number("memory", 1024),
        output_limit=limits.number("output", 8),
        standard="gnu++23",
        helper_standard="gnu++23",
        interactive="interactive" in types + validation,
        convention="icpc",
    )
    multiplier = limits.table("time_multipliers").number("ac_to_time_limit", 5 if is_legacy else 2)
    return Metadata(
        settings,
        is_legacy,
        "scoring" in types,
        validation,
        table.words("validator_flags"),
        limits.number("time_limit"),
        limits.number("time_multiplier", multiplier),
        limits.number("time_resolution") or 1,
        {name: constants.text(name) for name in constants.values},
        {key: text for key in _CREDITS if (text := described(table.values.get(key)))},
        [key for key in table.values if key in _IDLE_KEYS.split()]
        + [f"limits.{key}" for key in limits.values if key in _IDLE_LIMITS.split()],
    )


def with_comparison(settings: Settings, flags: Iterable[str]) -> Settings:
    """The settings that compare as the format's default validator does with these flags."""
    settings, words = settings._replace(compare="tokens", ignore_case=True), iter(flags)
    for word in words:
        if word == "case_sensitive":
            settings = settings._replace(ignore_case=False)
        elif word == "space_change_sensitive":
            settings = settings._replace(compare="exact")
        elif kind := re.fullmatch("float(_absolute|_relative|)_tolerance", word):
            if (bound := number(next(words, ""))) is None:
                raise JudgeError(f"the flag {word} needs a number after it")
            if kind[1] != "_relative":
                settings = settings._replace(absolute_tolerance=bound)
            if kind[1] != "_absolute":
                settings = settings._replace(relative_tolerance=bound)
        else:
            raise JudgeError(f"the default output validator has no flag {word}")
    if settings.compare == "exact" and {
        settings.absolute_tolerance,
        settings.relative_tolerance,
    } != {None}:
        raise unsupported("space_change_sensitive", "it is joined with a tolerance")
    return settings


def number(text: str) -> float | None:
    """None unless it is finite and not negative."""
    try:
        value = float(text)
    except ValueError:
        return None
    return value if 0 <= value < math.inf else None


def described(value: Value) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {described(each)}" for key, each in value.items())
    return ", ".join(map(described, value)) if isinstance(value, list) else value or ""
