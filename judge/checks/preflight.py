"""Checking that a solution, alone in an empty folder, would pass on any online judge."""

import os
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from judge.checks.toolchains import Toolchain
from judge.engine.build import contest_flags
from judge.engine.cache import dependencies
from judge.engine.evaluate import evaluate
from judge.engine.helpers import Helper, prepare
from judge.engine.judging import conclude, make_candidate, require_cases
from judge.engine.launch import Launcher
from judge.engine.pool import Pool
from judge.model import (
    MIB,
    CompileError,
    JudgeError,
    Outcome,
    Problem,
    Result,
    Status,
    Verdict,
    counted,
)

MAX_SOURCE_BYTES = 50_000
_LOADED_SEGMENT = 1  # PT_LOAD


class Mark(StrEnum):
    PASSED = "passed"
    WARNING = "warning"
    SKIPPED = "skipped"
    FAILED = "failed"


class Check(NamedTuple):
    mark: Mark
    summary: str
    details: str = ""
    failure: Result | None = None

    @property
    def status(self) -> Status:
        if self.failure:
            return self.failure.verdict.status
        return Status.FAULT_FOUND if self.mark is Mark.FAILED else Status.OK


class Trial(NamedTuple):
    label: str
    toolchain: Toolchain
    outcome: Outcome | None  # None if this machine cannot make or run the build
    warnings: str = ""
    static_bytes: int = 0


def preflight(pool: Pool, problem: Problem, toolchains: list[Toolchain]) -> list[Check]:
    require_cases(problem)
    source = problem.solution.read_bytes()
    alone = pool.launcher.scratch / f"alone-{os.urandom(8).hex()}" / problem.solution.name
    alone.parent.mkdir()
    alone.write_bytes(source)
    size = counted(len(source), "byte")
    if len(source) < MAX_SOURCE_BYTES:
        checks = [Check(Mark.PASSED, f"{size}, under {MAX_SOURCE_BYTES:,}")]
    else:
        checks = [Check(Mark.FAILED, f"{size}; some judges take under {MAX_SOURCE_BYTES:,}")]
    if headers := _local_headers(pool, alone, problem.settings.standard):
        summary = f"includes {', '.join(headers)}, which the judge will not have; paste it in"
        return [*checks, Check(Mark.FAILED, summary)]
    checks.append(Check(Mark.PASSED, "includes no local file"))

    checker = prepare(pool, problem.checker) if problem.checker else None
    # The sanitizers take longest to build, so they start first.
    trials = pool.map(
        lambda launcher, toolchain: _try(launcher, problem, alone, toolchain, checker),
        [each for each in toolchains[::-1] if each.standard != problem.settings.standard],
        f"{problem.name}: builds",
    )[::-1]
    if not any(trial.outcome for trial in trials):
        raise JudgeError(f"no compiler here can build a program as {problem.settings.standard}")
    checks += [*map(_check_of, trials), *_warnings(trials), *_close_calls(trials)]
    reserved_mib = next((trial.static_bytes for trial in trials if trial.static_bytes), 0) / MIB
    if reserved_mib > problem.settings.memory_limit:
        summary = f"globals reserve {reserved_mib:,.0f} MiB, over the memory limit"
        checks.append(Check(Mark.WARNING, f"{summary}; some judges count them even if untouched"))
    copy, original = str(alone), str(problem.solution)
    return [check._replace(details=check.details.replace(copy, original)) for check in checks]


def _local_headers(pool: Pool, alone: Path, standard: str) -> list[str]:
    """-MM leaves out the system's headers, and -MG lists those that are missing."""
    rule = pool.launcher.scratch / "local-headers"
    with suppress(CompileError):  # the builds will show it
        flags = (*contest_flags(standard), "-MM", "-MG", "-MT", "binary")
        pool.compiler.bare().compile(pool.launcher, alone, flags, rule)
        return dependencies(os.fsdecode(rule.read_bytes()))[1:]
    return []


def _try(
    launcher: Launcher, problem: Problem, alone: Path, toolchain: Toolchain, checker: Helper | None
) -> Trial:
    standard = problem.settings.standard
    label = f"{toolchain.name}, {toolchain.standard or standard}"
    if toolchain.compiler is None:
        return Trial(label, toolchain, None)
    flags, binary = toolchain.flags(standard), launcher.scratch / "solution"
    warnings, static_bytes = "", 0
    try:
        warnings = toolchain.compiler.compile(launcher, alone, flags, binary)
        static_bytes = _static_bytes(binary)
        candidate = make_candidate(problem, binary, checker, flags)
        results = []
        for case in problem.cases:
            results.append(evaluate(launcher, candidate, case))
            if results[-1].verdict is not Verdict.AC:
                break
        outcome = conclude(candidate, results)
    except CompileError as error:
        outcome = Outcome(problem, Verdict.CE, str(error))
    if outcome.verdict is not Verdict.AC and not toolchain.works(launcher, standard):
        return Trial(label, toolchain, None)
    return Trial(label, toolchain, outcome, warnings, static_bytes)


def _static_bytes(binary: Path) -> int:
    """The memory that code and globals reserve. Offsets are elf(5)'s; other formats give 0."""
    image = binary.read_bytes()
    if not image.startswith(b"\x7fELF\x02\x01"):  # 64-bit, little-endian
        return 0
    table, entry_size, entries = struct.unpack_from("<32xQ14xHH", image)
    segments = (struct.unpack_from("<I36xQ", image, table + i * entry_size) for i in range(entries))
    return sum(size for kind, size in segments if kind == _LOADED_SEGMENT)


def _check_of(trial: Trial) -> Check:
    label, toolchain, outcome = trial.label, trial.toolchain, trial.outcome
    if outcome is None:
        advice = f"install {toolchain.packages} (Debian's names)"
        return Check(Mark.SKIPPED, f"{label}: this machine cannot build or run it; {advice}")
    if outcome.verdict is Verdict.AC:
        return Check(Mark.PASSED, f"{label}: {counted(len(outcome.results), 'case')}")
    if outcome.verdict is Verdict.CE:
        return Check(Mark.FAILED, f"{label}: does not compile", outcome.message)
    return Check(Mark.FAILED, label, failure=outcome.failures[0])


def _warnings(trials: list[Trial]) -> Iterator[Check]:
    """Compilers word a warning differently, so its line and option identify it."""
    pattern = r"^.*?:(\d+):\d+: warning: .*?(\[-W.*\])?$"
    distinct: dict[tuple[str, ...], str] = {}
    for trial in trials:
        for warning in re.finditer(pattern, trial.warnings, re.MULTILINE):
            distinct.setdefault(warning.groups(""), warning[0])
    if distinct:
        summary = counted(len(distinct), "compiler warning")
        yield Check(Mark.WARNING, summary, "\n".join(distinct.values()))


def _close_calls(trials: list[Trial]) -> Iterator[Check]:
    """The worst use of each limit, if it is over half, in the builds that keep the limits."""
    times, memories = [], []
    for label, _, outcome, *_ in trials:
        if outcome and (limits := outcome.limits) and limits.memory_mib:
            for case, verdict, _, _, time_ms, memory_kib in outcome.results:
                if verdict is Verdict.AC and time_ms is not None and memory_kib is not None:
                    where = f"{case.name} ({label})"
                    times.append((time_ms / 1000, limits.cpu_s, "s", where))
                    memories.append((memory_kib / 1024, limits.memory_mib, "MiB", where))
    for used, limit, unit, where in (max(uses) for uses in (times, memories) if uses):
        if used > limit / 2:
            yield Check(Mark.WARNING, f"{where} uses {used:.3g} of {limit:g} {unit}, over half")
