"""The JSON that the Competitive Companion browser extension sends for a problem."""

import json
import re
import textwrap
import unicodedata
from typing import NamedTuple

from judge.core.build.languages import HELPER_SUFFIXES
from judge.core.errors import JudgeError
from judge.core.files.text import clean, decode
from judge.core.model import Settings
from judge.core.problem.layout import Layout
from judge.core.problem.settings import RULES
from judge.core.wording import int_if_whole
from judge.tools.common.download import Destination, Download
from judge.tools.common.draft import Draft, starter_draft
from judge.tools.problems.new_names import check_free, free_name

DESCRIPTION = "the JSON of Competitive Companion (- for standard input)"

# One problem as the extension sends it, with its fields not yet checked.
Task = dict[str, object]

_TIGHT_MEMORY_MIB = 8
_NAME_LENGTH = 48  # at four bytes a character, a number can still be added to such a name


class Sample(NamedTuple):
    input: bytes
    answer: bytes


class Statement(NamedTuple):
    """What a task says, once it is checked."""

    settings: Settings
    samples: list[Sample]
    input_pattern: str  # where the contest gives the input file no fixed name


def recognises(download: Download) -> bool:
    return True  # whatever is no JSON gets a message that says so


def make_draft(download: Download, destination: Destination) -> Draft:
    task = read_task(b"".join(download.chunks), download.label)
    statement = _check_task(task, download.label)
    return _draft_statement(statement, destination.layout, destination.name)


def _collection_for(task: Task, pattern: str) -> str:
    """Fill in {site} and {contest}. A part of the path that is left with no name is dropped."""
    site, _, contest = str(task.get("group") or "").partition(" - ")
    filled = pattern.replace("{site}", _as_name(site)).replace("{contest}", _as_name(contest))
    return "/".join(part for part in filled.split("/") if part)


def draft_named_by_title(task: Task, layout: Layout, into: str) -> tuple[str, Draft]:
    """Choose a free name for a task that has come with none, and draft it."""
    statement = _check_task(task, source=str(task.get("name"))[:100])
    last_part = _as_name(statement.settings.title) or "problem"
    name = free_name(layout, _collection_for(task, into), last_part)
    check_free(layout, name)
    return name, _draft_statement(statement, layout, name)


def read_task(data: bytes, source: object) -> Task:
    try:
        task = json.loads(decode(data, source))
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"{source} is not valid JSON: {error}") from None
    if isinstance(task, dict):
        task = task.get("result", task)  # as the extension's own examples wrap it
    if not isinstance(task, dict) or ("name" not in task and "tests" not in task):
        wanted = "one problem from Competitive Companion, with name and tests"
        raise JudgeError(f"{source}: expected {wanted}")
    return task


def contest_of(task: Task) -> tuple[str, int]:
    """Return the id that the problems of one contest share, and how many they are."""
    match task.get("batch"):
        case {"id": str(identity), "size": int(size)} if size > 1:
            return identity, size
    return "", 1


def _check_task(task: Task, source: object) -> Statement:
    try:
        return _read_statement(task)
    except UnicodeError:
        raise JudgeError(f"{source}: a string holds half of a surrogate pair") from None
    except ValueError as error:
        raise JudgeError(f"{source}: {error}") from None


def _as_name(title: str) -> str:
    """Join the title's words, in whatever script, with hyphens."""
    spaced = ""
    for character in unicodedata.normalize("NFKC", title).lower():
        is_letter_mark_or_number = unicodedata.category(character).startswith(("L", "M", "N"))
        spaced += character if is_letter_mark_or_number else " "
    words = re.findall(r"\w\S*", spaced)
    return "-".join(words)[:_NAME_LENGTH].rstrip("-")


def _draft_statement(statement: Statement, layout: Layout, name: str) -> Draft:
    settings = statement.settings
    if settings.interactive and statement.samples:
        # Such a sample is one possible conversation, and no input for the interactor.
        illustrations = {"samples.md": _samples_as_markdown(statement)}
        draft = starter_draft(layout, name, settings)._replace(files=illustrations)
    else:
        cases = {}
        for number, sample in enumerate(statement.samples, 1):
            cases[f"sample/{number}.in"] = sample.input
            cases[f"sample/{number}.out"] = sample.answer
        draft = starter_draft(layout, name, settings, cases)
    return draft._replace(remarks=tuple(_left_to_do(statement, layout, name)))


