"""The values that flow through the judge. Named tuples, since dataclasses are slow to import."""

import os
from collections.abc import Callable, Container, Iterable, Sequence
from enum import IntEnum, StrEnum
from fnmatch import fnmatchcase
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

MIB = 1 << 20

CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++", ".C")
SOURCE_SUFFIXES = (*CPP_SUFFIXES, ".py")

FAILURES_IN_FULL = 3  # of one solution, in a report for people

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


def listed(names: Sequence[object], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(str, names[:most])) + more


def unused_name(name: str, taken: Container[str], joiner: str = "-") -> str:
    """The name itself, or else it with the lowest number from 2 that makes it free."""
    names = chain([name], (f"{name}{joiner}{number}" for number in count(2)))
    return next(each for each in names if each not in taken)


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
    def stack_bytes(self) -> int:
        """Each thread asks for this much too, which Linux refuses past the machine's memory."""
        machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        return min(int(((self.memory_mib or 0) + self.spare_stack_mib) * MIB), machine // 4 * 3)


class Group(NamedTuple):
    """Cases that earn marks together: a [[group]] in problem.toml."""

    name: str
    cases: tuple[str, ...]  # globs
    points: float
    rule: str = "all"
    credit_on_fault: bool = False
    requires: tuple[str, ...] = ()  # globs of cases that must pass, or it earns nothing
    members: tuple[str, ...] = ()  # the names of the cases that were found
    required: tuple[str, ...] = ()  # likewise
    unmatched: tuple[str, ...] = ()  # the globs that found none


class Flags(NamedTuple):
    """What the helpers are told about some cases: a [[flags]] in problem.toml."""

    cases: tuple[str, ...] = ("*",)
    validator: Command | None = None
    checker: Command | None = None
    full_score: float | None = None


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
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    ignore_case: bool = False
    input_file: str = ""
    output_file: str = ""
    interactive: bool = False
    convention: str = "testlib"
    helper_standard: str = "c++17"
    reference_validates: bool = False
    check_only_differences: bool = False
    reply_pattern: str = ""
    unmarked_note: str = ""
    groups: tuple[Group, ...] = ()
    flags: tuple[Flags, ...] = ()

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

    def matches(self, glob: str) -> bool:
        """A glob may match the whole name, its end or its folder."""
        name, folder = self.name, glob.rstrip("/") + "/"
        if name == glob or name.endswith(f"/{glob}") or name.startswith(folder):
            return True
        wild = "*" in glob or "?" in glob or "[" in glob
        return wild and any(fnmatchcase(name, each) for each in (glob, f"*/{glob}", f"{folder}*"))


class Helpers(NamedTuple):
    """The sources of the programs that come with a problem's test data."""

    reference: Path | None = None
    generate: Path | None = None
    checker: Path | None = None
    interactor: Path | None = None
    validators: tuple[Path, ...] = ()


class Problem(NamedTuple):
    name: str
    folder: Path
    testdata: Path
    settings: Settings = Settings()
    cases: tuple[Case, ...] = ()
    helpers: Helpers = Helpers()
    notes: tuple[str, ...] = ()  # on what is there, and is not used
    error: str = ""  # why it cannot be judged

    @property
    def solution(self) -> Path:
        return self.folder / "solution.cpp"

    @property
    def marked(self) -> set[str]:
        return {name for group in self.settings.groups for name in group.members + group.required}


class Start(StrEnum):
    PLAIN = "plain"
    HOSTED = "hosted"  # a Python helper, whose uncaught exception is noted
    FORKED = "forked"  # the same, from an interpreter that is already running


class Program(NamedTuple):
    """A source that is ready to run."""

    source: Path
    command: Command
    limits: Limits
    warnings: str = ""
    sanitized: bool = False
    start: Start = Start.PLAIN

    def within(self, cpu_s: float, wall_s: float) -> "Program":
        return self._replace(limits=self.limits._replace(cpu_s=cpu_s, wall_s=wall_s))


class Run(NamedTuple):
    """What was measured of one execution. It holds no judgement."""

    exit_status: int
    signal: int  # 0 if the program exited
    cpu_ms: float
    memory_kib: int
    output_bytes: int
    stopped_for: str  # "cpu", "wall", "memory", "output" or "partner"; "" if it ended by itself
    stderr: bytes  # the start and the end of it
    output: Path
    outlived_partner: bool = False
    raised: str = ""  # the exception that ended a Python helper

    @property
    def succeeded(self) -> bool:
        return self.exit_status == self.signal == 0


class Excerpt(NamedTuple):
    """A piece of users' text, not yet escaped."""

    lines: tuple[str, ...] = ()
    caret: tuple[int, int] | None = None  # the line, and the character in it, to point at


class Evidence(NamedTuple):
    """All that could give a case away, so that --blind can drop it. Shown in this order."""

    in_all: Excerpt = Excerpt()
    input: Excerpt = Excerpt()
    expected: Excerpt = Excerpt()
    got: Excerpt = Excerpt()
    reference: Excerpt = Excerpt()  # these two replace the last, where a stored answer is judged
    answer: Excerpt = Excerpt()
    awaited: Excerpt = Excerpt()
    printed: Excerpt = Excerpt()
    dialogue: Excerpt = Excerpt()
    checker: Excerpt = Excerpt()
    reason: Excerpt = Excerpt()  # the interactor's
    finding: Excerpt = Excerpt()
    source: Excerpt = Excerpt()
    stderr: Excerpt = Excerpt()
    hint: Excerpt = Excerpt()


class Ruling(NamedTuple):
    """A verdict, with its reason."""

    verdict: Verdict
    message: str = ""
    evidence: Evidence = Evidence()
    share: float = 0  # of the case's marks, from 0 to 1

    def showing(self, **excerpts: Excerpt) -> "Ruling":
        return self._replace(evidence=self.evidence._replace(**excerpts))


ACCEPTED = Ruling(Verdict.AC, share=1)


class Result(NamedTuple):
    """How one program did on one case."""

    case: Case
    ruling: Ruling
    time_ms: float | None = None
    memory_kib: int | None = None
    output: Path | None = None  # all that a failing program printed, where that is kept

    @property
    def verdict(self) -> Verdict:
        return self.ruling.verdict

    @property
    def failed(self) -> bool:
        return self.ruling.verdict is not Verdict.AC


class Marks(NamedTuple):
    """Those of a whole problem, or of one of its groups."""

    name: str
    points: float | None  # None if a case that counts was not judged
    max_points: float
    lost_on: tuple[str, ...] = ()
    groups: tuple["Marks", ...] = ()


class Outcome(NamedTuple):
    """How one source did on one problem. With no results, `message` says why nothing ran."""

    problem: Problem
    source: Path
    verdict: Verdict
    message: str = ""
    results: tuple[Result, ...] = ()
    program: Program | None = None
    marks: Marks | None = None  # None where the problem has no groups

    @property
    def is_attempt(self) -> bool:
        return self.source != self.problem.solution

    @property
    def failures(self) -> list[Result]:
        """The data's faults first, as they decide the exit status; then those that cost marks."""
        marked, failed = self.problem.marked, (result for result in self.results if result.failed)
        return sorted(
            failed, key=lambda r: (r.verdict is not Verdict.JE, r.case.name not in marked)
        )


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
