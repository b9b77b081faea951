"""The pictures in the notes on Blokus."""

from collections.abc import Iterator

from testdata import drawing
from testdata.blokus.reference import (
    BOARD,
    PIECES,
    ROTATIONS,
    Cell,
    Tiles,
    gap,
    on_board,
    shape,
    shifted,
)
from testdata.drawing import BLUE, GREEN, GREY, ORANGE, PINK, grid, label, picture, placed, square

COLOURS = dict(zip(PIECES, (BLUE, ORANGE, GREEN, PINK), strict=True))


def placements(first: Tiles, first_link: int, second_link: int) -> Iterator[tuple[str, int, Tiles]]:
    """The placements that the reference counts, each with its piece and rotation."""
    for piece in PIECES:
        for rotation in ROTATIONS:
            for cell in sorted(BOARD):
                second = shifted(shape(piece, rotation), cell)
                if (
                    second_link in second
                    and gap(first[first_link], second[second_link]) == (1, 1)
                    and on_board(first)
                    and on_board(second)
                    and all(sum(gap(a, b)) > 1 for a in first.values() for b in second.values())
                ):
                    yield piece, rotation, second


def drawn(tiles: Tiles, colour: str, top_left: Cell) -> Iterator[str]:
    for number, (x, y) in tiles.items():
        across, down = x - top_left[0], top_left[1] - y
        yield square(across, down, colour)
        yield label(across + 0.5, down + 0.5, str(number), 0.7, "#fff")


def rotations() -> str:
    parts = [label(4 + 6 * column, 0.7, f"{turn}°", 0.9) for column, turn in enumerate(ROTATIONS)]
    for row, piece in enumerate(PIECES):
        parts.append(label(0.7, 4 + 6 * row, piece, 0.9))
        for column, rotation in enumerate(ROTATIONS):
            tiles = drawn(shape(piece, rotation), COLOURS[piece], (-2, 2))
            parts.append(placed(1.5 + 6 * column, 1.5 + 6 * row, [*tiles, grid(5, 5)]))
    return picture(25, 25, 16, parts)


def first_sample() -> str:
    first, top_left = shifted(shape("A", 0), (4, 6)), (4, 9)
    parts = []
    for index, (piece, rotation, second) in enumerate(placements(first, 2, 1)):
        panel = [*drawn(first, GREY, top_left), *drawn(second, COLOURS[piece], top_left)]
        panel += [grid(5, 7), label(2.5, 7.8, f"{piece} {rotation}°", 0.85)]
        parts.append(placed(0.5 + 6 * (index % 8), 0.5 + 9 * (index // 8), panel))
    return picture(48, 18, 16, parts)


def pictures() -> dict[str, str]:
    return {"pieces.svg": rotations(), "first-sample.svg": first_sample()}


if __name__ == "__main__":
    drawing.save("blokus", pictures())
