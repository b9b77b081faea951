"""Making a failing input small, while only ever trying inputs that something vouches for."""

import itertools
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.formats.text import CHUNK, Text, digest
from judge.grade.contestant import Contestant
from judge.hunt import shrink_draws, shrink_text
from judge.hunt.examples import Example, Failure, Maker, failure_on
from judge.model import MIB, Case, JudgeError, Program, Verdict

Item = TypeVar("Item")

SHRINK_SECONDS = 30
MORE_SEEDS, MORE_SEEDS_SECONDS = 2000, 3
_MOST_TEXT_BYTES = 8 * MIB
_HASTY_SECONDS = 0.1
_LEAST_PATIENCE_SECONDS = 1


class Shrinker:
    """`best` is the smallest failure so far, also after an interruption."""

    def __init__(self, pool: Pool, maker: Maker, contestant: Contestant, failure: Failure) -> None:
        self.best = failure
        self._first = failure
        self._pool, self._maker, self._contestant = pool, maker, contestant
        self._deadline = time.monotonic() + SHRINK_SECONDS
        self._passed: set[bytes] = set()

    def run(self, more_seeds: bool = True) -> Failure:
        self._grow_impatient()
        program, contestant = self._contestant.program, self._contestant
        if self.best.result.verdict is Verdict.TLE and program.limits.cpu_s > _HASTY_SECONDS:
            # Each step would cost a whole time limit. A hang shows as well under a short one.
            hasty = contestant._replace(program=program.within(_HASTY_SECONDS, 3 * _HASTY_SECONDS))
            guesser = Shrinker(self._pool, self._maker, hasty, self.best)
            guesser._deadline -= SHRINK_SECONDS / 2
            try:
                guesser._shrink(more_seeds)
            except KeyboardInterrupt:
                self.best = guesser.best  # its message names the short limit
                raise
            confirmed = contestant.judge(self._pool.worker, guesser.best.example.case)
            if confirmed.verdict is Verdict.TLE:
                self.best = guesser.best._replace(result=confirmed._replace(output=None))
                return self.best
        self._shrink(more_seeds)
        return self.best

    def _shrink(self, more_seeds: bool) -> None:
        if draws := self.best.example.draws():
            shrink_draws.shrink(draws, self._first_smaller_draws, self._in_time)
        elif more_seeds:
            self._try_more_seeds()
        if self._maker.oracle.validates and self.best.example.case.size <= _MOST_TEXT_BYTES:
            shrink_text.shrink(
                self.best.example.case.input.read_bytes(), self._first_failing_text, self._in_time
            )

    def _in_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _grow_impatient(self) -> None:
        """A helper may hang on an odd input. A smaller one should take it no longer."""
        maker, started = self._maker, time.monotonic()
        with suppress(JudgeError):
            self._pool.worker.perform(maker.example, self.best.example.seed)
        seconds = max(_LEAST_PATIENCE_SECONDS, 3 * (time.monotonic() - started))

        def brief(helper: Program) -> Program:
            return helper.within(seconds, seconds)

        _, reference, validators = maker.oracle
        oracle = maker.oracle._replace(
            reference=reference and brief(reference), validators=tuple(map(brief, validators))
        )
        self._maker = maker._replace(oracle=oracle, generator=brief(maker.generator))

    def _first_smaller_draws(
        self, proposals: Iterator[shrink_draws.Proposal]
    ) -> shrink_draws.Draws | None:
        seed = self.best.example.seed
        found = self._improve(lambda worker, p: self._smaller(worker, seed + p[1], p[0]), proposals)
        return self.best.example.draws() if found else None

    def _try_more_seeds(self) -> None:
        last, stop = self.best.example.seed + MORE_SEEDS, time.monotonic() + MORE_SEEDS_SECONDS
        while self._improve(
            self._smaller,
            itertools.takewhile(
                lambda _: time.monotonic() < stop, range(self.best.example.seed + 1, last)
            ),
        ):
            pass

    def _first_failing_text(self, texts: Iterator[bytes]) -> bytes | None:
        seed, name = self.best.example.seed, self._maker.name
        found = self._improve(
            lambda worker, text: Example(Case(name, worker.write([text])), seed), texts
        )
        return self.best.example.case.input.read_bytes() if found else None

    def _smaller(
        self, worker: Worker, seed: int, replay: shrink_draws.Draws | None = None
    ) -> Example | None:
        example = self._maker.generate(worker, seed, replay)
        return example if _order(example) < _order(self.best.example) else None

    def _improve(
        self, make: Callable[[Worker, Item], Example | None], proposals: Iterable[Item]
    ) -> bool:
        """Adopt the first proposal whose input fails in the same way."""

        def attempt(worker: Worker, proposal: Item) -> Failure | None:
            try:
                example = make(worker, proposal)
                if example is None or (mark := digest(example.case.input, True)) in self._passed:
                    return None
                failure = failure_on(
                    worker, self._contestant, self._maker.complete(worker, example)
                )
            except JudgeError:  # a helper's trouble with this input is no reason to lose the last
                return None
            if failure and failure.result.verdict is self.best.result.verdict:
                return failure
            if failure:
                _discard(failure)
            self._passed.add(mark)
            return None

        self._pool.progress(f"shrinking, at {self.best.example.case.size:,} bytes", 0, None)
        found = self._pool.map(
            attempt, itertools.takewhile(lambda _: self._in_time(), proposals), until=bool
        )
        if not found or found[-1] is None:
            return False
        old, self.best = self.best, found[-1]
        if old is not self._first:
            _discard(old)
        return True


def _order(example: Example) -> tuple[int, bytes]:
    text = Text(example.case.input)
    return text.size, text.read(0, CHUNK)


def _discard(failure: Failure) -> None:
    shutil.rmtree(failure.example.case.input.parent, ignore_errors=True)
