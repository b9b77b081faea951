"""`generate.py SEED [--contest]` prints one valid input for Ants.

With the flag it is one that the Olympiad could have given.
"""

import random
import sys

IGNORED = ["abc", "-2", "3.5", "12x", "4 5", "+3", "-1 0", ""]


def start(chance: random.Random, low: int, high: int, headings: str) -> str:
    return f"{chance.randint(low, high)} {chance.randint(low, high)} {chance.choice(headings)}"


def query(chance: random.Random) -> str:
    if chance.random() < 0.15:
        return chance.choice(IGNORED)
    return str(chance.randrange(chance.choice([3, 10, 30, 100, 1000, 10**18, 10**40])))


def contest_query(chance: random.Random) -> str:
    return str(chance.randint(1, chance.choice([10, 30, 100, 300, 16345])))


def main() -> None:
    chance = random.Random(int(sys.argv[1]))
    # Ants that start close together, near the middle, are the ones that meet and cycle.
    low, high = chance.choice([(1, 11), (4, 8), (5, 7), (6, 6)])
    if "--contest" in sys.argv:
        lines = [start(chance, low, high, "TRBL") for _ in range(2)]
        lines += [contest_query(chance) for _ in range(chance.randint(1, 4))]
        lines.append("-1")
    else:
        lines = [start(chance, low, high, "TRBLtrbl") for _ in range(2)]
        lines += [query(chance) for _ in range(chance.randint(1, 8))]
        lines += chance.choice([[], ["-1"], ["-1", "5"]])
    print(*lines, sep="\n")


if __name__ == "__main__":
    main()
