"""Recording a generator's draws does not change them."""

import subprocess
import sys

import pytest

from judge.tests.workspace import WRONG, patch


def test_seed_gives_the_same_input_as_by_hand(space):
    generator = """import random, sys
from random import randrange, choice
random.seed(sys.argv[1])
own, items = random.Random(7), list(range(9))
random.shuffle(items)
print(items, randrange(-50, 50), random.randint(-10**30, 10**30), randrange(3, 99, 7))
print(random.sample(range(10**6), 3), random.choices("ab", [1, 3], k=5), random.getrandbits(70))
print(own.uniform(1, 2), own.gauss(0, 1), own.randbytes(3), own.randrange(10))
print(choice("abc"), list({"x", "y", "z"}))
"""
    space.problem(WRONG).helpers("print(0)", generator)
    never = patch("judge.tools.stress.shrinker", "SHRINK_SECONDS", "0")
    space.judge("stress", "sum", "--seed", "5", "--save", "x", prelude=never).expect(1)
    by_hand = subprocess.check_output(
        [sys.executable, "-c", generator, "5"], env={"PYTHONHASHSEED": "0"}
    )
    assert space.read("testdata/sum/hidden/x.in") == by_hand


@pytest.mark.parametrize(
    "draw",
    [
        "randint(1, 10**18 - i)",
        "randint(9 - i, 10**18)",
        "randint(-(10**17), 10**17 + i)",
        "randrange(10 ** (9 + i))",
    ],
)
def test_draws_from_wide_ranges_stay_distinct_when_shrunk(space, draw):
    generator = f"from random import *\nseed(7)\nprint(*[{draw} for i in range(6)])"
    space.problem().helpers("print(-99)", generator)
    space.judge("stress", "sum", "--seed", "1", "--save", "x").expect(1)
    numbers = [int(word) for word in space.read("testdata/sum/hidden/x.in").split()]
    assert len(set(numbers)) == 6 and max(map(abs, numbers)) < 100


def test_generator_runs_as_a_script_among_its_neighbours(space):
    generator = """import os, random, sys
from sizes import MOST
def down(depth): return depth and down(depth - 1) + random.randrange(1)
assert __name__ == "__main__" and sys.modules["__main__"].__dict__ is globals()
assert [os.path.basename(word) for word in (__file__, *sys.argv)] == ["generate.py"] * 2 + ["7"]
sys.setrecursionlimit(60)
print(random.randint(1, MOST) + down(50), random.randrange(10**5000).bit_length())
"""
    space.problem(WRONG).helpers(generator=generator).write("testdata/sum/sizes.py", "MOST = 999")
    space.judge("stress", "sum", "--seed", "7", "--save", "x").expect(1)
    assert space.read("testdata/sum/hidden/x.in") == b"1 1\n"
