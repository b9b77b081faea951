"""A problem that is not stored yet, and the one function that stores it."""

import os
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import NamedTuple

from judge.core.build.base import MAX_SOURCE_BYTES
from judge.core.files.text import read_small
from judge.core.files.writing import Content, write_whole
from judge.core.model import Command, Settings
from judge.core.problem.index import Defaults
from judge.core.problem.layout import CASE_FOLDERS, Layout
from judge.core.problem.settings import DEFAULT_KEYS
from judge.core.report.console import Console
from judge.tools.common.markdown import as_link, as_markdown
from judge.tools.common.toml_writer import write_settings

EMPTY_FOLDER_MARK = ".gitkeep"  # git keeps no empty folder

_TEMPLATES = Path(__file__).with_name("templates")

# What a problem.toml shows to someone who is about to solve the problem.
STARTER_COMMENTS = {
    "title": "",
    "url": "",
    "time_limit": "CPU seconds for each case",
    "memory_limit": "MiB",
    "standard": "",
}
_STARTER_HINTS = """\
# compare = "tokens"  # "lines" is the default; "exact" forgives nothing
# tolerance = 1e-6  # for answers that are decimal fractions
# tags = ["graphs"]
# draft = true  # while it is unfinished, a run of the whole set passes over it
"""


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
    is_import: bool = False  # whether it comes with cases and solutions, too many files to list
    remarks: tuple[str, ...] = ()
    next_commands: tuple[Command, ...] = ()

    @property
    def case_count(self) -> int:
        return sum(path.endswith(".in") for path in self.testdata)


class Destination(NamedTuple):
    """The problem that is to be made. Until it is stored, only the set's cache may be written."""

    layout: Layout
    name: str
    scratch: Path  # a folder that lasts until the draft is stored
    console: Console


def starter_draft(
    layout: Layout, name: str, settings: Settings, cases: Mapping[str, Content] | None = None
) -> Draft:
    """Draft a problem that comes with no jury. `cases` are files, by their paths in test data."""
    testdata = dict(cases or {})
    for folder in CASE_FOLDERS:
        if not any(path.startswith(f"{folder}/") for path in testdata):
            testdata[f"{folder}/{EMPTY_FOLDER_MARK}"] = b""

    commands: list[Command] = []
    if settings.interactive:
        commands.append(("add", name, "first", "--input", "IN"))
    elif not cases:
        commands.append(("add", name, "statement", "--sample", "--input", "IN", "--answer", "OUT"))
    commands.append(("run", name))

    # A key would mask the default that a collection has, or may get later.
    masked = DEFAULT_KEYS if "/" in name else Defaults(layout).inherited_by(name)
    comments = {key: text for key, text in STARTER_COMMENTS.items() if key not in masked}
    return Draft(
        settings=settings._replace(title=settings.title or name),
        comments=comments,
        hints=_STARTER_HINTS,
        origin=as_link(settings.url) or "Who set it, and where.",
        files={},
        testdata=testdata,
        next_commands=tuple(commands),
    )


def store_draft(layout: Layout, name: str, draft: Draft) -> list[Path]:
    """Write the problem, whole or not at all, and return the paths of its files."""
    files = draft_files(layout, name, draft)
    write_whole(files)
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
