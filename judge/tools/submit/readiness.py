"""Checking that a solution, alone in an empty folder, would pass on any online judge."""

import os
from itertools import compress
from pathlib import Path

from judge.core.build.base import MAX_SOURCE_BYTES
from judge.core.build.cpp import diagnostics
from judge.core.build.cpp.compiling import compile_to
from judge.core.build.cpp.crashes import static_bytes
from judge.core.build.cpp.headers import rule_prerequisites
from judge.core.build.cpp.language import CPP
from judge.core.build.profile import contest_profile
from judge.core.errors import CompileError, JudgeError
from judge.core.files.text import read_small
from judge.core.grade.judging import Submission, judge, require_cases
from judge.core.model import MIB, Outcome, Problem, Program, Settings, Verdict, peak_mib, slowest_ms
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.core.wording import counted, hint, listed
from judge.tools.common.remarks import Level, Remark
from judge.tools.submit.bundling import MAX_SUBMITTED_BYTES
from judge.tools.submit.extensions import Extensions, is_gnu_header
from judge.tools.submit.toolchains import Toolchain, bare, is_usable, language_version


def preflight(
    pool: Pool, problem: Problem, source: Path, toolchains: list[Toolchain]
) -> list[Remark]:
    require_cases(problem)
    code = read_small(source, MAX_SOURCE_BYTES)
    alone = pool.worker.lasting_path(source.name)
    alone.write_bytes(code)

    remarks = [_check_size(code)]
    if not toolchains:
        remarks += _check_python(pool, problem, alone)
    elif headers := _local_headers(pool.worker, problem, alone):
        remarks.append(_advise_bundle(problem, source, headers))
    else:
        remarks.append(Remark(Level.PASSED, "includes no local file"))
        remarks += _check_every_build(pool, problem, alone, toolchains)
    return [
        remark._replace(details=remark.details.replace(str(alone), str(source)))
        for remark in remarks
    ]


def _check_size(code: bytes) -> Remark:
    size = counted(len(code), "byte")
    if len(code) < MAX_SUBMITTED_BYTES:
        return Remark(Level.PASSED, f"{size}, under {MAX_SUBMITTED_BYTES:,}")
    return Remark(Level.FAILED, f"{size}; some judges take under {MAX_SUBMITTED_BYTES:,}")


def _check_python(pool: Pool, problem: Problem, alone: Path) -> list[Remark]:
    """Judge a Python source, for which there are no toolchains, in the one way that `run` would."""
    version = language_version(alone, problem.settings)
    submission = Submission(problem, alone, contest_profile(problem.settings))
    [outcome] = judge(pool, [submission], fail_fast=True)
    remarks = [_remark_on(f"{version}, with no file beside it", outcome)]
    remarks += _close_calls({version: outcome})
    return [*remarks, Remark(Level.WARNING, "other versions of Python, and PyPy, are not tried")]


def _local_headers(worker: Worker, problem: Problem, alone: Path) -> list[str]:
    # -MM leaves out the system's headers, and -MG lists those that are missing.
    profile = contest_profile(problem.settings, "-MM", "-MG", "-MT", "binary")
    flags = CPP.flags(profile) + CPP.language_flags(alone)
    rule = worker.scratch_file()
    try:
        compile_to(worker, bare(worker.compiler), alone, flags, rule)
    except (CompileError, JudgeError):  # the builds will show it
        return []
    headers = rule_prerequisites(os.fsdecode(rule.read_bytes()))[1:]  # the first is the source
    return [header for header in headers if not is_gnu_header(header)]


def _advise_bundle(problem: Problem, source: Path, headers: list[str]) -> Remark:
    flags = [] if source == problem.solution else [f"--solution={source}"]
    command = hint("bundle", problem.name, *flags)
    summary = f"includes {', '.join(headers)}, which the judge will not have"
    return Remark(Level.FAILED, f"{summary}; paste it in with {command}")


def _check_every_build(
    pool: Pool, problem: Problem, alone: Path, toolchains: list[Toolchain]
) -> list[Remark]:
    settings = problem.settings
    standard = settings.standards[0]
    # A newest standard that is the problem's own would only repeat a build.
    wanted = [toolchain for toolchain in toolchains if toolchain.standard != standard]
    outcomes = _judge_in_usable_toolchains(pool, problem, alone, wanted)
    if not outcomes:
        raise JudgeError(f"no compiler here can build a program as {standard}")

    plain_gcc = toolchains[0]
    extensions = None
    if plain_gcc in outcomes and outcomes[plain_gcc].program:
        extensions = Extensions(pool.worker, alone, plain_gcc.profile(settings))
    remarks = []
    for toolchain in wanted:
        label = toolchain.label(settings)
        if toolchain in outcomes:
            remarks.append(_remark_on_build(label, toolchain, outcomes[toolchain], extensions))
        else:
            advice = f"install {toolchain.packages} (Debian's names)"
            summary = f"{label}: this machine cannot build or run it; {advice}"
            remarks.append(Remark(Level.SKIPPED, summary))

    by_label = {toolchain.label(settings): outcome for toolchain, outcome in outcomes.items()}
    programs = [outcome.program for outcome in outcomes.values() if outcome.program]
    remarks += _compiler_warnings(programs)
    remarks += _close_calls(by_label)
    if programs:
        remarks += _check_globals(programs[0], settings)
    return remarks


