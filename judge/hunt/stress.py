"""Looking for an input on which the solution and the reference disagree."""

import itertools
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.grade.judging import Contestant, trusted
from judge.grade.oracle import HelperError, Oracle, kept
from judge.hunt.shrink import shrink
from judge.model import Case, Program, Result, Verdict

Item = TypeVar("Item")

SHRINK_SECONDS = 30
_HASTY_SECONDS = 0.1
_LEAST_PATIENCE_SECONDS = 1


def until_time(items: Iterable[Item], seconds: float) -> Iterator[Item]:
    """The first item, and more for as long as there is time."""
    deadline = time.monotonic() + seconds
    for item in items:
        yield item
        if time.monotonic() > deadline:
            return


def search(
    pool: Pool,
    contestant: Contestant,
    oracle: Oracle,
    generator: Program,
    seed: int,
    seconds: float,
) -> tuple[int, Result | None]:
    """Try seeds upwards. Return how many were tried; the last is the one that failed, if any."""

    def attempt(worker: Worker, seed: int) -> Result | None:
        return _failure(worker, contestant, oracle.generate(worker, generator, seed))

    found = pool.map(attempt, until_time(itertools.count(seed), seconds), "inputs tried", bool)
    return len(found), found[-1]


def minimise(pool: Pool, oracle: Oracle, contestant: Contestant, failure: Result) -> Result:
    oracle = _impatient(pool.worker, oracle, failure.case)
    if failure.verdict is Verdict.TLE and contestant.program.limits.cpu_s > _HASTY_SECONDS:
        # Each step would cost a whole time limit. A hang shows as well under a short one.
        hasty = contestant.program.within(_HASTY_SECONDS, 3 * _HASTY_SECONDS)
        guess = _shrunk(pool, oracle, contestant._replace(program=hasty), failure)
        if (confirmed := contestant.judge(pool.worker, guess.case)).verdict is Verdict.TLE:
            return confirmed
    return _shrunk(pool, oracle, contestant, failure)


def _failure(worker: Worker, contestant: Contestant, case: Case) -> Result | None:
    result = trusted(contestant.judge(worker, case))
    return result._replace(case=kept(worker, case)) if result.failed else None


def _impatient(worker: Worker, oracle: Oracle, case: Case) -> Oracle:
    """A reference may hang on an invalid input. A smaller valid one takes it no longer."""
    started = time.monotonic()
    oracle.solve(worker, case.input)
    seconds = max(_LEAST_PATIENCE_SECONDS, 3 * (time.monotonic() - started))
    return oracle._replace(reference=oracle.reference.within(seconds, seconds))


def _shrunk(pool: Pool, oracle: Oracle, contestant: Contestant, best: Result) -> Result:
    deadline = time.monotonic() + SHRINK_SECONDS

    def attempt(worker: Worker, given: bytes) -> Result | None:
        try:
            failure = _failure(worker, contestant, oracle.solve(worker, worker.write([given])))
        except HelperError:
            return None
        return failure if failure and failure.verdict is best.verdict else None

    def first_failing(inputs: Iterator[bytes]) -> int | None:
        nonlocal best
        pool.progress(f"shrinking, at {best.case.size:,} bytes", 0, None)
        in_time = itertools.takewhile(lambda _: time.monotonic() < deadline, inputs)
        found = pool.map(attempt, in_time, until=bool)
        if not found or found[-1] is None:
            return None
        best = found[-1]
        return len(found) - 1

    shrink(best.case.input.read_bytes(), first_failing)
    return best
