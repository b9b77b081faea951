"""The pictures in the notes on Blokus."""

from collections import Counter
from collections.abc import Iterator

from testdata import drawing
from testdata.blokus.reference import (
    BOARD,
    PIECES,
    ROTATIONS,
    ROWS,
    SIZE,
    Cell,
    Tiles,
    gap,
    on_board,
    parse,
    shape,
    shifted,
)
from testdata.drawing import BLUE, GREEN, GREY, ORANGE, PINK, RED, WHITE, Panel, coloured, picture

SAMPLES = ["F4 0 2 1", "J1 90 2 2", "A4 180 1 4", "C2 270 2 3"]
TELLS_D_FROM_ITS_MIRROR = "B2 0 2 1"
COLOURS = dict(zip(PIECES, (BLUE, ORANGE, GREEN, PINK), strict=True))


class Query:
    def __init__(self, line: str) -> None:
        pivot, rotation, first_link, self.second_link = parse(line.encode().split())
        self.first = shifted(shape("A", rotation), pivot)
        self.link = x, y = self.first[first_link]
        self.corners = [(x + dx, y + dy) for dx in (-1, 1) for dy in (-1, 1)]

    def clashes(self, cell: Cell) -> bool:
        return any(sum(gap(cell, tile)) <= 1 for tile in self.first.values())

    def placements(self, piece: str, mirrored: bool = False) -> Iterator[tuple[int, Tiles]]:
        """Each rotation and position that would count if the board had no edge."""
        for rotation in ROTATIONS:
            tiles = shape(piece, -rotation % 360 if mirrored else rotation)
            if mirrored:
                tiles = {number: (-x, y) for number, (x, y) in tiles.items()}
            if self.second_link in tiles:
                x, y = tiles[self.second_link]
                for corner_x, corner_y in self.corners:
                    second = shifted(tiles, (corner_x - x, corner_y - y))
                    if not any(map(self.clashes, second.values())):
                        yield rotation, second

    def fits_by_corner(self) -> Counter[Cell]:
        seconds = [second for piece in PIECES for _, second in self.placements(piece)]
        return Counter(second[self.second_link] for second in seconds if on_board(second))


def board(xs: range, ys: range, cell_pixels: int, *caption: str) -> Panel:
    """Part of the board. Its edge is a thick line, and beyond that nothing is ruled."""
    panel = Panel(xs, ys, cell_pixels, *caption)
    for x, y in sorted(BOARD):
        if x in xs and y in ys:
            panel.square((x, y), fill="none", stroke=GREY, stroke_opacity=0.4)
    on_it = range(1, SIZE + 1)
    (left, right), (bottom, top) = (
        (max(along[0], 1) - 0.5, min(along[-1], SIZE) + 0.5) for along in (xs, ys)
    )
    for edge in 0.5, SIZE + 0.5:
        if edge in (left, right):
            panel.line([(edge, bottom), (edge, top)], GREY, 3)
        if edge in (bottom, top):
            panel.line([(left, edge), (right, edge)], GREY, 3)
    panel.coordinates(
        lambda x: str(x) if x in on_it else "", lambda y: chr(ROWS[y - 1]) if y in on_it else ""
    )
    return panel


def put(panel: Panel, tiles: Tiles, colour: str) -> None:
    for number, cell in tiles.items():
        panel.square(cell, fill=colour, stroke=WHITE, stroke_opacity=0.5)
        panel.label(cell, str(number), WHITE, min(0.7 * panel.cell_pixels, 15))


def rotations() -> str:
    def turned(piece: str, rotation: int) -> Panel:
        panel = Panel(range(-2, 3), range(-2, 3), 15, f"{piece} {rotation}°")
        panel.grid()
        put(panel, shape(piece, rotation), COLOURS[piece])
        return panel

    panels = [turned(piece, rotation) for piece in PIECES for rotation in ROTATIONS]
    return picture(
        "The four shapes, each turned clockwise about its tile 1", panels[:8], panels[8:]
    )


def first_sample() -> str:
    query, panels = Query(SAMPLES[0]), []
    for piece in PIECES:
        for rotation, second in query.placements(piece):
            panels.append(board(range(4, 9), range(3, 10), 15, f"{piece} {rotation}°"))
            put(panels[-1], query.first, GREY)
            put(panels[-1], second, COLOURS[piece])
    title = f"The {len(panels)} placements for {SAMPLES[0]}, with the first piece in grey"
    return picture(title, panels[:8], panels[8:])


def corners() -> str:
    query = Query(SAMPLES[0])
    caption = [
        f"Of its four corners, {coloured('two are free', GREEN)},",
        f"and {coloured('two share an edge', RED)} with tile 1.",
        "A tile on any shaded cell would clash.",
    ]
    panel = board(range(1, SIZE + 1), range(1, SIZE + 1), 27, *caption)
    for cell in filter(query.clashes, sorted(BOARD)):
        panel.square(cell, fill=RED, opacity=0.22)
    put(panel, query.first, GREY)
    put(panel, {2: query.link}, BLUE)
    for corner in query.corners:
        if query.clashes(corner):
            panel.cross(corner)
        else:
            panel.square(corner, fill=GREEN)
    return picture(f"{SAMPLES[0]}: the {coloured('link tile', BLUE)} is at F5", [panel])


def samples() -> str:
    def counted(line: str) -> Panel:
        query = Query(line)
        fits = query.fits_by_corner()
        free = [corner for corner in query.corners if not query.clashes(corner)]
        total = " + ".join(str(fits[corner]) for corner in free)
        caption = line, coloured(f"{total} = {fits.total()} placements", GREEN)
        x, y = (min(max(middle - 3, 0), SIZE - 6) for middle in query.link)
        panel = board(range(x, x + 7), range(y, y + 7), 24, *caption)
        put(panel, query.first, GREY)
        for corner in free:
            panel.outline(corner, GREEN)
            panel.label(corner, str(fits[corner]), GREEN, 15)
        return panel

    return picture(
        "The samples: how many placements fit at each free corner.\n"
        "A thick line is the board's edge.",
        [counted(line) for line in SAMPLES],
    )


def mirror() -> str:
    query = Query(TELLS_D_FROM_ITS_MIRROR)

    def attempt(name: str, rotation: int, second: Tiles) -> Panel:
        verdict = coloured("fits", GREEN) if on_board(second) else coloured("off the board", RED)
        panel = board(range(1, 7), range(-1, 6), 20, f"{name}, {rotation}°", verdict)
        put(panel, query.first, GREY)
        put(panel, second, COLOURS["D"])
        return panel

    return picture(
        f"{TELLS_D_FROM_ITS_MIRROR}: the mirror image of D fits once more often than D does",
        [attempt("D", *placement) for placement in query.placements("D")],
        [attempt("mirrored", *placement) for placement in query.placements("D", mirrored=True)],
    )


def pictures() -> dict[str, str]:
    return {
        "pieces.svg": rotations(),
        "first-sample.svg": first_sample(),
        "corners.svg": corners(),
        "samples.svg": samples(),
        "mirror.svg": mirror(),
    }


if __name__ == "__main__":
    drawing.save("blokus", pictures())
