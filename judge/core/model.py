"""The values that flow through the judge."""

import os
from collections.abc import Container, Iterable
from enum import IntEnum, StrEnum
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal, NamedTuple

MIB = 1 << 20

# Private cases are those that --testdata brings from outside the set. Hidden ones are inside it.
PRIVATE_PREFIX = "private/"

STANDARD_STREAM = Path("-")  # in place of a file on the command line
_FAILURES_IN_FULL = 3
_MACHINE_BYTES = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")

# A program and its arguments, or any part of that.
Command = tuple[str, ...]

Paths = Iterable[Path | str]

# One standard of C++, or several, of which a source is built with the first in which it compiles.
Standard = str | tuple[str, ...]


class Status(IntEnum):
    """An exit status. Where several apply, the greatest wins."""

    OK = 0
    FAULT_FOUND = 1
    CANNOT_JUDGE = 2
    INTERRUPTED = 130


class Verdict(StrEnum):
    AC = "AC"  # accepted
    WA = "WA"  # wrong answer
    TLE = "TLE"  # time limit exceeded
    MLE = "MLE"  # memory limit exceeded
    OLE = "OLE"  # output limit exceeded
    RE = "RE"  # run-time error
    CE = "CE"  # compile error
    JE = "JE"  # judge error: the fault is not the solution's

    @property
    def status(self) -> Status:
        if self is Verdict.AC:
            return Status.OK
        if self is Verdict.JE:
            return Status.CANNOT_JUDGE
        return Status.FAULT_FOUND