def _samples_as_markdown(statement: Statement) -> bytes:
    text = "# The statement's samples\n"
    for number, (given, answer) in enumerate(statement.samples, 1):
        for verb, side in ("reads", given), ("prints", answer):
            text += f"\n## Sample {number}: what the solution {verb}\n\n"
            text += textwrap.indent(side.decode(), "    ")
    return text.encode()


def _left_to_do(statement: Statement, layout: Layout, name: str) -> list[str]:
    settings = statement.settings
    lines = []
    if settings.interactive:
        first, *others = (f"interactor{suffix}" for suffix in HELPER_SUFFIXES)
        files = ", or ".join([str(layout.testdata(name) / first), *others])
        lines += [
            f"The problem is interactive. Write {files}.",
            "Its cases are inputs for the interactor, so the statement's samples are not cases.",
        ]
    if settings.input_file:
        lines.append(f"The solution must read the file {settings.input_file}.")
    if settings.output_file:
        lines.append(f"The solution must write the file {settings.output_file}.")
    if statement.input_pattern:
        lines += [
            f"The contest's input file has a name that matches {statement.input_pattern}",
            "Here the solution reads standard input, unless you set input_file in problem.toml.",
        ]
    if settings.memory_limit < _TIGHT_MEMORY_MIB:
        lines.append(
            "Any program takes a few MiB to start,"
            f" so you may need a memory_limit over {settings.memory_limit:g} MiB."
        )
    return lines


# The functions below raise ValueError, to which `_check_task` adds where the task is from.


def _read_statement(task: Task) -> Statement:
    interactive = bool(task.get("interactive"))
    input_file, input_pattern = _read_channel(task, "input")
    output_file, _ = _read_channel(task, "output")
    if interactive:  # it talks through pipes, whatever the page's template says
        input_file = output_file = input_pattern = ""
    title = _check_text(task.get("name") or "", "name")
    url = _check_text(task.get("url") or "", "url")
    time_limit = _read_limit(task, "timeLimit", "time_limit", per_unit=1000)
    memory_limit = _read_limit(task, "memoryLimit", "memory_limit", per_unit=1)
    settings = Settings(
        title=title,
        url=url,
        time_limit=time_limit,
        memory_limit=int_if_whole(memory_limit),
        interactive=interactive,
        input_file=input_file,
        output_file=output_file,
    )
    tests = task.get("tests") or []
    if not isinstance(tests, list) or not all(isinstance(test, dict) for test in tests):
        raise ValueError("tests must be a list of objects, each with an input and an output")
    samples = [
        Sample(_read_sample(test, "input", number), _read_sample(test, "output", number))
        for number, test in enumerate(tests, 1)
    ]
    return Statement(settings, samples, input_pattern)


def _unmet_rule(key: str, value: object) -> str:
    """Say what the value of a key must be, if this one is not that; "" if it will do."""
    rule = RULES[key]
    return "" if rule.holds(value) else rule.wanted


def _read_channel(task: Task, side: str) -> tuple[str, str]:
    """Return a file's name, or a pattern for it. A standard stream has neither."""
    match task.get(side) or {"type": "stdin"}:
        case {"type": "file", "fileName": name}:
            if wanted := _unmet_rule(f"{side}_file", name):
                raise ValueError(f"the {side} file is {name!r:.40}, which is not {wanted}")
            return _check_text(name, "fileName"), ""
        case {"type": "regex", "pattern": pattern} if side == "input":
            return "", _check_text(pattern, "pattern")
        case dict(channel) if channel.get("type") in (None, "stdin", "stdout"):
            return "", ""
    raise ValueError(f"the {side} is neither a standard stream nor a file with a fileName")


def _read_limit(task: Task, field: str, key: str, per_unit: int) -> float:
    """Turn a field into the value for a key of problem.toml, or give that key's default."""
    value = task.get(field)
    if value is None:
        return float(getattr(Settings(), key))
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e12:
        raise ValueError(f"{field} must be a number, not {value!r:.40}")
    if wanted := _unmet_rule(key, value / per_unit):
        raise ValueError(f"{field} is {value}, which is not {wanted}")
    return value / per_unit


def _read_sample(test: dict[str, object], side: str, number: int) -> bytes:
    what = f"the {side} of test {number}"
    text = _check_text(test.get(side), what)
    return b"".join(clean([text.encode()], what))


def _check_text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{what} must be a string")
    value.encode()  # JSON can spell text that no file can hold, and this raises for it
    return value
