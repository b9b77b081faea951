"""Records what a Python generator draws from `random`, and replays changed draws.

    draws.py RECORD REPLAY

host.py runs it as the generator's prelude.

REPLAY is "" if there is nothing to replay. Both files hold JSON, with each draw in hexadecimal,
since Python limits the digits of a decimal number. This script never imports the judge.

Each place in the generator has a list of its own, so a loop that runs fewer times does not shift
the draws of the next. A replayed draw is always in the range that was asked for, and so the
generator could have made the same input by itself. `shrink_draws.py` has an example. A draw's
record is the number that is stored for it.

`random` has no public way to do this while a seed still gives the input that it gives without the
judge. So this replaces some methods, `_randbelow` among them, rebinds the functions of the shared
`_inst`, and finds the caller with `sys._getframe`.
"""

from __future__ import annotations

import atexit
import itertools
import json
import random
import sys
from collections.abc import Callable, Iterator

RECORD, REPLAY = sys.argv[1:]

OWN_FRAMES = 8  # the most that this script adds to the generator's stack
LARGEST_C_INT = 2**31 - 1
MOST_DRAWS = 1_000_000
WIDE_RANGE = 100_000
FLOAT_STEPS = 2**53
SIMPLE_FRACTIONS = 1024

to_replay: dict[str, list[int]] = {}
recorded: dict[str, list[int]] = {}
place_names: dict[tuple[int, int], str] = {}
# These three are of wide ranges alone. Fractions are a kind apart from whole numbers.
results_given: set[tuple[str, int]] = set()  # each with its kind
wide_draws: dict[int, int] = {}  # how many there have been, by the bound's length in bits
spare_records: dict[str, Iterator[int]] = {}  # by kind
seeds: set[str] = set()
draw_count = 0
repeats_itself = False  # then two places must draw alike, and so neither may be changed

RANDOM_GLOBALS, OWN_GLOBALS = vars(random), globals()
true_randbelow: Callable[[random.Random, int], int] = vars(random.Random)["_randbelow"]
true_randrange = random.Random.randrange
true_randint = random.Random.randint
true_getrandbits = random.Random.getrandbits
true_random = random.Random.random
true_seed = random.Random.seed
true_setstate = random.Random.setstate


def draw(value: int, bound: int, start: int = 0, kind: str = "") -> int:
    """Record a true draw, which is from 0 up to the bound, or else replay one in its place.

    The generator's result is the draw plus `start`.
    """
    global draw_count
    draw_count += 1
    if draw_count > MOST_DRAWS:
        return value
    place = calling_place(kind)
    so_far = recorded.setdefault(place, [])
    planned = to_replay.get(place, ())
    zero_at = -start if start < 0 < start + bound else 0
    if len(so_far) < len(planned):
        value = from_record(planned[len(so_far)], zero_at) % bound
    if REPLAY and bound >= WIDE_RANGE:
        value = keep_distinct(value, bound, start, zero_at, kind)
    so_far.append(to_record(value, zero_at))
    return value


def calling_place(kind: str) -> str:
    """Name the instruction in the generator that asked for this draw."""
    frame = sys._getframe(3)  # past this function, `draw` and the method that called it
    while frame.f_back and (frame.f_globals is RANDOM_GLOBALS or frame.f_globals is OWN_GLOBALS):
        frame = frame.f_back
    code = frame.f_code
    key = id(code), frame.f_lasti
    if key not in place_names:
        where = f"{code.co_name} {frame.f_lineno} {frame.f_lasti} {code.co_filename}"
        place_names[key] = f"{kind} {where}"
    return place_names[key]


def to_record(value: int, zero_at: int) -> int:
    """Number the results 0, -1, 1, -2, ... as 0, 1, 2, 3, ..., so that lower is simpler."""
    if zero_at == 0:
        return value
    result = value - zero_at
    return 2 * result if result >= 0 else -2 * result - 1


