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


def search(
    pool: Pool, contestant: Contestant, generator: CaseGenerator, first_seed: int, seconds: float
) -> Search:
    """Try seeds upwards, until one fails or the time is up."""

    def try_seed(worker: Worker, seed: int) -> Failure | None:
        pool.progress("inputs tried", seed - first_seed, None)
        generated = generator.generate(worker, seed)
        input_hashes[seed] = hash(digest(generated.case.input))
        return try_case(worker, contestant, generated)

    def is_last(failure: Failure | None) -> bool:
        return failure is not None or time.monotonic() > deadline

    deadline, end = time.monotonic() + seconds, first_seed
    distinct: set[int] = set()
    while True:
        input_hashes: dict[int, int] = {}
        failures = pool.map(try_seed, range(end, end + _SEEDS_PER_BATCH), until=is_last)
        start, end = end, end + len(failures)
        if len(distinct) < _MOST_COUNTED:
            distinct.update(input_hashes[seed] for seed in range(start, end))
        if is_last(failures[-1]):
            return Search(end - first_seed, len(distinct), failures[-1])
