"""The settings of an ICPC problem package, in the legacy format or the current one."""

import math
from collections.abc import Container, Iterable
from typing import NamedTuple

from judge.errors import JudgeError
from judge.model import Command, Settings
from judge.packages.yaml import Value
from judge.problem.settings import int_if_whole

_VERSIONS = ("legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09")
_SUPPORTED_KINDS = ("pass-fail", "scoring", "interactive", "default", "custom", "score")

# The keys of problem.yaml, and of its `limits`. The unused ones cannot change a verdict.
_CREDIT_KEYS = ("author", "credits", "source", "source_url", "license", "rights_owner")
_USED_KEYS = (
    *("problem_format_version", "type", "name", "limits", "validation", "validator_flags"),
    *("grading", "scoring", "constants"),
)
_UNUSED_KEYS = ("uuid", "version", "keywords", "languages", "embargo_until", "allow_file_writing")
_USED_LIMITS = (
    *("memory", "output"),
    *("time_limit", "time_multiplier", "time_multipliers", "time_resolution"),
)
_UNUSED_LIMITS = (
    *("time_safety_margin", "code", "compilation_time", "compilation_memory"),
    *("validation_time", "validation_memory", "validation_output", "validation_passes"),
)

# The default output validator's flags, and the settings that each gives its number to.
_TOLERANCE_FLAGS = {
    "float_absolute_tolerance": ("absolute_tolerance",),
    "float_relative_tolerance": ("relative_tolerance",),
    "float_tolerance": ("absolute_tolerance", "relative_tolerance"),
}


def unsupported(where: str, what: str) -> JudgeError:
    return JudgeError(f"{where}: {what}, which this judge cannot reproduce")


class Table(NamedTuple):
    """A YAML map, and where it is from. Each getter raises for a value of another kind."""

    where: str
    values: dict[str, Value]

    def bad_value(self, key: str, wanted: str) -> JudgeError:
        return JudgeError(f"{self.where}: {key} must be {wanted}, not {self.values.get(key)!r}")

    def refuse_unknown_keys(self, known: Container[str]) -> None:
        """The format forbids other keys, and a misspelt one could change a verdict."""
        for key in self.values:
            if key not in known:
                raise JudgeError(f"{self.where}: unknown key {key}; mend it, or remove it")

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key) or default
        if not isinstance(value, str):
            raise self.bad_value(key, "text")
        return value

    def choice(self, key: str, allowed: tuple[str, ...], default: str) -> str:
        value = self.text(key, default)
        if value not in allowed:
            others = [other for other in allowed if other != default]
            raise self.bad_value(key, " or ".join([default, *others]))
        return value

    def number(self, key: str, default: float = 0) -> float:
        value = parse_number(self.text(key, str(default)))
        if value is None:
            raise self.bad_value(key, "a number that is not negative")
        return value

    def words(self, key: str) -> Command:
        value = self.values.get(key) or []
        if isinstance(value, str):
            return tuple(value.split())
        if not isinstance(value, list) or not all(isinstance(word, str) for word in value):
            raise self.bad_value(key, "a list of words")
        return tuple(str(word) for word in value)

    def table(self, key: str) -> "Table":
        value = self.values.get(key) or {}
        if not isinstance(value, dict):
            raise self.bad_value(key, "a map")
        return Table(f"{self.where}: {key}", value)


class Metadata(NamedTuple):
    """What problem.yaml says."""

    settings: Settings
    is_legacy: bool
    is_scored: bool
    validation: Command  # the legacy format's words: custom, interactive, score
    checker_flags: Command
    time_limit: float  # 0 if none is stated
    time_multiplier: float
    time_resolution: float
    constants: dict[str, str]
    credits: dict[str, str]
    unused_keys: list[str]

    def derive_time_limit(self, slowest_s: float) -> float:
        steps = math.ceil(slowest_s * self.time_multiplier / self.time_resolution)
        return round(max(steps, 1) * self.time_resolution, 6)

    def fill_constants(self, text: bytes) -> bytes:
        """Put each constant's value in place of `{{name}}`."""
        for name, value in self.constants.items():
            text = text.replace(b"{{%s}}" % name.encode(), value.encode())
        return text


def read_metadata(table: Table) -> Metadata:
    version = table.choice("problem_format_version", _VERSIONS, default="legacy")
    is_legacy = version.startswith("legacy")
    table.refuse_unknown_keys(_USED_KEYS + _UNUSED_KEYS + _CREDIT_KEYS)
    types, validation = table.words("type"), table.words("validation")
    for kind in types + validation:
        if kind not in _SUPPORTED_KINDS:
            raise unsupported(table.where, f"the problem is {kind}")
    for key in "grading", "scoring":
        if table.table(key).text("objective") == "min":
            raise unsupported(table.where, "a lower score is better")

    limits = table.table("limits")
    limits.refuse_unknown_keys(_USED_LIMITS + _UNUSED_LIMITS)
    constants = table.table("constants")
    name = table.values.get("name")
    if isinstance(name, dict) and "en" in name:
        name = name["en"]
    settings = Settings(
        title=_as_text(name),
        url=_as_text(table.values.get("source_url")),
        # Where the format leaves the choice to the system, these are the reference tool's.
        memory_limit=limits.number("memory", 1024),
        output_limit=limits.number("output", 8),
        standard="gnu++23",
        helper_standard="gnu++23",
        interactive="interactive" in types + validation,
        convention="icpc",
    )
    usual_multiplier = 5 if is_legacy else 2
    multiplier = limits.table("time_multipliers").number("ac_to_time_limit", usual_multiplier)
    unused_keys = [key for key in table.values if key in _UNUSED_KEYS]
    unused_keys += [f"limits.{key}" for key in limits.values if key in _UNUSED_LIMITS]
    return Metadata(
        settings=settings,
        is_legacy=is_legacy,
        is_scored="scoring" in types,
        validation=validation,
        checker_flags=table.words("validator_flags"),
        time_limit=limits.number("time_limit"),
        time_multiplier=limits.number("time_multiplier", multiplier),
        time_resolution=limits.number("time_resolution") or 1,
        constants={key: constants.text(key) for key in constants.values},
        credits={key: text for key in _CREDIT_KEYS if (text := _as_text(table.values.get(key)))},
        unused_keys=unused_keys,
    )


def with_comparison(settings: Settings, flags: Iterable[str]) -> Settings:
    """Return settings that compare as the format's default validator does with these flags."""
    settings = settings._replace(compare="tokens", ignore_case=True)
    tolerances = {}
    words = iter(flags)
    for word in words:
        if word == "case_sensitive":
            settings = settings._replace(ignore_case=False)
        elif word == "space_change_sensitive":
            settings = settings._replace(compare="exact")
        elif word in _TOLERANCE_FLAGS:
            bound = parse_number(next(words, ""))
            if bound is None:
                raise JudgeError(f"the flag {word} needs a number after it")
            for key in _TOLERANCE_FLAGS[word]:
                tolerances[key] = bound
        else:
            raise JudgeError(f"the default output validator has no flag {word}")
    if settings.compare == "exact" and tolerances:
        raise unsupported("space_change_sensitive", "it is joined with a tolerance")
    return settings._replace(
        absolute_tolerance=tolerances.get("absolute_tolerance"),
        relative_tolerance=tolerances.get("relative_tolerance"),
    )


def parse_number(text: str) -> float | None:
    """Return None unless the text is a number that is finite and not negative."""
    try:
        value = float(text)
    except ValueError:
        return None
    return int_if_whole(value) if 0 <= value < math.inf else None


def _as_text(value: Value) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_as_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(_as_text(item) for item in value)
    return value or ""
