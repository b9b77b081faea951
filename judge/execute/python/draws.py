"""Records what a generator draws from `random`, and replays draws that have been changed.

host.py runs this in the generator's process. Each place in the generator has a list of its own, so
a loop that runs fewer times does not shift the draws of the next. A replayed draw is always in the
range that was asked for, and so the generator could have made the same input by itself.
"""

import atexit
import marshal
import random
import sys
from collections.abc import Callable

REPLAY: str  # both are set by host.py
RECORD: str

MOST_DRAWS = 1_000_000
FLOAT_STEPS = 2**53

to_replay: dict[str, list[int]] = {}
recorded: dict[str, list[int]] = {}
places: dict[tuple[int, int], str] = {}
count = 0

true_bits, true_random = random.Random.getrandbits, random.Random.random
true_randrange = random.Random.randrange


def drawn(value: int, bound: int, zero_at: int = 0) -> int:
    """The draw to use in place of a true one, which is from 0 up to the bound.

    Where the generator will add a negative start to it, the record is 0, 1, 2, ... for the results
    0, -1, 1, ..., so that a lower record is a simpler number.
    """
    global count
    count += 1
    if count > MOST_DRAWS:
        return value
    frame = sys._getframe(2)
    while (frame.f_globals is RANDOM or frame.f_code is randrange.__code__) and frame.f_back:
        frame = frame.f_back
    place = places.get(key := (id(code := frame.f_code), frame.f_lasti))
    if place is None:
        place = places[key] = f"{code.co_name} {frame.f_lineno} {frame.f_lasti} {code.co_filename}"
    so_far = recorded.setdefault(place, [])
    if len(so_far) < len(planned := to_replay.get(place, ())):
        plan = planned[len(so_far)]
        value = (zero_at + (~(plan // 2) if plan % 2 else plan // 2) if zero_at else plan) % bound
    offset = value - zero_at
    so_far.append(value if not zero_at else 2 * offset if offset >= 0 else 2 * ~offset + 1)
    return value


def below(self: random.Random, bound: int, zero_at: int = 0) -> int:
    """The same steps as `random`'s own, so that a seed gives the same input as ever."""
    if bound <= 0 or type(self).getrandbits is not getrandbits:
        return true_below(self, bound)
    bits = bound.bit_length()
    while (value := true_bits(self, bits)) >= bound:
        pass
    return drawn(value, bound, zero_at)


def randrange(self: random.Random, start: int, stop: int | None = None, step: int = 1) -> int:
    if (
        type(start) is type(stop) is int
        and step == 1
        and start < 0 < stop
        and type(self) is random.Random
    ):
        return start + below(self, stop - start, -start)
    return true_randrange(self, start, stop, step)


def getrandbits(self: random.Random, bits: int) -> int:
    return drawn(true_bits(self, bits), 1 << bits)


def fraction(self: random.Random) -> float:
    return drawn(int(true_random(self) * FLOAT_STEPS), FLOAT_STEPS) / FLOAT_STEPS


def save() -> None:
    with open(RECORD, "wb") as file:  # noqa: F821
        marshal.dump(recorded, file)


RANDOM = vars(random)
true_below: Callable[[random.Random, int], int] = vars(random.Random)["_randbelow"]
methods = {
    "_randbelow": below,
    "randrange": randrange,
    "getrandbits": getrandbits,
    "random": fraction,
}
for name, method in methods.items():
    setattr(random.Random, name, method)
    setattr(random, name, getattr(RANDOM["_inst"], name))  # it was bound to the old method
if REPLAY:  # noqa: F821
    with open(REPLAY, "rb") as changed:  # noqa: F821
        to_replay = marshal.load(changed)
atexit.register(save)
