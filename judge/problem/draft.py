"""A problem that is not stored yet, and the one function that stores it."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template
from typing import NamedTuple
from urllib.parse import quote

from judge.files.create import Content, create
from judge.files.text import read_small
from judge.languages.base import MAX_SOURCE_BYTES
from judge.model import Command, Settings
from judge.problem.layout import Layout
from judge.problem.settings import write_settings

EMPTY_FOLDER_MARK = ".gitkeep"  # git keeps no empty folder

_TEMPLATES = Path(__file__).with_name("templates")

# What a problem.toml shows to someone who is about to solve the problem.
_STARTER_COMMENTS = {
    "title": "",
    "url": "",
    "time_limit": "CPU seconds for each case",
    "memory_limit": "MiB",
    "standard": "",
}
_STARTER_HINTS = """\
# compare = "tokens"  # "lines" is the default; "exact" forgives nothing
# tolerance = 1e-6  # for answers that are decimal fractions
"""


class Sample(NamedTuple):
    input: bytes
    answer: bytes


class Draft(NamedTuple):
    """Every way of making a problem gives one of these, and `store_draft` writes it."""

    settings: Settings
    comments: Mapping[str, str]  # on keys of problem.toml; see `write_settings`
    origin: str  # in Markdown, for the notes: who set the problem, and where
    files: Mapping[str, Content]  # further ones, by their paths in the problem's folder
    testdata: Mapping[str, Content]  # by their paths in its test data
    solution: Content | None = None  # None to start from the user's template
    hints: str = ""  # for problem.toml

    # The rest is what the user is told once it is stored.
    is_complete: bool = False  # whether it comes with its jury's cases and solutions
    remarks: tuple[str, ...] = ()
    next_commands: tuple[Command, ...] = ()

    @property
    def case_count(self) -> int:
        return sum(path.endswith(".in") for path in self.testdata)


def starter_draft(name: str, settings: Settings, samples: Sequence[Sample] = ()) -> Draft:
    """Draft a problem that is yet to be solved, and has at most its statement's samples."""
    testdata: dict[str, Content] = {}
    for number, sample in enumerate(samples, 1):
        testdata[f"sample/{number}.in"] = sample.input
        testdata[f"sample/{number}.out"] = sample.answer
    if not samples:
        testdata[f"sample/{EMPTY_FOLDER_MARK}"] = b""
    testdata[f"hidden/{EMPTY_FOLDER_MARK}"] = b""

    commands: list[Command] = []
    if settings.interactive:
        commands.append(("add", name, "first", "--input", "IN"))
    elif not samples:
        commands.append(("add", name, "statement", "--sample", "--input", "IN", "--answer", "OUT"))
    commands.append(("run", name))
    return Draft(
        settings=settings._replace(title=settings.title or name),
        comments=_STARTER_COMMENTS,
        hints=_STARTER_HINTS,
        origin=_as_link(settings.url) or "Who set it, and where.",
        files={},
        testdata=testdata,
        next_commands=tuple(commands),
    )


def store_draft(layout: Layout, name: str, draft: Draft) -> list[Path]:
    """Write the problem, whole or not at all, and return the paths of its files."""
    files = draft_files(layout, name, draft)
    create(files)
    return list(files)


def draft_files(layout: Layout, name: str, draft: Draft) -> dict[Path, Content]:
    notes = Template((_TEMPLATES / "notes.md").read_text("utf-8")).substitute(
        title=as_markdown(draft.settings.title or name), source=draft.origin
    )
    settings = write_settings(draft.settings, draft.comments, draft.hints)
    files = {
        layout.solution(name): draft.solution or starting_solution(layout),
        layout.notes(name): notes.encode(),
        layout.settings_file(name): settings.encode(),
    }
    for path, content in draft.files.items():
        files[layout.folder(name) / path] = content
    for path, content in draft.testdata.items():
        files[layout.testdata(name) / path] = content
    return files


def starting_solution(layout: Layout) -> bytes:
    if os.path.lexists(layout.template):
        return read_small(layout.template, MAX_SOURCE_BYTES)
    return (_TEMPLATES / "solution.cpp").read_bytes()


def as_markdown(text: str) -> str:
    """Make one line that Markdown shows as this text, with nothing in it taken as mark-up."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return re.sub(r"[\\`*_\[\]<>&#~$]", r"\\\g<0>", " ".join(printable.split()))


def _as_link(url: str) -> str:
    if url.startswith(("http://", "https://")):
        return f"<{quote(url, safe=':/?#[]@!$&()*+,;=%~')}>"
    return as_markdown(url)
