"""Making a generator's random draws fewer and smaller. It proposes, and is told what came of it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import isqrt

from judge.hunt.shrink_text import spans

# What was drawn at each place in the generator, in the order in which the places were reached.
Draws = dict[str, list[int]]

# Draws to replay, and a number to add to the seed, which supplies any draws that they lack.
Proposal = tuple[Draws, int]

# Takes proposals lazily. For the first that gives a smaller input that still fails, it returns the
# draws that the generator really made.
FirstSmaller = Callable[[Iterator[Proposal]], Draws | None]

_SIZES = 3  # the first few places, where a generator usually draws its sizes
_FRESH_STARTS = 12
_SIMPLEST = 5
_SEARCH_STEPS = 40
_SINGLE_DRAWS = 200  # at one place; past these, only whole stretches are lowered


def shrink(
    draws: Draws, first_smaller: FirstSmaller, in_time: Callable[[], bool] = lambda: True
) -> Draws:
    """Each success gives a smaller input, so this ends."""

    def adopt(proposals: Iterator[Proposal]) -> bool:
        nonlocal draws
        found = first_smaller(proposals) if in_time() else None
        draws = found or draws
        return found is not None

    def lower(place: str, index: int) -> None:
        """The simplest values, and then a search for the least that fails."""

        def adopt_any(values: Iterable[int]) -> bool:
            old = draws[place]
            changed = ([*old[:index], value, *old[index + 1 :]] for value in values)
            return adopt((draws | {place: new}, 0) for new in changed)

        def current() -> int:
            return draws[place][index] if index < len(draws.get(place, ())) else 0

        if not current() or adopt_any(range(min(current(), _SIMPLEST))):
            return
        if place.startswith("fraction"):  # a lower one is no simpler
            return
        low = _SIMPLEST - 1
        for _ in range(_SEARCH_STEPS):
            if (high := current()) - low <= 2:
                break
            middle = isqrt(low * high) if high > 4 * low else (low + high) // 2
            middle += (high - middle) % 2  # in a range that spans zero, the parity is the sign
            low = low if adopt_any([middle]) else middle
        if current() > _SIMPLEST:
            adopt_any([current() - 1])

    fresh_starts: set[tuple[str, int]] = set()
    while in_time():
        before = draws
        for propose in partial(_lower_sizes, fresh_starts), _drop_stretches, _zero_stretches:
            while adopt(propose(draws)):
                pass
        for place in list(draws):
            for index in range(min(len(draws.get(place, ())), _SINGLE_DRAWS)):
                lower(place, index)
        if draws is before:
            break
    return draws


def _lower_sizes(tried: set[tuple[str, int]], draws: Draws) -> Iterator[Proposal]:
    """A small input often fails only with other content, so that is also drawn afresh."""
    places = list(draws)
    for count, place in enumerate(places[:_SIZES]):
        if len(draws[place]) > 1 or all(len(draws[other]) == 1 for other in places[count + 1 :]):
            continue
        earlier, size = {other: draws[other] for other in places[:count]}, draws[place][0]
        for smaller in sorted({*range(_SIMPLEST), *(size >> shift for shift in (1, 2, 4, 8, 12))}):
            if smaller < size and (place, smaller) not in tried:
                yield draws | {place: [smaller]}, 0
                for fresh in range(1, _FRESH_STARTS + 1):
                    yield earlier | {place: [smaller]}, fresh + _FRESH_STARTS * smaller
                tried.add((place, smaller))


def _drop_stretches(draws: Draws) -> Iterator[Proposal]:
    """Leave out some turns of a loop, at every place in it, and lower its count to match."""
    places = list(draws)
    for count, place in enumerate(places[:_SIZES]):
        size, inner = (
            draws[place][0],
            [other for other in places[count + 1 :] if len(draws[other]) > 1],
        )
        turns = min((len(draws[other]) for other in inner), default=0)
        for start, end in spans(turns) if len(draws[place]) == 1 else ():
            if end - start <= size:
                shorter = {}
                for other in inner:
                    each = max(round(len(draws[other]) / turns), 1)  # draws in one turn
                    shorter[other] = draws[other][: start * each] + draws[other][end * each :]
                yield draws | shorter | {place: [size - (end - start)]}, 0


def _zero_stretches(draws: Draws) -> Iterator[Proposal]:
    for place, values in draws.items():
        for start, end in (
            [(0, len(values)), *spans(len(values), least=4)] if len(values) > 1 else ()
        ):
            if any(values[start:end]):
                yield draws | {place: values[:start] + [0] * (end - start) + values[end:]}, 0
