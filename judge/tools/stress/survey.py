"""Finding the planted bugs that the cases miss, and inputs that would catch them."""

import os
import time
from enum import Enum, auto
from typing import NamedTuple

from judge.core.build.base import read_source
from judge.core.build.cpp.language import in_first_standard
from judge.core.build.profile import Profile, contest_profile
from judge.core.errors import JudgeError
from judge.core.files.digests import digest
from judge.core.grade.contestant import Contestant
from judge.core.grade.judging import Submission, build_contestant, judge
from judge.core.model import Case, Limits, Problem, Result, Verdict, peak_mib, slowest_ms
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.core.wording import hint
from judge.tools.cases.oracle import raise_on_judge_error
from judge.tools.stress.generator import CaseGenerator, Failure, GeneratedCase, build_case_generator
from judge.tools.stress.mutants import Mutant, find_mutants
from judge.tools.stress.shrinker import Shrinker

GENERATED_INPUTS = 400
GENERATING_SECONDS = 25

# Mutants are built for a quick compilation, and so need more than the real solution does.
_UNOPTIMISED_SLOWDOWN = 20
_UNOPTIMISED_MEMORY_GROWTH = 4

# A mutant that takes this much longer than the solution has run away, and counts as caught.
_RUNAWAY_FACTOR = 10
_RUNAWAY_FLOOR_S = 0.25

_SAME_SPEED_MS = 20  # closer times are noise, and must not reorder the cases


class Fate(Enum):
    CAUGHT = auto()
    MISSED = auto()  # by the cases, though a generated input exposes it
    UNEXPOSED = auto()


class Finding(NamedTuple):
    mutant: Mutant
    fate: Fate
    exposed_by: Case | None = None


class Survey(NamedTuple):
    code: str  # the solution's
    findings: list[Finding]
    inputs_searched: int

    def missing_cases(self) -> dict[Case, Mutant]:
        """Return each input that exposes a missed mutant, with the first that it exposes."""
        cases: dict[Case, Mutant] = {}
        for finding in self.findings:
            if finding.exposed_by:
                cases.setdefault(finding.exposed_by, finding.mutant)
        return cases


def survey_mutants(pool: Pool, problem: Problem) -> Survey:
    generator = build_case_generator(pool.worker, problem)
    code = os.fsdecode(read_source(problem.solution)).removeprefix("\ufeff")

    def build_original(one: Profile) -> tuple[Profile, Contestant]:
        return one, build_contestant(pool.worker, Submission(problem, problem.solution, one))

    # Each mutant is tried only in the standard that suits the solution.
    profile, original = in_first_standard(_quick_profile(problem), build_original)
    stored_results = _pass_stored_cases(pool, problem, original)
    generated = _pass_generated_cases(pool, problem, original, generator)

    # A mutant faces the stored cases, quickest first, and then the generated ones.
    stored_results.sort(key=lambda result: (result.time_ms or 0) // _SAME_SPEED_MS)
    baseline = stored_results + list(generated.values())
    all_cases = problem._replace(cases=tuple(result.case for result in baseline), groups=())
    profile = profile._replace(limits=_runaway_limits(problem, baseline))
    mutants = list(find_mutants(code))
    submissions = []
    for mutant in mutants:
        source = pool.worker.lasting_path("mutant.cpp")
        source.write_bytes(os.fsencode(mutant.planted_in(code)))
        submissions.append(Submission(all_cases, source, profile))

    by_case = {each.case: each for each in generated}
    findings: list[Finding] = []

    def small_case(mutant: Contestant, failure: Failure) -> Case:
        for case in dict.fromkeys(finding.exposed_by for finding in findings):
            if case and mutant.judge(pool.worker, case).failed:  # one often exposes several
                return case
        case = Shrinker(pool, generator, mutant, failure).run(try_more_seeds=False).case
        return failure.case if original.judge(pool.worker, case).failed else case

    for mutant, outcome in zip(mutants, judge(pool, submissions, fail_fast=True), strict=True):
        if outcome.verdict is Verdict.CE:
            continue
        if outcome.program is None:
            raise JudgeError(outcome.message)
        last = raise_on_judge_error(outcome.results[-1])
        if not last.failed:
            findings.append(Finding(mutant, Fate.UNEXPOSED))
        elif last.case not in by_case:
            findings.append(Finding(mutant, Fate.CAUGHT))
        else:
            survivor = original._replace(program=outcome.program)
            case = small_case(survivor, Failure(by_case[last.case], last))
            findings.append(Finding(mutant, Fate.MISSED, case))
    return Survey(code, findings, len(generated))


def _quick_profile(problem: Problem) -> Profile:
    """Build unoptimised, and with the standard headers compiled once."""
    lenient = problem.settings._replace(
        time_limit=_UNOPTIMISED_SLOWDOWN * problem.settings.time_limit,
        memory_limit=_UNOPTIMISED_MEMORY_GROWTH * problem.settings.memory_limit,
    )
    own_headers = ("-iquote", str(problem.solution.parent.absolute()))
    # The assertions make a mutant that reads out of range fail every time, not by chance.
    profile = contest_profile(lenient, "-O0", "-w", "-D_GLIBCXX_ASSERTIONS", *own_headers)
    return profile._replace(cached=False, precompiles=True)


def _pass_stored_cases(pool: Pool, problem: Problem, original: Contestant) -> list[Result]:
    """Return the solution's results, which must all be AC."""
    results = pool.map(original.judge, problem.cases, "judging the solution")
    for result in map(raise_on_judge_error, results):
        if result.failed:
            raise JudgeError(
                f"{problem.solution} fails {result.case.name} ({result.verdict}) before any bug is"
                f" planted; mend it first, with {hint('run', problem.name, '--sanitize')}"
            )
    return results


def _pass_generated_cases(
    pool: Pool, problem: Problem, original: Contestant, generator: CaseGenerator
) -> dict[GeneratedCase, Result]:
    """Generate distinct cases, smallest first, with the solution's results, which must be AC."""

    def generate_and_judge(worker: Worker, seed: int) -> tuple[GeneratedCase, Result]:
        generated = generator.generate(worker, seed).preserve(worker)
        result = raise_on_judge_error(original.judge(worker, generated.case))
        if result.failed:
            raise JudgeError(
                f"{problem.solution} itself fails a generated input ({result.verdict});"
                f" {hint('stress', problem.name, '--seed', str(seed))} shows it"
            )
        return generated, result

    seeds, deadline = range(1, GENERATED_INPUTS + 1), time.monotonic() + GENERATING_SECONDS
    made = pool.map(generate_and_judge, seeds, "generating", lambda _: time.monotonic() > deadline)
    results = dict(made)
    distinct = {digest(generated.case.input): generated for generated in results}
    smallest_first = sorted(distinct.values(), key=lambda generated: generated.case.size)
    return {generated: results[generated] for generated in smallest_first}


def _runaway_limits(problem: Problem, baseline: list[Result]) -> Limits:
    cpu_s = max(_RUNAWAY_FLOOR_S, _RUNAWAY_FACTOR * slowest_ms(baseline) / 1000)
    memory_mib = max(problem.settings.memory_limit, 2 * peak_mib(baseline))
    return Limits(cpu_s, 2 * cpu_s, memory_mib, problem.settings.output_limit)
