"""Checking that a solution, alone in an empty folder, would pass on any online judge."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from judge.checks.toolchains import Toolchain
from judge.execute.build import contest_profile
from judge.execute.compile import compile_to
from judge.execute.headers import dependencies
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.formats.elf import static_bytes
from judge.grade.judging import Submission, judge, require_cases
from judge.model import (
    MIB,
    CompileError,
    JudgeError,
    Level,
    Outcome,
    Problem,
    Remark,
    Verdict,
    counted,
)

MAX_SOURCE_BYTES = 50_000


def preflight(pool: Pool, problem: Problem, toolchains: list[Toolchain]) -> list[Remark]:
    require_cases(problem)
    settings, source = problem.settings, problem.solution.read_bytes()
    alone = pool.worker.lasting_path(problem.solution.name)
    alone.write_bytes(source)
    size = counted(len(source), "byte")
    if len(source) < MAX_SOURCE_BYTES:
        remarks = [Remark(Level.PASSED, f"{size}, under {MAX_SOURCE_BYTES:,}")]
    else:
        remarks = [Remark(Level.FAILED, f"{size}; some judges take under {MAX_SOURCE_BYTES:,}")]
    if headers := _local_headers(pool.worker, problem, alone):
        summary = f"includes {', '.join(headers)}, which the judge will not have; paste it in"
        return [*remarks, Remark(Level.FAILED, summary)]
    remarks.append(Remark(Level.PASSED, "includes no local file"))

    wanted = [each for each in toolchains if each.standard != settings.standard]
    installed = [each for each in wanted[::-1] if each.compiler]  # the slowest to build come first
    submissions = [Submission(problem, alone, each.profile(settings)) for each in installed]
    outcomes = dict(zip(installed, judge(pool, submissions, fail_fast=True), strict=True))
    builds: dict[str, Outcome] = {}
    for toolchain in wanted:
        label = f"{toolchain.name}, {toolchain.standard or settings.standard}"
        outcome = outcomes.get(toolchain)
        if outcome and (
            outcome.verdict is Verdict.AC or toolchain.works(pool.worker, settings.standard)
        ):
            builds[label] = outcome
            remarks.append(_remark_on(label, outcome))
        else:
            advice = f"install {toolchain.packages} (Debian's names)"
            remarks.append(
                Remark(Level.SKIPPED, f"{label}: this machine cannot build or run it; {advice}")
            )
    if not builds:
        raise JudgeError(f"no compiler here can build a program as {settings.standard}")
    programs = [outcome.program for outcome in builds.values() if outcome.program]
    remarks += [
        *_warnings("\n".join(program.warnings for program in programs)),
        *_close_calls(builds),
    ]
    reserved_mib = next((static_bytes(Path(p.command[0])) for p in programs), 0) / MIB
    if reserved_mib > settings.memory_limit:
        summary = f"globals reserve {reserved_mib:,.0f} MiB, over the memory limit"
        remarks.append(
            Remark(Level.WARNING, f"{summary}; some judges count them even if untouched")
        )
    copy, original = str(alone), str(problem.solution)
    return [remark._replace(details=remark.details.replace(copy, original)) for remark in remarks]


def _local_headers(worker: Worker, problem: Problem, alone: Path) -> list[str]:
    """-MM leaves out the system's headers, and -MG lists those that are missing."""
    flags = contest_profile(problem.settings, "-MM", "-MG", "-MT", "binary").flags
    with suppress(CompileError, JudgeError):  # the builds will show it
        compile_to(worker, worker.compiler.bare(), alone, flags, rule := worker.write([]))
        return dependencies(os.fsdecode(rule.read_bytes()))[1:]
    return []


def _remark_on(label: str, outcome: Outcome) -> Remark:
    if outcome.verdict is Verdict.AC:
        return Remark(Level.PASSED, f"{label}: {counted(len(outcome.results), 'case')}")
    if outcome.verdict is Verdict.CE:
        return Remark(Level.FAILED, f"{label}: does not compile", outcome.message)
    if not outcome.results:
        raise JudgeError(outcome.message)
    case, ruling, *_ = outcome.failures[0]
    details = f"{ruling.verdict:<3} {case.name}: {ruling.message}"
    return Remark(Level.of(ruling.verdict), label, details, ruling.evidence)


def _warnings(words: str) -> Iterator[Remark]:
    """Compilers word a warning differently, so its line and option identify it."""
    distinct: dict[tuple[str, ...], str] = {}
    for warning in re.finditer(r"^.*?:(\d+):\d+: warning: .*?(\[-W.*\])?$", words, re.MULTILINE):
        distinct.setdefault(warning.groups(""), warning[0])
    if distinct:
        summary = counted(len(distinct), "compiler warning")
        yield Remark(Level.WARNING, summary, "\n".join(distinct.values()))


def _close_calls(builds: dict[str, Outcome]) -> Iterator[Remark]:
    """The worst use of each limit, if it is over half, in the builds that keep the limits."""
    times, memories = [], []
    for label, outcome in builds.items():
        if outcome.program and (limits := outcome.program.limits).memory_mib:
            for case, ruling, time_ms, memory_kib, _ in outcome.results:
                if ruling.verdict is Verdict.AC and time_ms is not None and memory_kib is not None:
                    where = f"{case.name} ({label})"
                    times.append((time_ms / 1000, limits.cpu_s, "s", where))
                    memories.append((memory_kib / 1024, limits.memory_mib, "MiB", where))
    for used, limit, unit, where in (max(uses) for uses in (times, memories) if uses):
        if used > limit / 2:
            yield Remark(Level.WARNING, f"{where} uses {used:.3g} of {limit:g} {unit}, over half")
