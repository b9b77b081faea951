"""The JSON that the Competitive Companion browser extension sends for a problem."""

import json
import re
import textwrap
import unicodedata

from judge.core.build.languages import helper_file_names
from judge.core.errors import JudgeError
from judge.core.files.text import clean, decode
from judge.core.model import Settings
from judge.core.problem.layout import Layout
from judge.core.problem.settings import RULES
from judge.core.wording import int_if_whole
from judge.tools.common.draft import STARTER_COMMENTS, Draft, starter_draft
from judge.tools.problems.new_names import check_free, free_name

# One problem as the extension sends it, with its fields not yet checked.
Task = dict[str, object]

_TIGHT_MEMORY_MIB = 8
_NAME_LENGTH = 48  # at four bytes a character, a number can still be added to such a name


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


def name_by_title(task: Task, layout: Layout, into: str) -> str:
    """Choose a free name. Of `into`, a part that {site} or {contest} leaves empty is dropped."""
    site, _, contest = str(task.get("group") or "").partition(" - ")
    filled = into.replace("{site}", _as_name(site)).replace("{contest}", _as_name(contest))
    collection = "/".join(filter(None, filled.split("/")))
    name = free_name(layout, collection, _as_name(str(task.get("name") or "")) or "problem")
    check_free(layout, name)
    return name


def _as_name(title: str) -> str:
    """Join the title's words, in whatever script, with hyphens."""
    spaced = ""
    for character in unicodedata.normalize("NFKC", title).lower():
        is_letter_mark_or_number = unicodedata.category(character).startswith(("L", "M", "N"))
        spaced += character if is_letter_mark_or_number else " "
    words = re.findall(r"\w\S*", spaced)
    return "-".join(words)[:_NAME_LENGTH].rstrip("-")


def make_draft(task: Task, source: object, layout: Layout, name: str) -> Draft:
    try:
        settings, input_pattern = _read_settings(task)
        samples = _read_samples(task)
    except UnicodeError:
        raise JudgeError(f"{source}: a string holds half of a surrogate pair") from None
    except ValueError as error:
        raise JudgeError(f"{source}: {error}") from None

    cases: dict[str, bytes] = {}
    illustrations = ""
    for number, (given, answer) in enumerate(samples, 1):
        if settings.interactive:  # it is one possible conversation, and no interactor's input
            for verb, side in ("reads", given), ("prints", answer):
                illustrations += f"\n## Sample {number}: what the solution {verb}\n\n"
                illustrations += textwrap.indent(side.decode(), "    ")
        else:
            cases |= {f"sample/{number}.in": given, f"sample/{number}.out": answer}
    draft = starter_draft(layout, name, settings, cases)
    if illustrations:
        page = f"# The statement's samples\n{illustrations}"
        draft = draft._replace(files={"samples.md": page.encode()})
    # The contest's limits hold, whatever the defaults are.
    limits = {key: STARTER_COMMENTS[key] for key in ("time_limit", "memory_limit")}
    remarks = _left_to_do(settings, input_pattern, layout.testdata(name))
    return draft._replace(comments={**draft.comments, **limits}, remarks=tuple(remarks))


def _left_to_do(settings: Settings, input_pattern: str, testdata: object) -> list[str]:
    lines = []
    if settings.interactive:
        lines += [
            f"The problem is interactive. Write {testdata}/{helper_file_names('interactor')}.",
            "Its cases are inputs for the interactor, so the statement's samples are not cases.",
        ]
    if settings.input_file:
        lines.append(f"The solution must read the file {settings.input_file}.")
    if settings.output_file:
        lines.append(f"The solution must write the file {settings.output_file}.")
    if input_pattern:
        lines += [
            f"The contest's input file has a name that matches {input_pattern}",
            "Here the solution reads standard input, unless you set input_file in problem.toml.",
        ]
    if settings.memory_limit < _TIGHT_MEMORY_MIB:
        lines.append(
            "Any program takes a few MiB to start,"
            f" so you may need a memory_limit over {settings.memory_limit:g} MiB."
        )
    return lines


# The functions below raise ValueError, to which `make_draft` adds where the task is from.


def _read_settings(task: Task) -> tuple[Settings, str]:
    """Also return the pattern of the input file's name, if the contest gives it no fixed one."""
    interactive = bool(task.get("interactive"))
    input_file, input_pattern = _read_channel(task, "input")
    output_file, _ = _read_channel(task, "output")
    if interactive:  # it talks through pipes, whatever the page's template says
        input_file = output_file = input_pattern = ""
    settings = Settings(
        title=_check_text(task.get("name") or "", "name"),
        url=_check_text(task.get("url") or "", "url"),
        time_limit=_read_limit(task, "timeLimit", "time_limit", per_unit=1000),
        memory_limit=int_if_whole(_read_limit(task, "memoryLimit", "memory_limit", per_unit=1)),
        interactive=interactive,
        input_file=input_file,
        output_file=output_file,
    )
    return settings, input_pattern


def _read_samples(task: Task) -> list[tuple[bytes, bytes]]:
    tests = task.get("tests") or []
    if not isinstance(tests, list) or not all(isinstance(test, dict) for test in tests):
        raise ValueError("tests must be a list of objects, each with an input and an output")

    def read(number: int, side: str) -> bytes:
        what = f"the {side} of test {number + 1}"
        return b"".join(clean([_check_text(tests[number].get(side), what).encode()], what))

    return [(read(number, "input"), read(number, "output")) for number in range(len(tests))]


def _read_channel(task: Task, side: str) -> tuple[str, str]:
    """Return a file's name, or a pattern for it. A standard stream has neither."""
    match task.get(side) or {"type": "stdin"}:
        case {"type": "file", "fileName": name}:
            if not (rule := RULES[f"{side}_file"]).holds(name):
                raise ValueError(f"the {side} file is {name!r:.40}, which is not {rule.wanted}")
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
    if not RULES[key].holds(value / per_unit):
        raise ValueError(f"{field} is {value}, which is not {RULES[key].wanted}")
    return value / per_unit


def _check_text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{what} must be a string")
    value.encode()  # JSON can spell text that no file can hold, and this raises for it
    return value
