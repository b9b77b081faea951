"""Looking for an input on which the solution and the reference disagree."""

import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.formats.text import digest
from judge.grade.contestant import Contestant
from judge.hunt.examples import Failure, Maker, failure_on

Item = TypeVar("Item")

# These two bound the memory of a search that runs all night.
_BATCH = 10_000
MOST_COUNTED = 200_000


class Search(NamedTuple):
    tried: int  # seeds; the last is the one that failed, if any did
    distinct: int  # inputs, up to MOST_COUNTED
    failure: Failure | None


def until_time(items: Iterable[Item], deadline: float) -> Iterator[Item]:
    """The first item, and more for as long as there is time."""
    for item in items:
        yield item
        if time.monotonic() > deadline:
            return


def search(pool: Pool, contestant: Contestant, maker: Maker, first: int, seconds: float) -> Search:
    """Try seeds upwards."""
    deadline, tried, seen = time.monotonic() + seconds, 0, set[int]()

    def attempt(worker: Worker, seed: int) -> tuple[int, Failure | None]:
        pool.progress("inputs tried", seed - first, None)
        example = maker.example(worker, seed)
        return hash(digest(example.case.input, exact=True)), failure_on(worker, contestant, example)

    while True:
        seeds = until_time(range(first + tried, first + tried + _BATCH), deadline)
        found = pool.map(attempt, seeds, until=lambda product: product[1] is not None)
        tried += len(found)
        seen.update(mark for mark, _ in found[: max(MOST_COUNTED - len(seen), 0)])
        if (failure := found[-1][1]) or time.monotonic() > deadline:
            return Search(tried, len(seen), failure)
