"""Finding the planted bugs that the cases miss, and inputs that would catch them."""

import os
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from judge.disk.text import write_scratch
from judge.engine.build import contest_flags
from judge.engine.evaluate import Candidate, evaluate
from judge.engine.helpers import Helper
from judge.engine.launch import Launcher
from judge.engine.oracle import Example, Oracle, trusted, try_example
from judge.engine.pool import Pool
from judge.hunt.mutants import Mutant, find_mutants, leading_includes
from judge.hunt.stress import Shrinker, failure_on, until_time
from judge.model import Case, Command, CompileError, JudgeError, Limits, Problem, Result, Verdict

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
    exposed_by: Example | None = None


class Survey(NamedTuple):
    source: str
    findings: list[Finding]
    inputs_searched: int


def survey(pool: Pool, problem: Problem, oracle: Oracle, generator: Helper) -> Survey:
    source = os.fsdecode(problem.solution.read_bytes()).removeprefix("\ufeff")
    nursery = _Nursery(pool, problem, source, oracle.checker)
    results = pool.map(
        lambda launcher, case: trusted(evaluate(launcher, nursery.original, case)),
        problem.cases,
        "judging the solution",
    )
    for result in results:
        if result.verdict is not Verdict.AC:
            raise JudgeError(
                f"{problem.solution} fails {result.case.name} ({result.verdict}) before any bug is"
                " planted; mend it first, with the help of `judge run --sanitize`"
            )
    examples = _generate(pool, nursery.original, oracle, generator)
    limits = _runaway_limits(problem, results + [result for _, result in examples])
    quickest_first = [r.case for r in sorted(results, key=lambda r: (r.time_ms or 0) // 20)]

    survivors: dict[Mutant, Candidate] = {}

    def test(launcher: Launcher, mutant: Mutant) -> Finding | None:
        try:
            candidate = nursery.build(launcher, mutant)._replace(limits=limits)
        except CompileError:
            return None
        if not all(_passes(launcher, candidate, case) for case in quickest_first):
            candidate.binary.unlink()
            return Finding(mutant, Fate.CAUGHT)
        survivors[mutant] = candidate
        for example, _ in examples:
            if failure_on(launcher, candidate, example):
                return Finding(mutant, Fate.MISSED, exposed_by=example)
        return Finding(mutant, Fate.UNEXPOSED)

    findings = list(filter(None, pool.map(test, list(find_mutants(source)), "mutants")))
    findings = _shrink_exposures(pool, oracle, nursery.original, survivors, findings)
    return Survey(source, findings, len(examples))


class _Nursery:
    """Builds mutants quickly: unoptimised, and with the standard headers compiled once."""

    def __init__(self, pool: Pool, problem: Problem, source: str, checker: Helper | None) -> None:
        self._compiler, self._source, self._folder = pool.compiler, source, pool.launcher.scratch
        # The assertions make a mutant that reads out of range fail every time, not by chance.
        self._flags: Command = (
            *contest_flags(problem.settings.standard),
            *("-O0", "-w", "-D_GLIBCXX_ASSERTIONS"),
            *("-iquote", str(problem.solution.parent.absolute())),
        )
        pool.progress("compiling", 0, None)
        header = write_scratch(
            self._folder / "headers.hpp", [os.fsencode(leading_includes(source))]
        )
        with suppress(CompileError):
            self._compiler.compile(pool.launcher, header, self._flags, Path(f"{header}.gch"))
            self._flags += ("-include", str(header))

        binary = self._folder / "original"
        self._compiler.compile(pool.launcher, problem.solution, self._flags, binary)
        slow = problem.settings._replace(
            time_limit=_UNOPTIMISED_SLOWDOWN * problem.settings.time_limit,
            memory_limit=4 * problem.settings.memory_limit,
        )
        self.original = Candidate(problem, binary, slow.limits, checker)

    def build(self, launcher: Launcher, mutant: Mutant) -> Candidate:
        text = os.fsencode(mutant.planted_in(self._source))
        source = write_scratch(launcher.scratch / "mutant.cpp", [text])
        binary = self._folder / f"mutant-{os.urandom(8).hex()}"
        self._compiler.compile(launcher, source, self._flags, binary)
        return self.original._replace(binary=binary)


def _generate(
    pool: Pool, original: Candidate, oracle: Oracle, generator: Helper
) -> list[tuple[Example, Result]]:
    def make(launcher: Launcher, seed: int) -> tuple[Example, Result]:
        example = oracle.generate(launcher, generator, seed)
        result = try_example(launcher, original, example)
        if result.verdict is not Verdict.AC:
            problem = original.problem
            raise JudgeError(
                f"{problem.solution} itself fails a generated input ({result.verdict});"
                f" `judge stress {problem.name} --seed {seed}` shows it"
            )
        return example, result

    made = pool.map(make, until_time(range(1, POOL_INPUTS + 1), POOL_SECONDS), "generating inputs")
    return sorted(dict(made).items(), key=lambda pair: len(pair[0].given))


def _runaway_limits(problem: Problem, baseline: list[Result]) -> Limits:
    slowest_s = max(result.time_ms or 0 for result in baseline) / 1000
    peak_mib = max(result.memory_kib or 0 for result in baseline) / 1024
    cpu_s = max(_RUNAWAY_FLOOR_S, _RUNAWAY_FACTOR * slowest_s)
    memory_mib = max(problem.settings.memory_limit, 2 * peak_mib)
    return Limits(cpu_s, 2 * cpu_s, memory_mib, problem.settings.output_limit)


def _passes(launcher: Launcher, candidate: Candidate, case: Case) -> bool:
    return trusted(evaluate(launcher, candidate, case)).verdict is Verdict.AC


def _shrink_exposures(
    pool: Pool,
    oracle: Oracle,
    original: Candidate,
    survivors: dict[Mutant, Candidate],
    findings: list[Finding],
) -> list[Finding]:
    """One small input often exposes several mutants, so those already shrunk are tried first."""
    shrinker = Shrinker(pool, oracle)
    small: list[Example] = []

    def smallest(candidate: Candidate, example: Example) -> Example:
        for known in small:
            if failure_on(pool.launcher, candidate, known):
                return known
        if failure := failure_on(pool.launcher, candidate, example):
            shrunk = shrinker.minimise(candidate, failure, f"shrinking input {len(small) + 1}")
            if not failure_on(pool.launcher, original, shrunk.example):
                example = shrunk.example
        small.append(example)
        return example

    return [
        finding._replace(exposed_by=smallest(survivors[finding.mutant], finding.exposed_by))
        if finding.exposed_by
        else finding
        for finding in findings
    ]
