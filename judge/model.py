"""The values that flow through the judge. Named tuples, since dataclasses are slow to import."""

from collections.abc import Callable, Iterable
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
    answer: Path | None = None
    dialogue: Path | None = None  # which holds both the input and the answer
    error: str = ""  # why it cannot be run

    @property
    def size(self) -> int:
        return self.input.stat().st_size

    @property
    def is_sample(self) -> bool:
        return self.name.startswith("sample/")

    @property
    def is_private(self) -> bool:
        return self.name.startswith("private/")


class Helpers(NamedTuple):
    """The sources of the programs that come with a problem's test data."""

    reference: Path | None = None
    generate: Path | None = None
    checker: Path | None = None


class Problem(NamedTuple):
    name: str
    folder: Path
    testdata: Path
    settings: Settings = Settings()
    cases: tuple[Case, ...] = ()
    helpers: Helpers = Helpers()
    error: str = ""  # why it cannot be judged

    @property
    def solution(self) -> Path:
        return self.folder / "solution.cpp"


class Program(NamedTuple):
    """A source that is ready to run."""

    source: Path
    command: Command
    limits: Limits
    warnings: str = ""
    sanitized: bool = False

    def within(self, cpu_s: float, wall_s: float) -> "Program":
        return self._replace(limits=self.limits._replace(cpu_s=cpu_s, wall_s=wall_s))


class Run(NamedTuple):
    """What was measured of one execution. It holds no judgement."""

    exit_status: int
    signal: int  # 0 if the program exited
    cpu_ms: float
    memory_kib: int
    output_bytes: int
    stopped_for: str  # "cpu", "wall", "memory" or "output"; "" if it ended by itself
    stderr: bytes  # the start and the end of it
    output: Path

    @property
    def succeeded(self) -> bool:
        return self.exit_status == self.signal == 0


class Excerpt(NamedTuple):
    """A piece of users' text, not yet escaped."""

    lines: tuple[str, ...] = ()
    caret: int | None = None  # the character to point at in the last line


class Evidence(NamedTuple):
    """All that could give a case away, so that --blind can drop it. Shown in this order."""

    input: Excerpt = Excerpt()
    expected: Excerpt = Excerpt()
    got: Excerpt = Excerpt()
    reference: Excerpt = Excerpt()  # these two replace the last, where a stored answer is judged
    answer: Excerpt = Excerpt()
    awaited: Excerpt = Excerpt()
    printed: Excerpt = Excerpt()
    checker: Excerpt = Excerpt()
    finding: Excerpt = Excerpt()
    source: Excerpt = Excerpt()
    stderr: Excerpt = Excerpt()


class Ruling(NamedTuple):
    """A verdict, with its reason."""

    verdict: Verdict
    message: str = ""
    evidence: Evidence = Evidence()

    def showing(self, **excerpts: Excerpt) -> "Ruling":
        return self._replace(evidence=self.evidence._replace(**excerpts))


ACCEPTED = Ruling(Verdict.AC)


class Result(NamedTuple):
    """How one program did on one case."""

    case: Case
    ruling: Ruling
    time_ms: float | None = None
    memory_kib: int | None = None

    @property
    def verdict(self) -> Verdict:
        return self.ruling.verdict

    @property
    def failed(self) -> bool:
        return self.ruling.verdict is not Verdict.AC


class Outcome(NamedTuple):
    """How one source did on one problem. With no results, `message` says why nothing ran."""

    problem: Problem
    source: Path
    verdict: Verdict
    message: str = ""
    results: tuple[Result, ...] = ()
    program: Program | None = None

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if result.failed]


class Level(StrEnum):
    PASSED = "passed"
    WARNING = "warning"
    SKIPPED = "skipped"
    FAILED = "failed"
    ERROR = "error"  # the check itself could not be made

    @staticmethod
    def of(failure: Verdict) -> "Level":
        return Level.ERROR if failure is Verdict.JE else Level.FAILED

    @property
    def status(self) -> Status:
        return {"failed": Status.FAULT_FOUND, "error": Status.CANNOT_JUDGE}.get(self, Status.OK)


class Remark(NamedTuple):
    """One thing that audit or preflight has to say."""

    level: Level
    summary: str
    details: str = ""
    evidence: Evidence = Evidence()


def slowest_ms(results: Iterable[Result]) -> float:
    return max((result.time_ms or 0 for result in results), default=0)


def peak_mib(results: Iterable[Result]) -> float:
    return max((result.memory_kib or 0 for result in results), default=0) / 1024
