"""Reference for Blokus: try every piece, rotation and position against the rules.

With `--contest` it also rejects every input that the contest could not have given.
"""

import re
import sys
from collections.abc import Iterable

SIZE = 10
ROWS = b"ABCDEFGHIJ"  # from the bottom up
ROTATIONS = (0, 90, 180, 270)
PIECES = {
    "A": ["12"],
    "B": ["12", ".3"],
    "C": [".1.", "234"],
    "D": [".1", "23", "4."],
}  # each drawn top row first

Cell = tuple[int, int]  # x to the right and y upwards, with A1 at (1, 1)
Tiles = dict[int, Cell]  # by tile number

BOARD = {(x, y) for x in range(1, SIZE + 1) for y in range(1, SIZE + 1)}


def shape(piece: str, rotation: int) -> Tiles:
    """Return the piece turned clockwise, with tile 1 at (0, 0)."""
    tiles = {
        int(mark): (x, -down)
        for down, row in enumerate(PIECES[piece])
        for x, mark in enumerate(row)
        if mark != "."
    }
    for _ in range(rotation // 90):
        tiles = {tile: (y, -x) for tile, (x, y) in tiles.items()}
    pivot_x, pivot_y = tiles[1]
    return shifted(tiles, (-pivot_x, -pivot_y))


def shifted(tiles: Tiles, by: Cell) -> Tiles:
    return {tile: (x + by[0], y + by[1]) for tile, (x, y) in tiles.items()}


def on_board(tiles: Tiles) -> bool:
    return BOARD.issuperset(tiles.values())


def gap(a: Cell, b: Cell) -> tuple[int, int]:
    return abs(a[0] - b[0]), abs(a[1] - b[1])


SHAPES = [shape(piece, rotation) for piece in PIECES for rotation in ROTATIONS]
PLACEMENTS = [shifted(tiles, cell) for tiles in SHAPES for cell in BOARD]


def count(cell: Cell, rotation: int, first_tile: int, second_tile: int) -> int:
    first = shifted(shape("A", rotation), cell)
    ways = 0
    for second in PLACEMENTS:
        if second_tile not in second:
            continue
        if gap(first[first_tile], second[second_tile]) != (1, 1):
            continue
        gaps = {gap(a, b) for a in first.values() for b in second.values()}
        overlap = (0, 0) in gaps
        edges_touch = (0, 1) in gaps or (1, 0) in gaps
        if on_board(first) and on_board(second) and not overlap and not edges_touch:
            ways += 1
    return ways


def parse(fields: list[bytes]) -> tuple[Cell, int, int, int]:
    if len(fields) != 4:
        raise ValueError("expected a location, a rotation and two tile numbers")
    location, rotation, first_tile, second_tile = fields
    row, column = location[:1].upper(), location[1:]
    if not (row in ROWS and column.isdigit() and 1 <= int(column) <= SIZE):
        raise ValueError("the location must be from A1 to J10")
    if not (rotation.isdigit() and int(rotation) in ROTATIONS):
        raise ValueError("the rotation must be 0, 90, 180 or 270")
    if not (first_tile.isdigit() and 1 <= int(first_tile) <= 2):
        raise ValueError("the first tile number must be 1 or 2")
    if not (second_tile.isdigit() and 1 <= int(second_tile) <= 4):
        raise ValueError("the second tile number must be from 1 to 4")
    cell = int(column), ROWS.index(row) + 1
    return cell, int(rotation), int(first_tile), int(second_tile)


def contest_lines(text: bytes) -> Iterable[bytes]:
    if not re.fullmatch(rb"(?:[A-J][1-9] (?:0|90|180|270) [12] [1-4]\n){5}", text):
        sys.exit("the contest gives five lines, each such as F4 0 2 1")
    for line in text.splitlines():
        cell, rotation, *_ = parse(line.split())
        if not on_board(shifted(shape("A", rotation), cell)):
            sys.exit("in the contest, the first piece is on the board")
    return text.splitlines()


def main() -> None:
    sys.set_int_max_str_digits(0)
    given = sys.stdin.buffer
    lines = contest_lines(given.read()) if "--contest" in sys.argv else given
    for number, line in enumerate(lines, 1):
        text = line.removeprefix(b"\xef\xbb\xbf" if number == 1 else b"")
        fields = text.replace(b",", b" ").split()
        if not fields:
            continue
        try:
            query = parse(fields)
        except ValueError as fault:
            sys.exit(f"line {number}: {fault}")
        print(count(*query) or "NONE", flush=True)


if __name__ == "__main__":
    main()
