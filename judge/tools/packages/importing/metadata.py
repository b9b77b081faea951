"""The settings of an ICPC problem package, in the legacy format or the current one."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.model import Command, Settings
from judge.tools.packages.importing.table import Table, as_text, parse_number, unsupported

_LEGACY_VERSIONS = ("legacy", "legacy-icpc", "icpc-legacy")
_CURRENT_VERSIONS = ("draft", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09")
_SUPPORTED_KINDS = ("pass-fail", "scoring", "interactive", "default", "custom", "score")

# The keys of problem.yaml, and of its `limits`. The unused ones cannot change a verdict.
_CREDIT_KEYS = ("author", "credits", "source", "source_url", "license", "rights_owner")
_USED_KEYS = (
    *("problem_format_version", "type", "name", "limits", "validation", "validator_flags"),
    *("grading", "scoring", "constants"),
)
_UNUSED_KEYS = ("uuid", "version", "keywords", "languages", "embargo_until", "allow_file_writing")
_USED_LIMITS = ("memory", "output", "time_limit", "time_multiplier", "time_resolution")
_UNUSED_LIMITS = (
    *("time_multipliers", "time_safety_margin", "code", "compilation_time", "compilation_memory"),
    *("validation_time", "validation_memory", "validation_output", "validation_passes"),
)
_MOST_STEPS = 10**9

# The default output validator's flags, and the settings that each gives its number to.
_TOLERANCE_FLAGS = {
    "float_absolute_tolerance": ("absolute_tolerance",),
    "float_relative_tolerance": ("relative_tolerance",),
    "float_tolerance": ("absolute_tolerance", "relative_tolerance"),
}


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
        steps = slowest_s * self.time_multiplier / self.time_resolution
        if steps > _MOST_STEPS:
            raise JudgeError("problem.yaml: time_multiplier is too large for time_resolution")
        return round(max(math.ceil(steps), 1) * self.time_resolution, 6)


def read_metadata(table: Table) -> Metadata:
    version = table.choice("problem_format_version", _LEGACY_VERSIONS + _CURRENT_VERSIONS, "legacy")
    is_legacy = version in _LEGACY_VERSIONS
    unused_keys = table.unused_keys(_USED_KEYS + _CREDIT_KEYS, _UNUSED_KEYS)
    types, validation = table.words("type"), table.words("validation")
    for kind in types + validation:
        if kind not in _SUPPORTED_KINDS:
            raise unsupported(table.where, f"the problem is {kind}")
    for key in "grading", "scoring":
        unused_keys += table.table(key).unused_keys(["objective"], ["show_test_data_groups"])
        if table.table(key).text("objective") == "min":
            raise unsupported(table.where, "a lower score is better")

    limits = table.table("limits")
    used_limits = _USED_LIMITS if is_legacy else (*_USED_LIMITS, "time_multipliers")
    multipliers = Table("", {}) if is_legacy else limits.table("time_multipliers")
    unused_keys += limits.unused_keys(used_limits, _UNUSED_LIMITS)
    unused_keys += multipliers.unused_keys(["ac_to_time_limit"], ["time_limit_to_tle"])
    name = table.values.get("name")
    if isinstance(name, dict) and "en" in name:
        name = name["en"]
    settings = Settings(
        title=as_text(name).strip(),
        url=as_text(table.values.get("source_url")),
        # Where the format leaves the choice to the system, these are the reference tool's.
        memory_limit=limits.number("memory", 1024),
        output_limit=limits.number("output", 8),
        standard="gnu++23",
        helper_standard="gnu++23",
        interactive="interactive" in types + validation,
        convention="icpc",
        first_failure_decides=is_legacy,
    )
    usual_multiplier = 5 if is_legacy else 2
    multiplier = multipliers.number("ac_to_time_limit", usual_multiplier)
    return Metadata(
        settings=settings,
        is_legacy=is_legacy,
        is_scored="scoring" in types,
        validation=validation,
        checker_flags=table.words("validator_flags"),
        time_limit=limits.number("time_limit"),
        time_multiplier=limits.number("time_multiplier", multiplier),
        time_resolution=limits.number("time_resolution") or 1,
        constants=_read_constants(table.table("constants")),
        credits={key: text for key in _CREDIT_KEYS if (text := as_text(table.values.get(key)))},
        unused_keys=unused_keys,
    )


def _read_constants(table: Table) -> dict[str, str]:
    """Give the text for each `{{name}}`, and for each `{{name.variant}}`."""
    constants = {}
    for name, value in table.values.items():
        variants = table.table(name) if isinstance(value, dict) else Table(name, {"value": value})
        constants[name] = variants.text("value")
        for variant in variants.values:
            constants[f"{name}.{variant}"] = variants.text(variant)
    return constants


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
