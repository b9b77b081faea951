"""The values that flow through the judge. Named tuples, since dataclasses are slow to import."""

from collections.abc import Callable
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import NamedTuple

MIB = 1 << 20

Command = tuple[str, ...]

# Long work calls this with what it is doing, how much is done, and how much there is if known.
Progress = Callable[[str, int, int | None], None]


class JudgeError(Exception):
    """The judge cannot do its job. The message says what is wrong, where, and what to do."""


class UnknownProblemError(JudgeError):
    def __init__(self, typed: str, hint: str) -> None:
        super().__init__(f"no problem is named '{typed}'; {hint}")
        self.typed = typed


class CompileError(Exception):
    """The compiler's words, or the reason why it was stopped."""


def explain(error: JudgeError | OSError) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Status(IntEnum):
    """An exit status. Where several apply, the greatest wins."""

    OK = 0
    FAULT_FOUND = 1
    CANNOT_JUDGE = 2
    INTERRUPTED = 130


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"

    @property
    def status(self) -> Status:
        if self is Verdict.AC:
            return Status.OK
        return Status.CANNOT_JUDGE if self is Verdict.JE else Status.FAULT_FOUND


class Limits(NamedTuple):
    cpu_s: float
    wall_s: float
    memory_mib: float | None
    output_mib: float
    spare_stack_mib: float = 256  # beyond the memory limit, so that the limit is met first

    @property
    def stack_mib(self) -> float:
        return (self.memory_mib or 0) + self.spare_stack_mib


class Settings(NamedTuple):
    """The keys of problem.toml, with their defaults."""

    title: str = ""
    url: str = ""
    time_limit: float = 2.0
    memory_limit: float = 256
    output_limit: float = 64
    standard: str = "c++17"
    compare: str = "lines"
    tolerance: float | None = None

    @property
    def limits(self) -> Limits:
        wall_s = 2 * self.time_limit + 1
        return Limits(self.time_limit, wall_s, self.memory_limit, self.output_limit)


class Case(NamedTuple):
    name: str
    input: Path
    answer: Path | None  # None for a dialogue, which holds its own replies
    fault: str = ""  # why it cannot be run

    @property
    def is_sample(self) -> bool:
        return self.name.startswith("sample/")

    @property
    def is_private(self) -> bool:
        return self.name.startswith("private/")


class Problem(NamedTuple):
    name: str
    solution: Path
    testdata: Path
    settings: Settings = Settings()
    cases: tuple[Case, ...] = ()
    reference: Path | None = None
    generator: Path | None = None
    checker: Path | None = None
    fault: str = ""  # why it cannot be judged


class Run(NamedTuple):
    """What the launcher saw."""

    exit_status: int
    signal: int  # 0 if the program exited
    cpu_ms: float
    memory_kib: int
    output_bytes: int
    stopped_for: str  # "cpu", "wall", "memory" or "output"; "" if it ended by itself
    stderr: bytes  # the start and the end of it

    @property
    def succeeded(self) -> bool:
        return self.exit_status == self.signal == 0


class Excerpt(NamedTuple):
    """A labelled piece of users' text, not yet escaped."""

    label: str
    lines: tuple[str, ...]
    caret: int | None = None  # the character to point at in the last line


class Result(NamedTuple):
    """A case's verdict. Its data appears only in `evidence`, so that --blind can drop it."""

    case: Case
    verdict: Verdict
    message: str = ""
    evidence: tuple[Excerpt, ...] = ()
    time_ms: float | None = None
    memory_kib: int | None = None


class Outcome(NamedTuple):
    """A problem's verdict. With no results, `message` says why nothing ran."""

    problem: Problem
    verdict: Verdict
    message: str = ""
    results: tuple[Result, ...] = ()
    limits: Limits | None = None  # as applied: sanitizers relax the problem's own

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if result.verdict is not Verdict.AC]

    @property
    def slowest_ms(self) -> float:
        return max((result.time_ms or 0 for result in self.results), default=0)

    @property
    def peak_mib(self) -> float:
        return max((result.memory_kib or 0 for result in self.results), default=0) / 1024
