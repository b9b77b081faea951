"""`generate.py SEED` prints one valid input for Ants."""

import random
import sys

IGNORED = ["abc", "-2", "3.5", "12x", "4 5", "+3", "-1 0", ""]


def start(chance: random.Random, low: int, high: int) -> str:
    return f"{chance.randint(low, high)} {chance.randint(low, high)} {chance.choice('TRBLtrbl')}"


def query(chance: random.Random) -> str:
    if chance.random() < 0.15:
        return chance.choice(IGNORED)
    return str(chance.randrange(chance.choice([3, 10, 30, 100, 1000, 10**18, 10**40])))


def main() -> None:
    chance = random.Random(int(sys.argv[1]))
    # Ants that start close together, near the middle, are the ones that meet and cycle.
    low, high = chance.choice([(1, 11), (4, 8), (5, 7), (6, 6)])
    lines = [start(chance, low, high), start(chance, low, high)]
    lines += [query(chance) for _ in range(chance.randint(1, 8))]
    lines += chance.choice([[], ["-1"], ["-1", "5"]])
    print(*lines, sep="\n")


if __name__ == "__main__":
    main()
