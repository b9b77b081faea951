"""One of an ICPC package's files of settings, once it has been parsed."""

import difflib
import math
import re
from collections.abc import Collection
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.model import Command
from judge.core.wording import int_if_whole
from judge.tools.common.yaml import Value

_MISSPELT_LIKENESS = 0.85
_WORDS_OF_JUDGING = (
    r"^(?!input_).*(validat|check|compar|interact|toleran|float|case_sens|flags|args"
    r"|scor|grad(er|ing)|point|weight|aggregat|require|depend|accept|reject|pass"
    r"|limit|^time_?(out|mult|$)|memory|stack)"
)


def unsupported(where: str, what: str) -> JudgeError:
    return JudgeError(f"{where}: {what}, which this judge cannot reproduce")


class Table(NamedTuple):
    """A YAML map, and where it is from. Each getter raises for a value of another kind."""

    where: str
    values: dict[str, Value]

    def bad_value(self, key: str, wanted: str) -> JudgeError:
        return JudgeError(f"{self.where}: {key} must be {wanted}, not {self.values.get(key)!r}")

    def unused_keys(self, used: Collection[str], harmless: Collection[str]) -> list[str]:
        """Name the keys that are not used, and raise for an unknown one that may matter."""
        unused = [key for key in self.values if key not in used]
        for key in unused:
            is_misspelt = difflib.get_close_matches(key, used, cutoff=_MISSPELT_LIKENESS)
            if key not in harmless and (is_misspelt or re.search(_WORDS_OF_JUDGING, key.lower())):
                why = "which could bear on a verdict or a score"
                raise JudgeError(f"{self.where}: unknown key {key}, {why}; mend it, or remove it")
        return [f"{key} in {self.where}" for key in unused]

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


def parse_number(text: str) -> float | None:
    """Return None unless the text is a number that is finite and not negative."""
    try:
        value = float(text)
    except ValueError:
        return None
    return int_if_whole(value) if 0 <= value < math.inf else None


def as_text(value: Value) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {as_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(as_text(item) for item in value)
    return value or ""
