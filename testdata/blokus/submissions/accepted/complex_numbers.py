# Right: a cell is a complex number, so a clockwise quarter turn multiplies it by -i.
import sys

SHAPES = [[0j, 1], [0j, 1, 1 - 1j], [0j, -1 - 1j, -1j, 1 - 1j], [0j, -1 - 1j, -1j, -1 - 2j]]
TURNS = [1, -1j, -1, 1j]
BOARD = {complex(x, y) for x in range(1, 11) for y in range(1, 11)}

for line in sys.stdin:
    if not line.strip():
        continue
    cell, degrees, first_tile, second_tile = line.upper().replace(",", " ").split()
    pivot = complex(int(cell[1:]), ord(cell[0]) - ord("A") + 1)
    first = [pivot, pivot + TURNS[int(degrees) // 90]]
    link = int(second_tile) - 1
    ways = 0
    for shape in SHAPES:
        if link >= len(shape):
            continue
        for turn in TURNS:
            for corner in 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j:
                target = first[int(first_tile) - 1] + corner
                second = [target + (tile - shape[link]) * turn for tile in shape]
                apart = all(abs(a - b) > 1 for a in first for b in second)
                if apart and BOARD.issuperset(first + second):
                    ways += 1
    print(ways or "NONE")
