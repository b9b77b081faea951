"""Giving the reference many cases, so that one that is too slow for some costs a single wait."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from judge.core.model import Case
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.core.wording import listed
from judge.tools.cases.oracle import RefusedError

Product = TypeVar("Product")

# Inputs up to this many times the size of one that it has managed go to all workers at once. A
# larger one is tried alone.
_TRUSTED_GROWTH = 2
_UNTRIED_NAMED = 15


class GaveUp(NamedTuple):
    """The reference exceeded a limit on one case, and so was not tried on those as large."""

    case: Case
    error: RefusedError
    untried: list[Case]

    @property
    def untried_note(self) -> str:
        names = listed([case.name for case in self.untried], _UNTRIED_NAMED)
        return f"not checked, being at least as large as {self.case.name}: {names}"


class Attempts(Generic[Product]):
    def __init__(self) -> None:
        self.products: dict[Case, Product] = {}
        self.gave_up: GaveUp | None = None


def smallest_first(
    pool: Pool, work: Callable[[Worker, Case], Product], cases: Iterable[Case], label: str
) -> Attempts[Product]:
    """Do the work on each case, until it raises for a limit that a helper has exceeded."""
    sizes = {case: case.size for case in cases}
    waiting = sorted(sizes, key=lambda case: sizes[case])
    attempts: Attempts[Product] = Attempts()

    def attempt(worker: Worker, case: Case) -> RefusedError | None:
        pool.progress(label, len(attempts.products), len(sizes))
        try:
            attempts.products[case] = work(worker, case)
        except RefusedError as error:
            if not error.is_over_limit:
                raise
            return error
        return None

    trusted_size = 0
    while waiting:
        batch = [case for case in waiting if sizes[case] <= trusted_size] or waiting[:1]
        errors = pool.map(attempt, batch, until=lambda error: error is not None)
        last, waiting = batch[len(errors) - 1], waiting[len(errors) :]
        if error := errors[-1]:
            for case in waiting:  # another worker may have managed it, but not on every run
                attempts.products.pop(case, None)
            attempts.gave_up = GaveUp(last, error, untried=waiting)
            break
        trusted_size = _TRUSTED_GROWTH * sizes[last]
    return attempts
