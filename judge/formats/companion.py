"""The JSON that the Competitive Companion browser extension sends for a problem."""

import json
from typing import NamedTuple

from judge.formats.settings import unmet
from judge.formats.text import cleaned, decode
from judge.model import JudgeError, Settings


class Statement(NamedTuple):
    settings: Settings
    samples: tuple[tuple[bytes, bytes], ...] = ()  # input and answer


def parse(data: bytes, source: object) -> Statement:
    try:
        task = json.loads(decode(data, source))
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"{source} is not valid JSON: {error}") from None
    try:
        return _statement(task)
    except UnicodeError:
        raise JudgeError(f"{source}: a string holds half of a surrogate pair") from None
    except ValueError as error:
        raise JudgeError(f"{source}: {error}") from None


def _statement(task: object) -> Statement:
    if not isinstance(task, dict) or not task.keys() & {"name", "tests"}:
        raise ValueError("expected one problem from Competitive Companion, with name and tests")
    if task.get("interactive"):
        raise ValueError("the problem is interactive, and this judge runs no interactor")
    for side, standard in ("input", "stdin"), ("output", "stdout"):
        channel = task.get(side) or {}
        if not isinstance(channel, dict) or channel.get("type", standard) != standard:
            raise ValueError(f"the problem's {side} is a file, and this judge uses only {standard}")

    defaults = Settings()
    settings = Settings(
        title=_text(task.get("name") or "", "name"),
        url=_text(task.get("url") or "", "url"),
        time_limit=_limit(task, "timeLimit", "time_limit", 1000) or defaults.time_limit,
        memory_limit=_limit(task, "memoryLimit", "memory_limit", 1) or defaults.memory_limit,
    )
    tests = task.get("tests") or []
    if not isinstance(tests, list) or not all(isinstance(test, dict) for test in tests):
        raise ValueError("tests must be a list of objects, each with an input and an output")
    samples = (
        (_sample(test, "input", number), _sample(test, "output", number))
        for number, test in enumerate(tests, 1)
    )
    return Statement(settings, tuple(samples))


def _text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{what} must be a string")
    value.encode()  # JSON can spell text that no file can hold
    return value


def _sample(test: dict[str, object], side: str, number: int) -> bytes:
    what = f"the {side} of test {number}"
    return cleaned(_text(test.get(side), what).encode(), what)


def _limit(task: dict[str, object], field: str, key: str, per_unit: int) -> float | None:
    value = task.get(field)
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e12:
        raise ValueError(f"{field} must be a number, not {value!r:.40}")
    if wanted := unmet(key, value / per_unit):
        raise ValueError(f"{field} is {value}, which is not {wanted}")
    return value / per_unit
