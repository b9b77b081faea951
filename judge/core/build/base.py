"""What the judge asks of a language. `languages.py` lists those that it has."""

import codecs
import os
from abc import ABC, abstractmethod
from pathlib import Path
from typing import NamedTuple

from judge.core.build.profile import Profile
from judge.core.errors import CompileError, JudgeError
from judge.core.files.text import read_small
from judge.core.model import MIB, Problem, Program, Run
from judge.core.run.worker import Worker

MAX_SOURCE_BYTES = 16 * MIB


class Crash(NamedTuple):
    """What a program's own last words say of how it died."""

    summary: str  # in fixed words, which can give no hidden case away
    line: int  # in the main source; 0 if it is not known
    finding: str = ""  # the words themselves
    exception: str = ""  # the name of a built-in one


class Language(ABC):
    name: str
    suffixes: tuple[str, ...]  # of its sources, the usual one first
    companion_suffixes: tuple[str, ...] = ()  # of files that only serve a source, as headers do
    folder_rule: str  # completes "a folder that is one program must hold ..."
    has_sanitizers: bool = False

    @abstractmethod
    def program_files(self, folder: Path, sources: list[Path]) -> list[Path]:
        """Choose which of a folder's sources to build, the main one first; none if in doubt."""

    @abstractmethod
    def build(self, worker: Worker, source: Path, files: list[Path], profile: Profile) -> Program:
        """Make a source ready to run, or raise CompileError.

        `source` is one file or a folder, and `files` is that file or the folder's `program_files`.
        """

    def as_helper(self, worker: Worker, program: Program, problem: Problem) -> Program:
        """Adapt a built program for running as a checker, a generator or another helper."""
        return program.with_data(problem.helpers.data)

    def failed_allocation(self, run: Run) -> str:
        """Name the error for lack of memory that ended this run; "" if none did."""
        return ""

    def failed_to_start_thread(self, run: Run) -> bool:
        """Tell whether this run ended because the system refused it a thread."""
        return False

    def unreservable_bytes(self, program: Program) -> int:
        """Return the size of the program's globals if they are too large to load, and else 0."""
        return 0

    def trace_crash(self, run: Run, program: Program) -> Crash | None:
        """Read from a crashed run's standard error what went wrong, and where."""
        return None


def read_source(source: Path) -> bytes:
    if not os.path.lexists(source):
        raise JudgeError(f"{source} is missing")
    code = read_small(source, MAX_SOURCE_BYTES)
    if code.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise CompileError(f"{source} is saved as UTF-16, which no judge reads; save it as UTF-8")
    return code
