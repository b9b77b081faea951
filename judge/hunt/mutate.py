"""Finding the planted bugs that the cases miss, and inputs that would catch them."""

import os
import time
from enum import Enum, auto
from typing import NamedTuple

from judge.execute.build import Profile, contest_profile
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.formats.sources import read_source
from judge.formats.text import digest
from judge.grade.contestant import Contestant
from judge.grade.judging import Submission, enter, judge, trusted
from judge.hunt.examples import Example, Failure, Maker
from judge.hunt.mutants import Mutant, find_mutants
from judge.hunt.shrinker import Shrinker
from judge.hunt.stress import until_time
from judge.model import Case, JudgeError, Limits, Problem, Result, Verdict, peak_mib, slowest_ms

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


def survey(pool: Pool, problem: Problem, maker: Maker) -> Survey:
    source = os.fsdecode(read_source(problem.solution)).removeprefix("\ufeff")
    profile = _quick_profile(problem)
    original = enter(pool.worker, Submission(problem, problem.solution, profile))
    results = pool.map(original.judge, problem.cases, "judging the solution")
    if failed := next((result for result in map(trusted, results) if result.failed), None):
        raise JudgeError(
            f"{problem.solution} fails {failed.case.name} ({failed.verdict}) before any bug is"
            " planted; mend it first, with the help of `judge run --sanitize`"
        )
    made = _generate(pool, problem, original, maker)
    examples, generated = (
        {example.case: example for example, _ in made},
        [result for _, result in made],
    )
    profile = profile._replace(limits=_runaway_limits(problem, results + generated))

    # A mutant faces the stored cases, quickest first, and then the generated ones.
    quickest_first = sorted(results, key=lambda result: (result.time_ms or 0) // 20)
    cases = tuple(result.case for result in quickest_first + generated)
    gauntlet = problem._replace(cases=cases, settings=problem.settings._replace(groups=()))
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
                shrinker = Shrinker(pool, maker, survivor, Failure(examples[last.case], last))
                shrunk = shrinker.run(more_seeds=False).example.case
                small.append(
                    case := last.case if original.judge(pool.worker, shrunk).failed else shrunk
                )
            findings.append(Finding(mutant, Fate.MISSED, case))
    return Survey(source, findings, len(generated))


def _quick_profile(problem: Problem) -> Profile:
    """Unoptimised, and with the standard headers compiled once."""
    slow = problem.settings._replace(
        time_limit=_UNOPTIMISED_SLOWDOWN * problem.settings.time_limit,
        memory_limit=4 * problem.settings.memory_limit,
    )
    # The assertions make a mutant that reads out of range fail every time, not by chance.
    profile = contest_profile(
        slow, "-O0", "-w", "-D_GLIBCXX_ASSERTIONS", "-iquote", str(problem.folder.absolute())
    )
    return profile._replace(cached=False, precompiles="all")


def _generate(
    pool: Pool, problem: Problem, original: Contestant, maker: Maker
) -> list[tuple[Example, Result]]:
    """Distinct generated inputs, smallest first, each with the solution's result."""

    def make(worker: Worker, seed: int) -> tuple[Example, Result]:
        example = maker.example(worker, seed).kept(worker)
        if (result := trusted(original.judge(worker, example.case))).failed:
            raise JudgeError(
                f"{problem.solution} itself fails a generated input ({result.verdict});"
                f" `judge stress {problem.name} --seed {seed}` shows it"
            )
        return example, result

    seeds = until_time(range(1, POOL_INPUTS + 1), time.monotonic() + POOL_SECONDS)
    distinct = {
        digest(made[0].case.input): made for made in pool.map(make, seeds, "generating inputs")
    }
    return sorted(distinct.values(), key=lambda made: made[0].case.size)


def _runaway_limits(problem: Problem, baseline: list[Result]) -> Limits:
    cpu_s = max(_RUNAWAY_FLOOR_S, _RUNAWAY_FACTOR * slowest_ms(baseline) / 1000)
    memory_mib = max(problem.settings.memory_limit, 2 * peak_mib(baseline))
    return Limits(cpu_s, 2 * cpu_s, memory_mib, problem.settings.output_limit)
