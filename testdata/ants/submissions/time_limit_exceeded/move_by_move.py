# Too slow: it moves until both ants have left, and some never do. It still earns all 30 marks.
import sys

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
black: set[tuple[int, int]] = set()
ants: dict[int, tuple[int, int, int]] = {}
lines = (line.upper().split() for line in sys.stdin if line.strip())

for number in 1, 2:
    words = next(lines)
    ants[number] = int(words[0]), int(words[1]), "TRBL".index(words[2])

for words in lines:
    if words == ["-1"]:
        break
    if len(words) > 1 or not words[0].isdigit():
        continue
    for _ in range(int(words[0])):
        if not ants:
            break
        for number, (x, y, heading) in list(ants.items()):
            x, y = x + STEPS[heading][0], y + STEPS[heading][1]
            if 1 <= x <= 11 and 1 <= y <= 11:
                ants[number] = x, y, (heading + (3 if (x, y) in black else 1)) % 4
                black ^= {(x, y)}
            else:
                del ants[number]
    for y in range(11, 0, -1):
        print("".join("*" if (x, y) in black else "." for x in range(1, 12)))
    for number in 1, 2:
        if number in ants:
            x, y, heading = ants[number]
            print(x, y, "TRBL"[heading], flush=True)
        else:
            print("Removed", flush=True)
