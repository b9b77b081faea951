"""Finding the planted bugs that the cases miss, and inputs that would catch them."""

import os
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from judge.execute.build import Profile, compile_to, contest_profile
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.formats.text import digest
from judge.grade.judging import Contestant, Submission, enter, judge, trusted
from judge.grade.oracle import Oracle, kept
from judge.hunt.mutants import Mutant, find_mutants, leading_includes
from judge.hunt.stress import minimise, until_time
from judge.model import (
    Case,
    CompileError,
    JudgeError,
    Limits,
    Problem,
    Program,
    Result,
    Verdict,
    peak_mib,
    slowest_ms,
)

POOL_INPUTS = 400
POOL_SECONDS = 25

# Mutants are built for a quick compilation, and so run slower than the real solution.
_UNOPTIMISED_SLOWDOWN = 20
_RUNAWAY_FACTOR = 10
_RUNAWAY_FLOOR_S = 0.25


class Fate(Enum):
    CAUGHT = auto()
    MISSED = auto()  # by the cases, though an input exposes it
    UNEXPOSED = auto()


class Finding(NamedTuple):
    mutant: Mutant
    fate: Fate
    exposed_by: Case | None = None


class Survey(NamedTuple):
    source: str
    findings: list[Finding]
    inputs_searched: int


def survey(pool: Pool, problem: Problem, oracle: Oracle, generator: Program) -> Survey:
    source = os.fsdecode(problem.solution.read_bytes()).removeprefix("\ufeff")
    profile = _quick_profile(pool.worker, problem, source)
    original = enter(pool.worker, Submission(problem, problem.solution, profile))
    results = pool.map(original.judge, problem.cases, "judging the solution")
    if failed := next((result for result in map(trusted, results) if result.failed), None):
        raise JudgeError(
            f"{problem.solution} fails {failed.case.name} ({failed.verdict}) before any bug is"
            " planted; mend it first, with the help of `judge run --sanitize`"
        )
    generated = _generate(pool, problem, original, oracle, generator)
    profile = profile._replace(limits=_runaway_limits(problem, results + generated))

    # A mutant faces the stored cases, quickest first, and then the generated ones.
    quickest_first = sorted(results, key=lambda result: (result.time_ms or 0) // 20)
    gauntlet = problem._replace(cases=tuple(result.case for result in quickest_first + generated))
    mutants, submissions = list(find_mutants(source)), []
    for mutant in mutants:
        planted = pool.worker.lasting_path("mutant.cpp")
        planted.write_bytes(os.fsencode(mutant.planted_in(source)))
        submissions.append(Submission(gauntlet, planted, profile))

    findings, small = [], list[Case]()
    for mutant, outcome in zip(mutants, judge(pool, submissions, fail_fast=True), strict=True):
        if outcome.verdict is Verdict.CE:
            continue
        if outcome.program is None:
            raise JudgeError(outcome.message)
        if not (last := trusted(outcome.results[-1])).failed:
            findings.append(Finding(mutant, Fate.UNEXPOSED))
        elif len(outcome.results) <= len(problem.cases):
            findings.append(Finding(mutant, Fate.CAUGHT))
        else:
            survivor = original._replace(program=outcome.program)
            # One small input often exposes several mutants.
            known = (case for case in small if survivor.judge(pool.worker, case).failed)
            if (case := next(known, None)) is None:
                shrunk = minimise(pool, oracle, survivor, last).case
                small.append(
                    case := last.case if original.judge(pool.worker, shrunk).failed else shrunk
                )
            findings.append(Finding(mutant, Fate.MISSED, case))
    return Survey(source, findings, len(generated))


def _quick_profile(worker: Worker, problem: Problem, source: str) -> Profile:
    """Unoptimised, and with the standard headers compiled once."""
    slow = problem.settings._replace(
        time_limit=_UNOPTIMISED_SLOWDOWN * problem.settings.time_limit,
        memory_limit=4 * problem.settings.memory_limit,
    )
    # The assertions make a mutant that reads out of range fail every time, not by chance.
    flags = ("-O0", "-w", "-D_GLIBCXX_ASSERTIONS", "-iquote", str(problem.folder.absolute()))
    profile = contest_profile(slow, *flags)._replace(cached=False)
    header = worker.lasting_path("headers.hpp")
    header.write_bytes(os.fsencode(leading_includes(source)))
    with suppress(CompileError):
        compile_to(worker, worker.compiler, header, profile.flags, Path(f"{header}.gch"))
        return profile._replace(flags=(*profile.flags, "-include", str(header)))
    return profile


def _generate(
    pool: Pool, problem: Problem, original: Contestant, oracle: Oracle, generator: Program
) -> list[Result]:
    """The solution's results on distinct generated inputs, smallest first."""

    def make(worker: Worker, seed: int) -> Result:
        case = kept(worker, oracle.generate(worker, generator, seed))
        if (result := trusted(original.judge(worker, case))).failed:
            raise JudgeError(
                f"{problem.solution} itself fails a generated input ({result.verdict});"
                f" `judge stress {problem.name} --seed {seed}` shows it"
            )
        return result

    made = pool.map(make, until_time(range(1, POOL_INPUTS + 1), POOL_SECONDS), "generating inputs")
    distinct = {digest(result.case.input): result for result in made}
    return sorted(distinct.values(), key=lambda result: result.case.size)


def _runaway_limits(problem: Problem, baseline: list[Result]) -> Limits:
    cpu_s = max(_RUNAWAY_FLOOR_S, _RUNAWAY_FACTOR * slowest_ms(baseline) / 1000)
    memory_mib = max(problem.settings.memory_limit, 2 * peak_mib(baseline))
    return Limits(cpu_s, 2 * cpu_s, memory_mib, problem.settings.output_limit)
