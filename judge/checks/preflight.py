"""Checking that a solution, alone in an empty folder, would pass on any online judge."""

import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from judge.checks.extensions import GNU_HEADER, Extensions
from judge.checks.toolchains import Toolchain, works
from judge.execute.build import contest_profile
from judge.execute.compile import compile_to
from judge.execute.headers import dependencies
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.formats.elf import static_bytes
from judge.formats.sources import MAX_SOURCE_BYTES
from judge.formats.text import read_small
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
    listed,
)

MAX_SUBMITTED_BYTES = 50_000
PYTHON = "Python {}.{}".format(*sys.version_info)


def preflight(
    pool: Pool, problem: Problem, source: Path, toolchains: list[Toolchain]
) -> list[Remark]:
    require_cases(problem)
    code = read_small(source, MAX_SOURCE_BYTES)
    alone = pool.worker.lasting_path(source.name)
    alone.write_bytes(code)
    size = counted(len(code), "byte")
    if len(code) < MAX_SUBMITTED_BYTES:
        remarks = [Remark(Level.PASSED, f"{size}, under {MAX_SUBMITTED_BYTES:,}")]
    else:
        remarks = [Remark(Level.FAILED, f"{size}; some judges take under {MAX_SUBMITTED_BYTES:,}")]
    if source.suffix == ".py":
        remarks += _in_python(pool, problem, alone)
    elif headers := _local_headers(pool.worker, problem, alone):
        attempt = [f"--solution={source}"] * (source != problem.solution)
        command = shlex.join(["judge", "bundle", problem.name, *attempt])
        summary = f"includes {', '.join(headers)}, which the judge will not have"
        remarks.append(Remark(Level.FAILED, f"{summary}; paste it in with `{command}`"))
    else:
        remarks.append(Remark(Level.PASSED, "includes no local file"))
        remarks += _in_every_build(pool, problem, alone, toolchains)
    return [r._replace(details=r.details.replace(str(alone), str(source))) for r in remarks]


def _in_python(pool: Pool, problem: Problem, alone: Path) -> list[Remark]:
    [outcome] = judge(pool, [Submission(problem, alone, contest_profile(problem.settings))], True)
    label = f"{PYTHON}, with no file beside it"
    untried = "other versions of Python, and PyPy, are not tried"
    return [
        _remark_on(label, outcome),
        *_close_calls({PYTHON: outcome}),
        Remark(Level.WARNING, untried),
    ]


def _in_every_build(
    pool: Pool, problem: Problem, alone: Path, toolchains: list[Toolchain]
) -> list[Remark]:
    settings, worker = problem.settings, pool.worker
    wanted = [each for each in toolchains if each.standard != settings.standard]
    installed = [each for each in wanted[::-1] if each.compiler]  # the slowest to build come first
    submissions = [Submission(problem, alone, each.profile(settings)) for each in installed]
    outcomes = dict(zip(installed, judge(pool, submissions, fail_fast=True), strict=True))
    failing = [each for each in installed if outcomes[each].verdict is not Verdict.AC]
    usable = pool.map(lambda worker, each: works(worker, each, settings.standard), failing)
    for toolchain, is_usable in zip(failing, usable, strict=True):
        if not is_usable:
            del outcomes[toolchain]

    gnu = outcomes.get(toolchains[0])
    extensions = gnu and gnu.program and Extensions(worker, alone, toolchains[0].profile(settings))
    builds: dict[str, Outcome] = {}
    remarks = []
    for toolchain in wanted:
        label = f"{toolchain.name}, {toolchain.standard or settings.standard}"
        if not (outcome := outcomes.get(toolchain)):
            advice = f"install {toolchain.packages} (Debian's names)"
            remarks.append(
                Remark(Level.SKIPPED, f"{label}: this machine cannot build or run it; {advice}")
            )
            continue
        builds[label] = outcome
        causes = extensions.causes(outcome.message, toolchain.extra_flags) if extensions else {}
        faults = [error for error, cause in causes.items() if not cause]
        if causes and not faults:
            lacking = listed(list(dict.fromkeys(causes.values())))
            summary = f"{label}: lacks {lacking}, which g++ adds to C++"
            details = f"A GNU extension matters only on a judge {toolchain.used_by}."
            remarks.append(Remark(Level.WARNING, summary, details))
        elif any(causes.values()):  # the extensions' errors would bury the others
            remarks.append(_remark_on(label, outcome._replace(message="\n".join(faults))))
        else:
            remarks.append(_remark_on(label, outcome))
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
    return remarks


def _local_headers(worker: Worker, problem: Problem, alone: Path) -> list[str]:
    """-MM leaves out the system's headers, and -MG lists those that are missing."""
    flags = contest_profile(problem.settings, "-MM", "-MG", "-MT", "binary").flags
    with suppress(CompileError, JudgeError):  # the builds will show it
        compile_to(worker, worker.compiler.bare(), alone, flags, rule := worker.write([]))
        headers = dependencies(os.fsdecode(rule.read_bytes()))[1:]
        return [header for header in headers if not re.fullmatch(GNU_HEADER, header)]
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
