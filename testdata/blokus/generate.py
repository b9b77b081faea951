"""`generate.py SEED` prints one valid input for Blokus."""

import random
import sys


def line(chance: random.Random) -> str:
    location = f"{chance.choice('ABCDEFGHIJ')}{chance.randint(1, 10)}"
    fields = [location, 90 * chance.randrange(4), chance.randint(1, 2), chance.randint(1, 4)]
    text = chance.choice([" ", " ", ", ", ",", "\t"]).join(map(str, fields))
    return text.lower() if chance.random() < 0.1 else text


def main() -> None:
    chance = random.Random(int(sys.argv[1]))
    print(*(line(chance) for _ in range(chance.randint(1, 20))), sep="\n")


if __name__ == "__main__":
    main()
