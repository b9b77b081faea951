"""`generate.py SEED [--contest]` prints one valid input for Blokus.

With the flag it is one that the contest could have given.
"""

import random
import sys

# For each rotation, the pivots that leave the first piece on the board, and have two characters.
PIVOTS = {
    0: ("ABCDEFGHIJ", "123456789"),
    90: ("BCDEFGHIJ", "123456789"),
    180: ("ABCDEFGHIJ", "23456789"),
    270: ("ABCDEFGHI", "123456789"),
}


def line(chance: random.Random) -> str:
    location = f"{chance.choice('ABCDEFGHIJ')}{chance.randint(1, 10)}"
    fields = [location, 90 * chance.randrange(4), chance.randint(1, 2), chance.randint(1, 4)]
    text = chance.choice([" ", " ", ", ", ",", "\t"]).join(map(str, fields))
    return text.lower() if chance.random() < 0.1 else text


def contest_line(chance: random.Random) -> str:
    rotation = 90 * chance.randrange(4)
    row, column = map(chance.choice, PIVOTS[rotation])
    return f"{row}{column} {rotation} {chance.randint(1, 2)} {chance.randint(1, 4)}"


def main() -> None:
    chance = random.Random(int(sys.argv[1]))
    if "--contest" in sys.argv:
        lines = [contest_line(chance) for _ in range(5)]
    else:
        lines = [line(chance) for _ in range(chance.randint(1, 20))]
    print(*lines, sep="\n")


if __name__ == "__main__":
    main()
