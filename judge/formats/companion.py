"""The JSON that the Competitive Companion browser extension sends for a problem."""

import json
from typing import NamedTuple

from judge.formats.settings import unmet
from judge.formats.text import cleaned, decode
from judge.model import JudgeError, Settings

Task = dict[str, object]


class Statement(NamedTuple):
    settings: Settings
    samples: tuple[tuple[bytes, bytes], ...] = ()  # input and answer
    input_pattern: str = ""  # where the contest gives the input file no fixed name


def read(data: bytes, source: object) -> Task:
    try:
        task = json.loads(decode(data, source))
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"{source} is not valid JSON: {error}") from None
    if isinstance(task, dict):
        task = task.get("result", task)  # as the extension's own examples wrap it
    if not isinstance(task, dict) or not task.keys() & {"name", "tests"}:
        wanted = "one problem from Competitive Companion, with name and tests"
        raise JudgeError(f"{source}: expected {wanted}")
    return task


def batch(task: Task) -> tuple[str, int]:
    """What the problems of one contest have in common, and how many they are."""
    match task.get("batch"):
        case {"id": str(identity), "size": int(size)} if size > 1:
            return identity, size
    return "", 1


def statement(task: Task, source: object) -> Statement:
    try:
        return _statement(task)
    except UnicodeError:
        raise JudgeError(f"{source}: a string holds half of a surrogate pair") from None
    except ValueError as error:
        raise JudgeError(f"{source}: {error}") from None


def parse(data: bytes, source: object) -> Statement:
    return statement(read(data, source), source)


def _statement(task: Task) -> Statement:
    interactive = bool(task.get("interactive"))
    input_file, pattern = _channel(task, "input")
    output_file, _ = _channel(task, "output")
    if interactive:  # it talks through pipes, whatever the page's template says
        input_file = output_file = pattern = ""
    defaults = Settings()
    settings = Settings(
        title=_text(task.get("name") or "", "name"),
        url=_text(task.get("url") or "", "url"),
        time_limit=_limit(task, "timeLimit", "time_limit", 1000) or defaults.time_limit,
        memory_limit=_limit(task, "memoryLimit", "memory_limit", 1) or defaults.memory_limit,
        interactive=interactive,
        input_file=input_file,
        output_file=output_file,
    )
    tests = task.get("tests") or []
    if not isinstance(tests, list) or not all(isinstance(test, dict) for test in tests):
        raise ValueError("tests must be a list of objects, each with an input and an output")
    samples = (
        (_sample(test, "input", number), _sample(test, "output", number))
        for number, test in enumerate(tests, 1)
    )
    return Statement(settings, tuple(samples), pattern)


def _channel(task: Task, side: str) -> tuple[str, str]:
    """A file's name, or a pattern for it. A standard stream has neither."""
    match task.get(side) or {"type": "stdin"}:
        case {"type": "file", "fileName": name}:
            if wanted := unmet(f"{side}_file", name):
                raise ValueError(f"the {side} file is {name!r:.40}, which is not {wanted}")
            return _text(name, "fileName"), ""
        case {"type": "regex", "pattern": pattern} if side == "input":
            return "", _text(pattern, "pattern")
        case dict(channel) if channel.get("type") in (None, "stdin", "stdout"):
            return "", ""
    raise ValueError(f"the {side} is neither a standard stream nor a file with a fileName")


def _text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{what} must be a string")
    value.encode()  # JSON can spell text that no file can hold
    return value


def _sample(test: dict[str, object], side: str, number: int) -> bytes:
    what = f"the {side} of test {number}"
    return cleaned(_text(test.get(side), what).encode(), what)


def _limit(task: Task, field: str, key: str, per_unit: int) -> float | None:
    value = task.get(field)
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e12:
        raise ValueError(f"{field} must be a number, not {value!r:.40}")
    if wanted := unmet(key, value / per_unit):
        raise ValueError(f"{field} is {value}, which is not {wanted}")
    return value / per_unit
