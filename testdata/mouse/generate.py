"""`generate.py SEED` prints one valid input for the mouse."""

import random
import sys


def line(chance: random.Random) -> str:
    words = ["left"] * chance.randint(0, 1)
    if chance.random() < 0.25:
        n = chance.randint(1, chance.choice([4, 12, 30]))
        words.insert(chance.randint(0, 1), "draw")
    else:
        n = chance.randint(1, chance.choice([10, 200, 10**5, 10**9]))
    text = " ".join([str(n), *words])
    return text.upper() if chance.random() < 0.1 else text


def main() -> None:
    chance = random.Random(int(sys.argv[1]))
    lines = [line(chance) for _ in range(chance.randint(1, 8))]
    print(*lines, *chance.choice([[], ["*"], ["*", "5"]]), sep="\n")


if __name__ == "__main__":
    main()
