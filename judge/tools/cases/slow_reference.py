"""Giving the reference many cases, so that one that is too slow for some costs a single wait."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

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
    def notes(self) -> list[str]:
        names = listed([case.name for case in self.untried], _UNTRIED_NAMED)
        untried = f"not checked, being at least as large as {self.case.name}: {names}"
        return [f"{self.case.name} was not checked: {self.error}", *([untried] if names else [])]


def smallest_first(
    pool: Pool, work: Callable[[Worker, Case], Product], cases: Iterable[Case], label: str
) -> tuple[dict[Case, Product], GaveUp | None]:
    """Do the work on each case, until it raises for a limit that a helper has exceeded."""
    sizes = {case: case.size for case in cases}
    waiting = sorted(sizes, key=lambda case: sizes[case])
    products: dict[Case, Product] = {}

    def attempt(worker: Worker, case: Case) -> Product | RefusedError:
        pool.progress(label, len(products), len(sizes))
        try:
            return work(worker, case)
        except RefusedError as error:
            if not error.is_over_limit:
                raise
            return error

    trusted_size, gave_up = 0, None
    while waiting and not gave_up:
        batch = [case for case in waiting if sizes[case] <= trusted_size] or waiting[:1]
        for product in pool.each(attempt, batch, lambda made: isinstance(made, RefusedError)):
            case = waiting.pop(0)
            if isinstance(product, RefusedError):
                gave_up = GaveUp(case, product, untried=waiting)
            else:
                products[case], trusted_size = product, _TRUSTED_GROWTH * sizes[case]
    return products, gave_up
