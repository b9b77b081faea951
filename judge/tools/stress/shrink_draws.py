"""Making a generator's random draws fewer and smaller.

It yields smaller candidates, and a callback tests them. `draws.py` records and replays the draws.

A draw is one random choice, counted from 0 for the simplest result. A place is one call to `random`
in the generator's text; if that is inside a function, all callers of the function share the place.

    n = randint(1, 9)                              # 3, from the draws [2]
    numbers = [randint(10, 20) for _ in range(n)]  # [10, 17, 12], from the draws [0, 7, 2]

Here the first place draws a size, and the second is in a loop of three turns.
"""

from collections.abc import Callable, Iterable, Iterator
from math import isqrt
from typing import NamedTuple

from judge.tools.stress.shrink_text import spans

# What was drawn at each place in the generator, in the order in which the places were reached.
Draws = dict[str, list[int]]


class Proposal(NamedTuple):
    draws: Draws  # to replay
    seed_offset: int = 0  # added to the seed, which supplies any draws that those lack


# Takes proposals lazily. For the first that gives a smaller input that still fails, it returns the
# draws that the generator really made, which are empty if they could not be recorded.
TryProposals = Callable[[Iterator[Proposal]], Draws | None]

_SIZE_PLACES = 3  # the first few, where a generator usually draws its sizes
_FRESH_STARTS = 12
_SIMPLE_VALUES = 5  # 0 to 4, which are always tried first
_SEARCH_STEPS = 40
_SINGLE_DRAWS = 200  # at one place; past these, only whole stretches are lowered


def shrink(
    draws: Draws, try_proposals: TryProposals, has_time: Callable[[], bool] = lambda: True
) -> Draws:
    """Shrink until a whole round finds nothing. Each success gives a smaller input, so it ends."""
    shrinker = _DrawShrinker(draws, try_proposals, has_time)
    while has_time():
        before = shrinker.draws
        shrinker.run_round()
        if shrinker.draws is before:
            break
    return shrinker.draws


class _DrawShrinker:
    def __init__(
        self, draws: Draws, try_proposals: TryProposals, has_time: Callable[[], bool]
    ) -> None:
        self.draws = draws
        self._try_proposals = try_proposals
        self._has_time = has_time
        self._sizes_tried: set[tuple[str, int]] = set()

    def run_round(self) -> None:
        for propose in self._lower_sizes, _drop_turns, _zero_stretches:
            while self._adopt(propose(self.draws)):
                pass
        for place in list(self.draws):
            count = len(self.draws.get(place, ()))
            for index in range(min(count, _SINGLE_DRAWS)):
                self._lower_draw(place, index)

    def _adopt(self, proposals: Iterator[Proposal]) -> bool:
        found = self._try_proposals(proposals) if self._has_time() else None
        if found is None:
            return False
        self.draws = found or self.draws  # the input is smaller, even if no draws were recorded
        return True

    def _lower_sizes(self, draws: Draws) -> Iterator[Proposal]:
        """Propose smaller sizes. A small input often fails only with other content, so try that."""
        for place in _size_places(draws):
            [size] = draws[place]
            places = list(draws)
            earlier = {other: draws[other] for other in places[: places.index(place)]}
            fractions = [size >> shift for shift in (1, 2, 4, 8, 12)]
            for smaller in sorted({*range(_SIMPLE_VALUES), *fractions}):
                if smaller >= size or (place, smaller) in self._sizes_tried:
                    continue
                yield Proposal(draws | {place: [smaller]})
                for start in range(1, _FRESH_STARTS + 1):
                    seed_offset = _FRESH_STARTS * smaller + start  # other seeds for each size
                    yield Proposal(earlier | {place: [smaller]}, seed_offset)
                self._sizes_tried.add((place, smaller))

    def _lower_draw(self, place: str, index: int) -> None:
        """Try the simplest values for one draw, and then search for the least that fails."""

        def current() -> int:
            values = self.draws.get(place, [])
            return values[index] if index < len(values) else 0

        def adopt_any(new_values: Iterable[int]) -> bool:
            old = self.draws[place]
            changed = ([*old[:index], value, *old[index + 1 :]] for value in new_values)
            return self._adopt(Proposal(self.draws | {place: values}) for values in changed)

        if current() == 0 or adopt_any(range(min(current(), _SIMPLE_VALUES))):
            return
        # draws.py names the places of `random()` so. A lower fraction is no simpler.
        if place.startswith("fraction"):
            return
        passing = _SIMPLE_VALUES - 1
        for _ in range(_SEARCH_STEPS):
            failing = current()
            if failing - passing <= 2:
                break
            if failing > 4 * passing:  # then halve the number of digits, not the value
                middle = isqrt(passing * failing)
            else:
                middle = (passing + failing) // 2
            middle += (failing - middle) % 2  # in a range that spans zero, the parity is the sign
            if not adopt_any([middle]):
                passing = middle
        if current() > _SIMPLE_VALUES:
            adopt_any([current() - 1])


def _loops_after(draws: Draws, place: str) -> list[str]:
    """List the later places that were reached more than once."""
    places = list(draws)
    return [other for other in places[places.index(place) + 1 :] if len(draws[other]) > 1]


def _size_places(draws: Draws) -> list[str]:
    """List the places whose one draw may be how often a later loop turns."""
    first_places = list(draws)[:_SIZE_PLACES]
    return [
        place for place in first_places if len(draws[place]) == 1 and _loops_after(draws, place)
    ]


def _drop_turns(draws: Draws) -> Iterator[Proposal]:
    """Propose leaving out some turns of a loop, at every place in it, with its size lowered too."""
    for place in _size_places(draws):
        [size] = draws[place]
        loop_places = _loops_after(draws, place)
        turns = min(len(draws[other]) for other in loop_places)
        for start, end in spans(turns):
            if end - start > size:
                continue
            changed = {place: [size - (end - start)]}
            for other in loop_places:
                values = draws[other]
                per_turn = max(round(len(values) / turns), 1)
                changed[other] = values[: start * per_turn] + values[end * per_turn :]
            yield Proposal(draws | changed)


def _zero_stretches(draws: Draws) -> Iterator[Proposal]:
    for place, values in draws.items():
        if len(values) <= 1:
            continue
        for start, end in (0, len(values)), *spans(len(values), least=4):
            if any(values[start:end]):
                zeroed = values[:start] + [0] * (end - start) + values[end:]
                yield Proposal(draws | {place: zeroed})
