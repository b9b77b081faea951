"""What the judge asks of a source of problems. `problems/formats.py` lists those that it has."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Protocol

from judge.core.problem.layout import Layout
from judge.core.report.console import Console
from judge.tools.common.draft import Draft


class Download(NamedTuple):
    """What `new --from` was given: a local file or folder, or standard input."""

    path: Path | None  # None for standard input
    label: str  # what messages call it
    chunks: Iterable[bytes]  # its content, if it is no folder; it is read only when asked for
    folder: Path | None = None  # the folder itself, or the zip once it is unpacked


class Destination(NamedTuple):
    """The problem that is to be made. In the set itself, a source writes only to the cache."""

    layout: Layout
    name: str
    scratch: Path  # a folder that lasts until the draft is stored
    console: Console


class ProblemSource(Protocol):
    """A module that reads one form in which problems are published."""

    DESCRIPTION: str  # for the help of --from

    def recognises(self, download: Download) -> bool: ...

    def make_draft(self, download: Download, destination: Destination) -> Draft: ...