def _judge_in_usable_toolchains(
    pool: Pool, problem: Problem, alone: Path, toolchains: list[Toolchain]
) -> dict[Toolchain, Outcome]:
    """Judge the source in each toolchain. One that fails a right program too is left out."""
    installed = [toolchain for toolchain in toolchains if toolchain.compiler]
    slowest_first = installed[::-1]
    submissions = [
        Submission(problem, alone, each.profile(problem.settings)) for each in slowest_first
    ]
    outcomes = dict(zip(slowest_first, judge(pool, submissions, fail_fast=True), strict=True))

    def can_be_trusted(worker: Worker, toolchain: Toolchain) -> bool:
        has_passed = outcomes[toolchain].verdict is Verdict.AC
        return has_passed or is_usable(worker, toolchain, problem.settings.standards[0])

    trusted = compress(installed, pool.map(can_be_trusted, installed))
    return {toolchain: outcomes[toolchain] for toolchain in trusted}


def _remark_on_build(
    label: str, toolchain: Toolchain, outcome: Outcome, extensions: Extensions | None
) -> Remark:
    """Say how a build did. One that only lacks some GNU extensions gets just a warning."""
    causes = extensions.causes(outcome.message, toolchain.extra_flags) if extensions else {}
    lacking = list(dict.fromkeys(cause for cause in causes.values() if cause))
    faults = [error for error, cause in causes.items() if not cause]
    if not lacking:
        return _remark_on(label, outcome)
    if faults:  # which the extensions' errors would bury
        return _remark_on(label, outcome._replace(message="\n".join(faults)))
    summary = f"{label}: lacks {listed(lacking)}, which g++ adds to C++"
    details = f"A GNU extension matters only on a judge {toolchain.used_by}."
    return Remark(Level.WARNING, summary, details)


def _remark_on(label: str, outcome: Outcome) -> Remark:
    if outcome.verdict is Verdict.AC:
        return Remark(Level.PASSED, f"{label}: {counted(len(outcome.results), 'case')}")
    if outcome.verdict is Verdict.CE:
        return Remark(Level.FAILED, f"{label}: does not compile", outcome.message)
    if not outcome.results:
        raise JudgeError(outcome.message)
    failure = outcome.failures[0]
    details = f"{failure.verdict:<3} {failure.case.name}: {failure.ruling.message}"
    return Remark(Level.of_failure(failure.verdict), label, details, failure.ruling.evidence)


def _compiler_warnings(programs: list[Program]) -> list[Remark]:
    # Compilers word a warning differently, so its line and its option identify it.
    distinct: dict[tuple[int, str], str] = {}
    for program in programs:
        for warning in diagnostics.warnings(program.warnings):
            if warning.column:
                distinct.setdefault((warning.line, warning.option), warning.text)
    if not distinct:
        return []
    summary = counted(len(distinct), "compiler warning")
    return [Remark(Level.WARNING, summary, "\n".join(distinct.values()))]


def _close_calls(outcomes: dict[str, Outcome]) -> list[Remark]:
    """Warn of the worst use of each limit if it is over half, in builds that keep the limits."""
    times, memories = [], []
    for label, outcome in outcomes.items():
        if outcome.program and (limits := outcome.program.limits).memory_mib:  # sanitizers lift it
            for result in (result for result in outcome.results if not result.failed):
                where = f"{result.case.name} ({label})"
                times.append((slowest_ms([result]) / 1000, limits.cpu_s, "s", where))
                memories.append((peak_mib([result]), limits.memory_mib, "MiB", where))
    return [
        Remark(Level.WARNING, f"{where} uses {used:.3g} of {limit:g} {unit}, over half")
        for used, limit, unit, where in [max(uses) for uses in (times, memories) if uses]
        if used > limit / 2
    ]


def _check_globals(program: Program, settings: Settings) -> list[Remark]:
    reserved_mib = static_bytes(program) / MIB
    if reserved_mib <= settings.memory_limit:
        return []
    summary = f"globals reserve {reserved_mib:,.0f} MiB, over the memory limit"
    return [Remark(Level.WARNING, f"{summary}; some judges count them even if untouched")]
