# Right: the layout is free, and a state seen before lets it skip whole cycles of a huge count.
import sys

sys.set_int_max_str_digits(0)
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
black: set[tuple[int, int]] = set()
ants: dict[int, tuple[int, int, int]] = {}


def move() -> None:
    for number, (x, y, heading) in list(ants.items()):
        x, y = x + STEPS[heading][0], y + STEPS[heading][1]
        if 1 <= x <= 11 and 1 <= y <= 11:
            ants[number] = x, y, (heading + (3 if (x, y) in black else 1)) % 4
            black.symmetric_difference_update({(x, y)})
        else:
            del ants[number]


def ask(prompt: str) -> list[str]:
    try:
        return input(prompt).upper().split() or ask(prompt)
    except EOFError:
        sys.exit()


for number in 1, 2:
    words = ask(f"Ant {number} (such as 5 5 T): ")
    ants[number] = int(words[0]), int(words[1]), "TRBL".index(words[2])

while (words := ask("Moves, or -1 to stop: ")) != ["-1"]:
    if len(words) > 1 or not words[0].isdigit():
        continue
    moves = int(words[0])
    seen: dict[object, int] = {}
    while moves > 0:
        move()
        moves -= 1
        state = tuple(sorted(black)), tuple(ants.items())
        if state in seen:
            moves %= seen[state] - moves
        seen[state] = moves
    for y in range(11, 0, -1):
        print(*("*" if (x, y) in black else "." for x in range(1, 12)))
    for number in 1, 2:
        if number in ants:
            x, y, heading = ants[number]
            print(f"Ant {number}: ({x}, {y}) facing {'TRBL'[heading]}")
        else:
            print(f"Ant {number} removed")
    print()
