"""The files of a new problem."""

import os
import re
import textwrap
import unicodedata
from pathlib import Path
from string import Template
from urllib.parse import quote

from judge.disk.store import check_name, create
from judge.formats.companion import Statement
from judge.formats.sources import MAX_SOURCE_BYTES
from judge.formats.text import read_small
from judge.model import JudgeError, Settings, unused_name

_TEMPLATES = Path(__file__).parent.parent / "templates"
_NAME_LENGTH = 48  # at four bytes a character, check_name still takes it with a number


def check_free(root: Path, name: str) -> None:
    check_name(name, "a problem")
    for folder in root / "problems" / name, root / "testdata" / name:
        if os.path.lexists(folder):
            raise JudgeError(f"{folder} exists already; choose another name")


def free_name(root: Path, title: str) -> str:
    """The title's words, in whatever script, with a number added if that name is taken."""
    folded = unicodedata.normalize("NFKC", title).lower()
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    stem = "-".join(re.findall(r"\w\S*", spaced))[:_NAME_LENGTH].rstrip("-") or "problem"
    taken = {p.name.lower() for top in ("problems", "testdata") for p in (root / top).glob("*")}
    return unused_name(stem, taken)


def starting_solution(root: Path) -> bytes:
    own = root / "problems" / "template.cpp"
    return read_small(own, MAX_SOURCE_BYTES) if os.path.lexists(own) else filled("solution.cpp")


def create_problem(root: Path, name: str, statement: Statement) -> list[Path]:
    folder, testdata = root / "problems" / name, root / "testdata" / name
    settings = statement.settings
    title = settings.title or name
    files = {
        folder / "solution.cpp": starting_solution(root),
        folder / "README.md": filled(
            "notes.md",
            title=as_markdown(title),
            source=as_link(settings.url) or "Who set it, and where.",
        ),
        folder / "problem.toml": filled(
            "problem.toml",
            title=as_toml(title),
            url=as_toml(settings.url),
            time_limit=repr(settings.time_limit),
            memory_limit=f"{settings.memory_limit:g}",
        )
        + _channel_keys(settings),
    }
    cases = () if settings.interactive else statement.samples
    if statement.samples and not cases:
        files[folder / "samples.md"] = _illustrations(statement)
    for number, (given, answer) in enumerate(cases, 1):
        files[testdata / "sample" / f"{number}.in"] = given
        files[testdata / "sample" / f"{number}.out"] = answer
    for group in ("hidden",) if cases else ("sample", "hidden"):
        files[testdata / group / ".gitkeep"] = b""  # git keeps no empty folder
    create(files)
    return list(files)


def _channel_keys(settings: Settings) -> bytes:
    files = {"input_file": settings.input_file, "output_file": settings.output_file}
    lines = [f"{key} = {as_toml(name)}\n" for key, name in files.items() if name]
    lines += ["interactive = true\n"] * settings.interactive
    return "".join(["\n", *lines]).encode() if lines else b""


def _illustrations(statement: Statement) -> bytes:
    """An interactive sample is one possible conversation, and no input for the interactor."""
    sections = (
        f"\n## Sample {number}: what the solution {verb}\n\n"
        + textwrap.indent(side.decode(), " " * 4)
        for number, sample in enumerate(statement.samples, 1)
        for verb, side in zip(("reads", "prints"), sample, strict=True)
    )
    return "".join(["# The statement's samples\n", *sections]).encode()


def filled(template: str, **values: str) -> bytes:
    return Template((_TEMPLATES / template).read_text("utf-8")).substitute(values).encode()


def as_toml(text: str) -> str:
    def escaped(character: str) -> str:
        if character in '"\\':
            return "\\" + character
        return character if character.isprintable() else f"\\U{ord(character):08X}"

    return f'"{"".join(map(escaped, text))}"'


def as_markdown(text: str) -> str:
    one_line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return re.sub(r"[\\`*_\[\]<>&#~$]", r"\\\g<0>", one_line)


def as_link(url: str) -> str:
    if url.startswith(("http://", "https://")):
        return f"<{quote(url, safe=':/?#[]@!$&()*+,;=%~')}>"
    return as_markdown(url)
