"""Making a generator's random draws fewer and smaller. It proposes, and is told what came of it."""

from collections.abc import Callable, Iterator
from functools import partial

from judge.hunt.shrink_text import spans

# What was drawn at each place in the generator, in the order in which the places were reached.
Draws = dict[str, list[int]]

# Draws to replay, and a number to add to the seed, which supplies any draws that they lack.
Proposal = tuple[Draws, int]

# Takes proposals lazily. For the first that gives a smaller input that still fails, it returns the
# draws that the generator really made.
FirstSmaller = Callable[[Iterator[Proposal]], Draws | None]

_SIZES = 3  # the first few places, where a generator usually draws its sizes
_FRESH_STARTS = 6
_SINGLE_DRAWS = 200  # at one place; past these, only whole stretches are lowered


def shrink(
    draws: Draws, first_smaller: FirstSmaller, in_time: Callable[[], bool] = lambda: True
) -> Draws:
    """Each success gives a smaller input, so this ends."""

    def exhaust(propose: Callable[[Draws], Iterator[Proposal]]) -> None:
        nonlocal draws
        while in_time() and (found := first_smaller(propose(draws))) is not None:
            draws = found

    while in_time():
        before = draws
        for propose in _lower_sizes, _drop_stretches, _zero_stretches:
            exhaust(propose)
        for place in list(draws):
            for index in range(min(len(draws.get(place, ())), _SINGLE_DRAWS)):
                exhaust(partial(_lower_one, place, index))
        if draws is before:
            break
    return draws


def _smaller(value: int) -> list[int]:
    near = (value - max(value >> shift, 1) for shift in range(1, 15 if value < 10**4 else 7))
    return sorted(
        x
        for x in {0, 1, 2, 3, 4, value >> 16, value >> 8, value >> 3, value - 2, *near}
        if 0 <= x < value
    )


def _lower_one(place: str, index: int, draws: Draws) -> Iterator[Proposal]:
    values = draws.get(place, [])
    for smaller in _smaller(values[index]) if index < len(values) else ():
        yield draws | {place: [*values[:index], smaller, *values[index + 1 :]]}, 0


def _lower_sizes(draws: Draws) -> Iterator[Proposal]:
    """A small input often fails only with other content, so that is also drawn afresh."""
    places = list(draws)[:_SIZES]
    for count, place in enumerate(places):
        if len(draws[place]) > 1:
            continue
        earlier = {other: draws[other] for other in places[:count]}
        for smaller in _smaller(draws[place][0])[:12]:
            yield draws | {place: [smaller]}, 0
            for fresh in range(1, _FRESH_STARTS + 1):
                yield earlier | {place: [smaller]}, fresh + _FRESH_STARTS * smaller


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
