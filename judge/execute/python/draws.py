"""Records what a generator draws from `random`, and replays draws that have been changed.

host.py runs this in the generator's process. Each place in the generator has a list of its own, so
a loop that runs fewer times does not shift the draws of the next. A replayed draw is always in the
range that was asked for, and so the generator could have made the same input by itself.
"""

from __future__ import annotations

import atexit
import itertools
import marshal
import random
import sys
from collections.abc import Callable, Iterator

REPLAY: str  # both are set by host.py
RECORD: str

MOST_DRAWS = 1_000_000
FLOAT_STEPS = 2**53
WIDE_RANGE = 100_000

to_replay: dict[str, list[int]] = {}
recorded: dict[str, list[int]] = {}
places: dict[tuple[int, int], str] = {}
replayed: dict[int, set[int]] = {}  # for each wide bound
spares: dict[int, Iterator[int]] = {}
seeds: set[str] = set()
count = 0
repeats_itself = False  # then two places must draw alike, and so neither may be changed

true_bits, true_random = random.Random.getrandbits, random.Random.random
true_randrange = random.Random.randrange
true_seed, true_setstate = random.Random.seed, random.Random.setstate


def drawn(value: int, bound: int, zero_at: int = 0, kind: str = "") -> int:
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
        place = places[key] = (
            f"{kind} {code.co_name} {frame.f_lineno} {frame.f_lasti} {code.co_filename}"
        )
    so_far = recorded.setdefault(place, [])
    if len(so_far) < len(planned := to_replay.get(place, ())):
        plan = unrepeated(planned[len(so_far)], bound)
        value = (zero_at + (~(plan // 2) if plan % 2 else plan // 2) if zero_at else plan) % bound
    offset = value - zero_at
    so_far.append(value if not zero_at else 2 * offset if offset >= 0 else 2 * ~offset + 1)
    return value


def unrepeated(plan: int, bound: int) -> int:
    """Generators count on a wide range to give distinct values, so replaying must too."""
    if bound < WIDE_RANGE or len(used := replayed.setdefault(bound, set())) ** 2 > bound:
        return plan
    if plan in used:
        plan = next(
            free for free in spares.setdefault(bound, itertools.count()) if free not in used
        )
    used.add(plan)
    return plan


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
    """The lowest records stand for 1/1024, 2/1024, ..., since no generator expects 0.0."""
    steps = drawn(int(true_random(self) * FLOAT_STEPS), FLOAT_STEPS, kind="fraction")
    return (steps + 1) / 1024 if REPLAY and steps < 1023 else steps / FLOAT_STEPS  # noqa: F821


def seed(self: random.Random, a: object = None, version: int = 2) -> None:
    global repeats_itself
    repeats_itself |= a is not None and repr(a) in seeds
    seeds.add(repr(a))
    true_seed(self, a, version)  # type: ignore[arg-type]


def setstate(self: random.Random, state: tuple[object, ...]) -> None:
    global repeats_itself
    repeats_itself = True
    true_setstate(self, state)


def save() -> None:
    with open(RECORD, "wb") as file:  # noqa: F821
        marshal.dump({} if repeats_itself else recorded, file)


RANDOM = vars(random)
true_below: Callable[[random.Random, int], int] = vars(random.Random)["_randbelow"]
methods = {
    "_randbelow": below,
    "randrange": randrange,
    "getrandbits": getrandbits,
    "random": fraction,
    "seed": seed,
    "setstate": setstate,
}
for name, method in methods.items():
    setattr(random.Random, name, method)
    setattr(random, name, getattr(RANDOM["_inst"], name))  # it was bound to the old method
if REPLAY:  # noqa: F821
    with open(REPLAY, "rb") as changed:  # noqa: F821
        to_replay = marshal.load(changed)
atexit.register(save)
