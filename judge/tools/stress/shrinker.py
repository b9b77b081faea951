"""Making a failing input small, while only ever trying inputs that are known to be valid.

Such an input is one that the generator has printed, or that the oracle accepts: by its validators,
or by a reference that validates. `shrink_draws.py` and `shrink_text.py` say what to try; this
module runs the programs.
"""

import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

from judge.core.errors import JudgeError
from judge.core.files.digests import digest
from judge.core.files.text import CHUNK, read_start
from judge.core.grade import excerpt
from judge.core.grade.contestant import Contestant
from judge.core.model import MIB, Case, Excerpt, Verdict
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.tools.stress import shrink_draws, shrink_text
from judge.tools.stress.generator import (
    CaseGenerator,
    Failure,
    GeneratedCase,
    try_case,
    with_time_limits,
)

Proposal = TypeVar("Proposal")

SHRINK_SECONDS = 30
MORE_SEEDS = 2000
MORE_SEEDS_SECONDS = 3
_MOST_TEXT_BYTES = 8 * MIB
_SHORT_LIMIT_S = 0.1
_LEAST_HELPER_TIMEOUT_S = 1
_SHRUNK_LINES, _SHRUNK_WIDTH = 42, 400


class Shrinker:
    """Shrinks one failure. `best` is the smallest so far, also after an interruption."""

    def __init__(
        self, pool: Pool, generator: CaseGenerator, contestant: Contestant, failure: Failure
    ) -> None:
        self.best = failure
        self._original = failure
        self._pool = pool
        self._generator = generator
        self._contestant = contestant
        self._deadline = time.monotonic() + SHRINK_SECONDS
        self._useless_inputs: set[str] = set()  # digests of those that got another verdict

    def run(self, try_more_seeds: bool = True) -> Failure:
        """Shrink the generator's draws and then the text, as far as each can be done.

        Where there are no draws to replay, `try_more_seeds` looks for a smaller failure among the
        next seeds. In every phase, a success goes through `_adopt_first_failing` into `best`.
        """
        self._shorten_helper_timeouts()
        has_long_limit = self._contestant.program.limits.cpu_s > _SHORT_LIMIT_S
        is_slow_to_fail = self.best.result.verdict is Verdict.TLE and has_long_limit
        if not (is_slow_to_fail and self._shrink_under_short_limit(try_more_seeds)):
            self._shrink(try_more_seeds)
        return self.best

    def _shorten_helper_timeouts(self) -> None:
        """Time the making of the failing case, and allow each smaller case three times that.

        Otherwise a generator, validator or reference that hangs on one would use up all the time.
        """
        worker = self._pool.worker
        started = time.monotonic()
        with suppress(JudgeError), worker.scratch_scope():
            self._generator.generate(worker, self.best.generated.seed)
        seconds = max(_LEAST_HELPER_TIMEOUT_S, 3 * (time.monotonic() - started))
        self._generator = self._generator.with_time_limit(seconds)

    def _shrink_under_short_limit(self, try_more_seeds: bool) -> bool:
        """Shrink a TLE without waiting out the whole limit at each step.

        An endless loop fails under any limit, but a solution that is only slow may not. So this
        returns whether the input that it finds is TLE under the real limit too.
        """
        program = with_time_limits(self._contestant.program, _SHORT_LIMIT_S, 3 * _SHORT_LIMIT_S)
        hurried = self._contestant._replace(program=program)
        quick = Shrinker(self._pool, self._generator, hurried, self.best)
        quick._deadline -= SHRINK_SECONDS / 2  # to leave time for the slow way
        quick._shrink(try_more_seeds)
        result = self._contestant.judge(self._pool.worker, quick.best.case)
        if result.verdict is not Verdict.TLE:
            return False
        self.best = quick.best._replace(result=result.without_output())
        return True

    def _shrink(self, try_more_seeds: bool) -> None:
        if draws := self.best.generated.read_draws():
            shrink_draws.shrink(draws, self._try_draws, self._has_time)
        elif try_more_seeds:
            self._try_more_seeds()
        if self._generator.oracle.can_validate and self.best.case.size <= _MOST_TEXT_BYTES:
            shrink_text.shrink(self.best.case.input.read_bytes(), self._try_texts, self._has_time)

    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _try_draws(self, proposals: Iterator[shrink_draws.Proposal]) -> shrink_draws.Draws | None:
        seed = self.best.generated.seed

        def replay(worker: Worker, proposal: shrink_draws.Proposal) -> GeneratedCase | None:
            return self._generate_if_smaller(worker, seed + proposal.seed_offset, proposal.draws)

        has_shrunk = self._adopt_first_failing(replay, proposals)
        return self.best.generated.read_draws() if has_shrunk else None

    def _try_more_seeds(self) -> None:
        last_seed = self.best.generated.seed + MORE_SEEDS
        deadline = time.monotonic() + MORE_SEEDS_SECONDS
        while True:
            seeds = range(self.best.generated.seed + 1, last_seed)
            in_time = takewhile(lambda _: time.monotonic() < deadline, seeds)
            if not self._adopt_first_failing(self._generate_if_smaller, in_time):
                return

    def _try_texts(self, texts: Iterator[bytes]) -> bytes | None:
        seed, name = self.best.generated.seed, self._generator.case_name

        def write(worker: Worker, text: bytes) -> GeneratedCase:
            return GeneratedCase(Case(name, worker.scratch_file([text])), seed)

        has_shrunk = self._adopt_first_failing(write, texts)
        return self.best.case.input.read_bytes() if has_shrunk else None

    def _generate_if_smaller(
        self, worker: Worker, seed: int, replay: shrink_draws.Draws | None = None
    ) -> GeneratedCase | None:
        generated = self._generator.generate_input(worker, seed, replay)
        is_smaller = _size_then_text(generated.case) < _size_then_text(self.best.case)
        return generated if is_smaller else None

    def _adopt_first_failing(
        self,
        make_input: Callable[[Worker, Proposal], GeneratedCase | None],
        proposals: Iterable[Proposal],
    ) -> bool:
        """Make `best` the first proposal whose input gets the same verdict; say if one did."""

        def try_proposal(worker: Worker, proposal: Proposal) -> Failure | None:
            # Usually the oracle has rejected the input. Any other error also only skips it, so
            # that the failure that was found is not lost.
            with suppress(JudgeError):
                if generated := make_input(worker, proposal):
                    return self._fails_alike(worker, generated)
            return None

        self._pool.progress(f"shrinking, at {self.best.case.size:,} bytes", 0, None)
        in_time = takewhile(lambda _: self._has_time(), proposals)
        failures = self._pool.map(try_proposal, in_time, until=lambda failure: failure is not None)
        if not failures or failures[-1] is None:
            return False
        previous, self.best = self.best, failures[-1]
        if previous is not self._original:
            _delete_files(previous)
        return True

    def _fails_alike(self, worker: Worker, generated: GeneratedCase) -> Failure | None:
        input_digest = digest(generated.case.input)
        if input_digest in self._useless_inputs:
            return None
        failure = try_case(worker, self._contestant, self._generator.add_answer(worker, generated))
        if failure and failure.result.verdict is self.best.result.verdict:
            return failure
        if failure:
            _delete_files(failure)
        self._useless_inputs.add(input_digest)
        return None


def shrunk_input(path: Path) -> Excerpt:
    """Show a whole screen of an input, since every line of a shrunk one matters."""
    return excerpt.opening(path, _SHRUNK_LINES, _SHRUNK_WIDTH)


def _size_then_text(case: Case) -> tuple[int, bytes]:
    """Order inputs by size, and those of one size so that lower numbers come first."""
    return case.size, read_start(case.input, CHUNK)


def _delete_files(failure: Failure) -> None:
    shutil.rmtree(failure.case.input.parent, ignore_errors=True)  # a preserved case's own folder
