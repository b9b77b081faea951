# Too slow: it makes every move, and there may be four billion.
import sys

for line in sys.stdin:
    words = line.lower().split()
    if words == ["*"]:
        break
    if not words:
        continue
    n, draw = int(words[0]), "draw" in words
    x = y = west = east = south = north = rounds = 0
    dx, dy = 0, 1
    marks: dict[tuple[int, int], str] = {}
    while rounds == 0 or ((x, y) != (0, 0) and rounds < 7):
        for length in range(1, n + 1):
            if draw:
                stroke = "-" if dx else "|"
                for step in range(1, length * (2 if dx else 1)):
                    spot = 2 * x + step * dx, y + step * dy
                    marks[spot] = stroke if marks.get(spot, stroke) == stroke else "+"
                marks[2 * (x + length * dx), y + length * dy] = "+"
            x, y = x + length * dx, y + length * dy
            west, east, south, north = min(west, x), max(east, x), min(south, y), max(north, y)
            dx, dy = (-dy, dx) if "left" in words else (dy, -dx)
        rounds += 1
    if (x, y) == (0, 0):
        walked = f"rounds={rounds} moves={rounds * n} distance={rounds * n * (n + 1) // 2}"
        print(n, "RETURNS", walked, f"width={east - west} height={north - south}")
    else:
        print(n, "NEVER", f"dx={x // rounds} dy={y // rounds}")
    if draw:
        marks[0, 0] = "S"
        for y in range(north, south - 1, -1):
            print("".join(marks.get((x, y), " ") for x in range(2 * west, 2 * east + 1)).rstrip())
    sys.stdout.flush()