def from_record(record: int, zero_at: int) -> int:
    if zero_at == 0:
        return record
    result = record // 2 if record % 2 == 0 else -(record + 1) // 2
    return zero_at + result


def keep_distinct(value: int, bound: int, start: int, zero_at: int, kind: str) -> int:
    """Avoid a result that any wide range has given, since generators count on luck for that."""
    bits = bound.bit_length()
    wide_draws[bits] = wide_draws.get(bits, 0) + 1
    if wide_draws[bits] ** 2 > bound:  # by now a true run would have had a repeat as well
        return value
    spares = spare_records.setdefault(kind, itertools.count())
    while (kind, start + value) in results_given and len(results_given) < bound:
        value = from_record(next(spares), zero_at) % bound
    results_given.add((kind, start + value))
    return value


def randbelow(self: random.Random, bound: int, start: int = 0) -> int:
    """Take the same steps as `random` does, so that a seed gives the same input as ever."""
    if bound <= 0 or type(self).getrandbits is not getrandbits:
        return true_randbelow(self, bound)
    bits = bound.bit_length()
    value = true_getrandbits(self, bits)
    while value >= bound:
        value = true_getrandbits(self, bits)
    return draw(value, bound, start)


def randrange(self: random.Random, start: int, stop: int | None = None, step: int = 1) -> int:
    is_plain = type(self) is random.Random and step == 1
    if is_plain and type(start) is int and type(stop) is int and start < stop:
        return start + randbelow(self, stop - start, start)
    return true_randrange(self, start, stop, step)


def randint(self: random.Random, a: int, b: int) -> int:
    """Go through `randrange`, as `random` itself does only up to Python 3.13."""
    if type(self) is random.Random and type(a) is int and type(b) is int and a <= b:
        return randrange(self, a, b + 1)
    return true_randint(self, a, b)


def getrandbits(self: random.Random, bits: int) -> int:
    return draw(true_getrandbits(self, bits), 1 << bits)


def fraction(self: random.Random) -> float:
    steps = draw(int(true_random(self) * FLOAT_STEPS), FLOAT_STEPS, kind="fraction")
    # The lowest records stand for 1/1024, 2/1024, ..., since no generator expects 0.0.
    if REPLAY and steps + 1 < SIMPLE_FRACTIONS:
        return (steps + 1) / SIMPLE_FRACTIONS
    return steps / FLOAT_STEPS


def seed(self: random.Random, a: object = None, version: int = 2) -> None:
    global repeats_itself
    if a is not None and repr(a) in seeds:
        repeats_itself = True
    seeds.add(repr(a))
    true_seed(self, a, version)  # type: ignore[arg-type]


def setstate(self: random.Random, state: tuple[object, ...]) -> None:
    global repeats_itself
    repeats_itself = True
    true_setstate(self, state)


def save() -> None:
    draws = {place: list(map(hex, records)) for place, records in recorded.items()}
    with open(RECORD, "ab") as file:  # it is empty, and truncating would have it flushed
        file.write(json.dumps({} if repeats_itself else draws).encode())


def make_room_for_own_frames() -> None:
    set_limit = sys.setrecursionlimit
    sys.setrecursionlimit = lambda limit: set_limit(min(limit + OWN_FRAMES, LARGEST_C_INT))
    sys.setrecursionlimit(sys.getrecursionlimit())


replacements = {
    # Every draw comes from one of these three.
    "_randbelow": randbelow,
    "getrandbits": getrandbits,
    "random": fraction,
    # These two know where their range starts.
    "randrange": randrange,
    "randint": randint,
    # These two notice a generator that repeats its own draws.
    "seed": seed,
    "setstate": setstate,
}
for name, method in replacements.items():
    setattr(random.Random, name, method)
    setattr(random, name, getattr(RANDOM_GLOBALS["_inst"], name))  # it was bound to the old method
if REPLAY:
    with open(REPLAY, "rb") as changed:
        for place, records in json.load(changed).items():
            to_replay[place] = [int(record, 16) for record in records]
atexit.register(save)
make_room_for_own_frames()
