"""Looking for an input on which the solution and the reference disagree."""

import itertools
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from judge.engine.evaluate import Candidate
from judge.engine.helpers import Helper, HelperError
from judge.engine.launch import Launcher
from judge.engine.oracle import Example, Oracle, try_example
from judge.engine.pool import Pool
from judge.hunt.shrink import shrink
from judge.model import Result, Verdict

Item = TypeVar("Item")

SHRINK_SECONDS = 30
_HASTY_SECONDS = 0.1
_LEAST_PATIENCE_SECONDS = 1


class Failure(NamedTuple):
    example: Example
    result: Result


def until_time(items: Iterable[Item], seconds: float) -> Iterator[Item]:
    """The first item, and more for as long as there is time."""
    deadline = time.monotonic() + seconds
    for item in items:
        yield item
        if time.monotonic() > deadline:
            return


def search(
    pool: Pool, candidate: Candidate, oracle: Oracle, generator: Helper, seed: int, seconds: float
) -> tuple[int, Failure | None]:
    """Try seeds upwards. Return how many were tried; the last is the one that failed, if any."""

    def attempt(launcher: Launcher, seed: int) -> Failure | None:
        return failure_on(launcher, candidate, oracle.generate(launcher, generator, seed))

    found = pool.map(attempt, until_time(itertools.count(seed), seconds), "inputs tried", bool)
    return len(found), found[-1]


def failure_on(launcher: Launcher, candidate: Candidate, example: Example) -> Failure | None:
    result = try_example(launcher, candidate, example)
    return None if result.verdict is Verdict.AC else Failure(example, result)


class Shrinker:
    """Shrinks failures, and remembers what the reference said, which is the slow part."""

    def __init__(self, pool: Pool, oracle: Oracle) -> None:
        self._pool, self._oracle = pool, oracle
        self._solved: dict[bytes, Example | None] = {}

    def minimise(self, candidate: Candidate, failure: Failure, label: str) -> Failure:
        oracle = self._impatient_oracle(failure.example.given)
        if failure.result.verdict is Verdict.TLE and candidate.limits.cpu_s > _HASTY_SECONDS:
            # Each step would cost a whole time limit. A hang shows as well under a short one.
            limits = candidate.limits._replace(cpu_s=_HASTY_SECONDS, wall_s=3 * _HASTY_SECONDS)
            guess = self._shrunk(oracle, candidate._replace(limits=limits), failure, label)
            confirmed = failure_on(self._pool.launcher, candidate, guess.example)
            if confirmed and confirmed.result.verdict is Verdict.TLE:
                return confirmed
        return self._shrunk(oracle, candidate, failure, label)

    def _impatient_oracle(self, given: bytes) -> Oracle:
        """A reference may hang on an invalid input. A smaller valid one takes it no longer."""
        started = time.monotonic()
        self._oracle.solve(self._pool.launcher, given)
        seconds = max(_LEAST_PATIENCE_SECONDS, 3 * (time.monotonic() - started))
        reference = self._oracle.reference
        limits = reference.limits._replace(cpu_s=seconds, wall_s=seconds)
        return self._oracle._replace(reference=reference._replace(limits=limits))

    def _shrunk(self, oracle: Oracle, candidate: Candidate, best: Failure, label: str) -> Failure:
        verdict = best.result.verdict
        deadline = time.monotonic() + SHRINK_SECONDS

        def attempt(launcher: Launcher, given: bytes) -> Failure | None:
            example = self._solve(launcher, oracle, given)
            failure = failure_on(launcher, candidate, example) if example else None
            return failure if failure and failure.result.verdict is verdict else None

        def first_failing(inputs: Iterator[bytes]) -> int | None:
            nonlocal best
            self._pool.progress(f"{label}, at {len(best.example.given):,} bytes", 0, None)
            in_time = itertools.takewhile(lambda _: time.monotonic() < deadline, inputs)
            found = self._pool.map(attempt, in_time, until=bool)
            if not found or found[-1] is None:
                return None
            best = found[-1]
            return len(found) - 1

        shrink(best.example.given, first_failing)
        return best

    def _solve(self, launcher: Launcher, oracle: Oracle, given: bytes) -> Example | None:
        if given in self._solved:
            return self._solved[given]
        try:
            example = oracle.solve(launcher, given)
        except HelperError:
            example = None
        if len(given) + len(example.answer if example else b"") < 1 << 16:
            self._solved[given] = example
        return example
