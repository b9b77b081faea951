"""Looking for an input on which the solution and the reference disagree."""

import time
from typing import NamedTuple

from judge.core.files.digests import digest
from judge.core.grade.contestant import Contestant
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.tools.stress.generator import CaseGenerator, Failure, try_case

# These two bound the memory of a search that runs all night.
_SEEDS_PER_BATCH = 10_000
_MOST_COUNTED = 200_000


class Search(NamedTuple):
    tried: int  # seeds; the last is the one that failed, if any did
    distinct: int  # inputs
    failure: Failure | None

    @property
    def stopped_counting(self) -> bool:
        """Whether there may have been more distinct inputs than were counted."""
        return self.distinct >= _MOST_COUNTED

    @property
    def mostly_repeats(self) -> bool:
        """Whether so few inputs differ that the generator may be ignoring its seed."""
        return self.distinct <= min(self.tried // 2, 100)


class _SeedResult(NamedTuple):
    input_hash: int
    failure: Failure | None


def search(
    pool: Pool, contestant: Contestant, generator: CaseGenerator, first_seed: int, seconds: float
) -> Search:
    """Try seeds upwards, until one fails or the time is up."""

    def try_seed(worker: Worker, seed: int) -> _SeedResult:
        pool.progress("inputs tried", seed - first_seed, None)
        generated = generator.generate(worker, seed)
        input_hash = hash(digest(generated.case.input))
        return _SeedResult(input_hash, try_case(worker, contestant, generated))

    def is_last(result: _SeedResult) -> bool:
        return result.failure is not None or time.monotonic() > deadline

    deadline = time.monotonic() + seconds
    tried = 0
    input_hashes: set[int] = set()
    while True:
        start = first_seed + tried
        results = pool.map(try_seed, range(start, start + _SEEDS_PER_BATCH), until=is_last)
        tried += len(results)
        room = _MOST_COUNTED - len(input_hashes)
        input_hashes.update(result.input_hash for result in results[:room])
        if is_last(results[-1]):
            return Search(tried, len(input_hashes), results[-1].failure)