class Limits(NamedTuple):
    cpu_s: float
    wall_s: float  # of work and sleep; time spent waiting for a core does not count
    memory_mib: float | None
    output_mib: float
    spare_stack_mib: float = 256  # beyond the memory limit, so that the limit is met first

    @property
    def stack_bytes(self) -> int:
        wanted = int(((self.memory_mib or 0) + self.spare_stack_mib) * MIB)
        # Each thread asks for a stack of this size too, which Linux refuses past its memory.
        return min(wanted, _MACHINE_BYTES // 4 * 3)


def each_standard(standard: Standard) -> tuple[str, ...]:
    return (standard,) if isinstance(standard, str) else standard


class Group(NamedTuple):
    """Cases that earn marks together: a [[group]] in problem.toml."""

    name: str
    cases: tuple[str, ...]  # globs; if all are plain names, their order and repeats count too
    points: float
    # "all" earns the lowest share of any case, and "each" the mean share. So does "until_failure",
    # but with nothing for the cases from the first failure on.
    rule: str = "all"
    # True credits a crashed run with what it had flushed, and "terminal" with all that one showed.
    credit_on_fault: bool | Literal["terminal"] = False
    requires: tuple[str, ...] = ()  # globs of cases that must pass, or it earns nothing
    # With scored_answers, it earns this times the lowest score for "all", and else times their sum.
    score_scale: float = 1


class Flags(NamedTuple):
    """What the helpers are told about some cases: a [[flags]] in problem.toml."""

    cases: tuple[str, ...] = ("*",)
    validator: Command | None = None
    checker: Command | None = None
    full_score: float | None = None


class Settings(NamedTuple):
    """What problem.toml says and nothing else, with the default for each key that it lacks."""

    title: str = ""
    url: str = ""
    tags: tuple[str, ...] = ()
    draft: bool = False
    time_limit: float = 2.0
    memory_limit: float = 256
    output_limit: float = 64
    standard: Standard = "c++17"
    cxxflags: Command = ()
    compare: str = "lines"
    tolerance: float | None = None
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    ignore_case: bool = False
    input_file: str = ""
    output_file: str = ""
    interactive: bool = False
    convention: str = "testlib"
    helper_standard: Standard = "c++17"
    reference_validates: bool = False  # the reference fails on every input that is not valid
    attempt_flags: Command = ()  # for the generator and what validates, when an attempt is stressed
    check_only_differences: bool = False  # an output that matches the answer skips the checker
    reply_pattern: str = ""
    unmarked_note: str = ""
    scored_answers: bool = False  # a checker's score is the case's marks, and costs it no AC
    first_failure_decides: bool = False  # whether a submission has earned its label
    groups: tuple[Group, ...] = ()
    flags: tuple[Flags, ...] = ()

    @property
    def standards(self) -> tuple[str, ...]:
        return each_standard(self.standard)

    @property
    def limits(self) -> Limits:
        wall_s = 2 * self.time_limit + 1  # generous: it only ends a program that sleeps or waits
        return Limits(self.time_limit, wall_s, self.memory_limit, self.output_limit)


class Case(NamedTuple):
    name: str
    input: Path
    answer: Path | None = None
    dialogue: Path | None = None  # a file that holds both the input and the answer
    error: str = ""  # why it cannot be run
    side_files: tuple[Path, ...] = ()  # such as 1.key beside 1.in, for a checker or an interactor

    @property
    def size(self) -> int:
        return self.input.stat().st_size

    @property
    def files(self) -> tuple[Path, ...]:
        return self.input, *filter(None, [self.answer]), *self.side_files

    @property
    def has_answer_text(self) -> bool:
        return self.answer is not None and self.answer.stat().st_size > 0

    @property
    def lacks_answer(self) -> bool:
        return not (self.answer or self.dialogue or self.error)

    @property
    def is_sample(self) -> bool:
        return self.name.startswith("sample/")

    @property
    def is_private(self) -> bool:
        return self.name.startswith(PRIVATE_PREFIX)

    def matches(self, glob: str) -> bool:
        """Tell whether the glob fits the case's whole name, the end of it, or its folder."""
        name, folder = self.name, glob.rstrip("/") + "/"
        if name == glob or name.endswith(f"/{glob}") or name.startswith(folder):
            return True
        if "*" not in glob and "?" not in glob and "[" not in glob:
            return False
        return any(fnmatchcase(name, pattern) for pattern in (glob, f"*/{glob}", f"{folder}*"))


class MatchedGroup(NamedTuple):
    """A group, with the names of the cases that its globs found."""

    group: Group
    members: tuple[str, ...]  # by `cases`; where those are plain names, as often as each is listed
    required: tuple[str, ...] = ()  # by `requires`
    unmatched: tuple[str, ...] = ()  # the globs that found none


class Helpers(NamedTuple):
    """The sources of the programs that come with a problem's test data."""

    reference: Path | None = None
    generate: Path | None = None
    checker: Path | None = None
    interactor: Path | None = None
    validators: tuple[Path, ...] = ()
    data: tuple[Path, ...] = ()  # the problem's files that any of them may read

    def in_role(self, role: str) -> tuple[Path, ...]:
        if role == "validator":
            return self.validators
        return tuple(filter(None, [getattr(self, role)]))


class Problem(NamedTuple):
    """A stored problem, as it was found."""

    name: str
    solution: Path
    settings_file: Path
    testdata: Path
    settings: Settings = Settings()  # with those that it inherits
    cases: tuple[Case, ...] = ()
    groups: tuple[MatchedGroup, ...] = ()
    helpers: Helpers = Helpers()
    has_recipe: bool = False  # or the cases that one has left behind
    made_from: frozenset[str] = frozenset()  # the files that its recipe's cases depend on
    unused: tuple[tuple[Path, str], ...] = ()  # files meant for the judge in vain, and why
    error: str = ""  # why it cannot be judged

    @property
    def marked_names(self) -> set[str]:
        """The names of the cases that marks depend on."""
        return {name for group in self.groups for name in group.members + group.required}


class Policy(NamedTuple):
    """What a program may reach, beyond the system's files, its streams and its own folder.

    Each path is absolute. A folder's stands for all that is below it.
    """

    starts_processes: bool
    reads: tuple[str, ...] = ()
    lists: tuple[str, ...] = ()  # only the names in these
    writes: tuple[str, ...] = ()
    is_build: bool = False  # then it starts in the user's folder, with the user's environment
    is_confined: bool = True

    def allowing(self, reads: Paths = (), writes: Paths = (), lists: Paths = ()) -> "Policy":
        here = os.getcwd()

        def absolute(paths: Paths) -> tuple[str, ...]:
            return tuple(os.path.join(here, path) for path in paths)

        return self._replace(
            reads=self.reads + absolute(reads),
            writes=self.writes + absolute(writes),
            lists=self.lists + absolute(lists),
        )


# A build runs none of the source's code, and people include their own headers from anywhere.
USERS_BUILD = Policy(starts_processes=True, is_build=True, is_confined=False)


class Streams(IntEnum):
    """Where a program's standard streams lead. native/basics.hpp has the same numbers."""

    FILES = 0
    OUTPUT_ON_A_TERMINAL = 1  # which is then copied to the file
    USERS = 2


class Program(NamedTuple):
    """A source that is ready to run."""

    source: Path
    command: Command  # with a `host`, only the arguments that follow that
    limits: Limits
    policy: Policy
    warnings: str = ""  # all that the compiler said
    sanitized: bool = False
    # An interpreter and a script, which run the source and note any uncaught exception.
    host: Command = ()
    warm: bool = False  # whether it may be forked from a host that is already running
    build_id: str = ""  # with the contents of its `dependencies`, this decides how it behaves
    dependencies: tuple[str, ...] = ()  # the user's files that each run of it may read
    headers: tuple[str, ...] = ()  # the user's files that the build read, or looked for
    streams: Streams = Streams.FILES

    def handed(self, reads: Paths = (), writes: Paths = ()) -> "Program":
        """Return it with the right to these files too."""
        return self._replace(policy=self.policy.allowing(reads, writes))

    def with_data(self, files: Iterable[Path]) -> "Program":
        """Return it with the right to read these files, on which it then depends."""
        data = tuple(map(os.path.abspath, files))
        return self.handed(data)._replace(
            build_id="\0".join((self.build_id, *data)), dependencies=self.dependencies + data
        )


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
    was_confined: bool = False
    outlived_partner: bool = False  # the partner ended before it could know that this one had
    left_input_unread: bool = False  # when it was stopped, it had not read all from its partner
    long_stderr: Path | None = None  # up to 64 MiB of it, if `stderr` lacks its middle
    raised: str = ""  # the name of the exception that ended a program with a host
    opened: tuple[str, ...] = ()  # the files that such a program opened, or tried to

    @property
    def succeeded(self) -> bool:
        return self.exit_status == 0 and self.signal == 0


class Excerpt(NamedTuple):
    """A piece of users' text, not yet escaped."""

    lines: tuple[str, ...] = ()
    caret: tuple[int, int] | None = None  # the line, and the character in it, to point at


class Evidence(NamedTuple):
    """All that could give a case away, so that --blind can drop it.

    A report shows the fields in this order, each labelled with its name.
    """

    in_all: Excerpt = Excerpt()  # how many lines differ
    input: Excerpt = Excerpt()
    expected: Excerpt = Excerpt()
    got: Excerpt = Excerpt()
    reference: Excerpt = Excerpt()  # in place of `expected`, where a stored answer is judged
    answer: Excerpt = Excerpt()  # in place of `got`, likewise
    awaited: Excerpt = Excerpt()  # the reply of a dialogue that never came
    printed: Excerpt = Excerpt()  # by a run that did not end well
    dialogue: Excerpt = Excerpt()
    checker: Excerpt = Excerpt()
    reason: Excerpt = Excerpt()  # the interactor's
    finding: Excerpt = Excerpt()  # a sanitizer's
    source: Excerpt = Excerpt()  # the line that crashed
    stderr: Excerpt = Excerpt()
    hint: Excerpt = Excerpt()


class Ruling(NamedTuple):
    """A verdict, with its reason."""

    verdict: Verdict
    message: str = ""
    evidence: Evidence = Evidence()
    share: float = 0  # of the case's marks, from 0 to 1
    terminal_share: float = 0  # for a fault, that of the output that a terminal would have shown
    score: float | None = None  # of an accepted output, with scored_answers
    is_unread: bool = False  # the output may be right, in a form that the checker cannot read
    exception: str = ""  # the name of the built-in one that ended a script

    def with_credit(self, checked: "Ruling") -> "Ruling":
        """Give a fault what a checker made of the output before it."""
        return self._replace(share=checked.share, is_unread=checked.is_unread)

    def with_evidence(self, **excerpts: Excerpt) -> "Ruling":
        return self._replace(evidence=self.evidence._replace(**excerpts))


ACCEPTED = Ruling(Verdict.AC, share=1)


class Result(NamedTuple):
    """How one program did on one case."""

    case: Case
    ruling: Ruling
    time_ms: float | None = None
    memory_kib: int | None = None
    # All that a failing program printed. It begins as a scratch file. If the failure is shown,
    # its `Scorecard` saves it from reuse, and `KeptOutputs` moves it to where the user finds it.
    output: Path | None = None
    stderr: Path | None = None  # likewise, if it printed anything there
    signal: int = 0  # that ended a failing program

    @property
    def verdict(self) -> Verdict:
        return self.ruling.verdict

    @property
    def failed(self) -> bool:
        return self.ruling.verdict is not Verdict.AC

    def without_output(self) -> "Result":
        return self._replace(output=None, stderr=None)


def slowest_ms(results: Iterable[Result]) -> float:
    return max((result.time_ms or 0 for result in results), default=0)


def peak_mib(results: Iterable[Result]) -> float:
    return max((result.memory_kib or 0 for result in results), default=0) / 1024


def ranked_failures(results: Iterable[Result], marked_names: Container[str]) -> list[Result]:
    """Put the data's faults first, as they decide the exit status; then those that cost marks."""

    def rank(result: Result) -> tuple[bool, bool]:
        return result.verdict is not Verdict.JE, result.case.name not in marked_names

    return sorted((result for result in results if result.failed), key=rank)


def failures_in_full(results: Iterable[Result], marked_names: Container[str]) -> list[Result]:
    """Choose the failures that a report shows in full, and whose outputs are therefore kept."""
    return ranked_failures(results, marked_names)[:_FAILURES_IN_FULL]


class Marks(NamedTuple):
    """The marks for a whole problem, or for one of its groups."""

    name: str
    points: float | None  # None if a case that counts was not judged
    max_points: float
    lost_on: tuple[str, ...] = ()
    groups: tuple["Marks", ...] = ()

    @property
    def are_full(self) -> bool:
        return self.points is not None and self.points >= self.max_points


class Outcome(NamedTuple):
    """How one source did on one problem. With no results, `message` says why nothing ran."""

    problem: Problem
    source: Path
    verdict: Verdict
    message: str = ""
    results: tuple[Result, ...] = ()
    program: Program | None = None
    marks: Marks | None = None  # None where the problem has no groups
    dependencies: frozenset[str] = frozenset()  # the files that the builds and the runs needed
    is_unchanged: bool = False  # since it passed, so that it did not run and the results are old

    @property
    def is_attempt(self) -> bool:
        return self.source != self.problem.solution

    @property
    def lacks_only_cases(self) -> bool:
        return self.program is not None and not self.problem.cases

    @property
    def failures(self) -> list[Result]:
        return ranked_failures(self.results, self.problem.marked_names)

    @property
    def failures_in_full(self) -> list[Result]:
        return failures_in_full(self.results, self.problem.marked_names)

    @property
    def cases_passed(self) -> int:
        return sum(not result.failed for result in self.results)
