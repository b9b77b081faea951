"""What the three figures.py programs share. A picture is a title above rows of panels."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import atan2, degrees
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Middle tones, which show on a light page and on a dark one.
GREY, RED = "#7d8590", "#f03e3e"
BLUE, ORANGE, GREEN, PINK = "#2f81f7", "#d9730d", "#2da44e", "#d6409f"
WHITE = "#fff"

MARGIN, GAP, LINE_HEIGHT = 24, 8, 17  # in pixels

Point = tuple[float, float]


def tag(name: str, content: str = "", **attributes: str | float) -> str:
    words = [
        f"{key.replace('_', '-')}='{value if isinstance(value, str) else rounded(value)}'"
        for key, value in attributes.items()
    ]
    opening = " ".join([name, *words])
    return f"<{opening}>{content}</{name}>" if content else f"<{opening}/>"


def rounded(number: float) -> str:
    """Never -0, so that a rounding error cannot change a stored picture."""
    return f"{round(number, 2) + 0:g}"


def coloured(words: str, colour: str) -> str:
    """Part of a caption, in the colour of the thing that it names."""
    return tag("tspan", words, fill=colour)


def text(x: float, y: float, words: str, size: float, colour: str = GREY) -> str:
    return tag("text", words, x=x, y=y + 0.35 * size, font_size=size, fill=colour)


def paragraph(x: float, top: float, lines: Sequence[str]) -> list[str]:
    return [text(x, top + LINE_HEIGHT * (row + 0.5), line, 13) for row, line in enumerate(lines)]


class Panel:
    """A view of the plane, with y upwards, above the lines of its caption.

    Places are in cells, and a cell is named by its centre. Pens and letters are in pixels.
    """

    def __init__(self, xs: range, ys: range, cell_pixels: float, *caption: str) -> None:
        self.xs, self.ys, self.cell_pixels = xs, ys, cell_pixels
        self.right, self.bottom = len(xs) * cell_pixels, len(ys) * cell_pixels
        self.caption, self.caption_top = caption, self.bottom + 3
        self.parts: list[str] = []

    def pixel(self, point: Point) -> Point:
        across, down = point[0] - self.xs[0], self.ys[-1] - point[1]
        return (across + 0.5) * self.cell_pixels, (down + 0.5) * self.cell_pixels

    def label(self, point: Point, words: str, colour: str = GREY, size: float = 13) -> None:
        self.parts.append(text(*self.pixel(point), words, size, colour))

    def box(self, corner: Point, opposite: Point, **style: str | float) -> None:
        (left, right), (top, bottom) = map(
            sorted, zip(self.pixel(corner), self.pixel(opposite), strict=True)
        )
        width, height = right - left, bottom - top
        self.parts.append(tag("rect", "", x=left, y=top, width=width, height=height, **style))

    def square(self, cell: Point, **style: str | float) -> None:
        x, y = cell
        self.box((x - 0.5, y - 0.5), (x + 0.5, y + 0.5), **style)

    def outline(self, cell: Point, colour: str) -> None:
        self.square(cell, fill="none", stroke=colour, stroke_width=2.5)

    def circle(self, centre: Point, radius: float, **style: str | float) -> None:
        x, y = self.pixel(centre)
        self.parts.append(tag("circle", "", cx=x, cy=y, r=radius, **style))

    def line(self, points: Iterable[Point], colour: str, pen: float, opacity: float = 1) -> None:
        route = " ".join(",".join(map(rounded, self.pixel(point))) for point in points)
        stroke = {"stroke": colour, "stroke_linejoin": "round", "fill": "none"}
        self.parts.append(
            tag("polyline", "", points=route, stroke_width=pen, opacity=opacity, **stroke)
        )

    def dart(self, centre: Point, direction: Point, colour: str, length: float) -> None:
        x, y = map(rounded, self.pixel(centre))
        angle = rounded(degrees(atan2(*direction)))
        pose = f"translate({x} {y}) rotate({angle}) scale({rounded(length)})"
        self.parts.append(
            tag("path", d="M0-.5l.45.95-.45-.22-.45.22z", fill=colour, transform=pose)
        )

    def cross(self, cell: Point) -> None:
        x, y = cell
        for slope in -0.22, 0.22:
            self.line([(x - 0.22, y - slope), (x + 0.22, y + slope)], RED, 2)

    def grid(self, through_centres: bool = False) -> None:
        """Rule the edges of the cells, or else the lines that join their centres."""
        first = self.cell_pixels / 2 if through_centres else 0
        extra = 0 if through_centres else 1
        across, down = (
            [rounded(first + index * self.cell_pixels) for index in range(len(along) + extra)]
            for along in (self.xs, self.ys)
        )
        lines = [f"M{x} 0v{self.bottom:g}" for x in across]
        lines += [f"M0 {y}h{self.right:g}" for y in down]
        opacity = 0.25 if through_centres else 0.6
        self.parts.append(tag("path", d="".join(lines), stroke=GREY, stroke_opacity=opacity))

    def coordinates(
        self, column_name: Callable[[int], str] = str, row_name: Callable[[int], str] = str
    ) -> None:
        self.caption_top += LINE_HEIGHT
        for x in self.xs:
            self.parts.append(text(self.pixel((x, 0))[0], self.bottom + 10, column_name(x), 10))
        for y in self.ys:
            self.parts.append(text(-12, self.pixel((0, y))[1], row_name(y), 10))


def picture(title: str, *rows: Sequence[Panel]) -> str:
    width = max(sum(MARGIN + panel.right + GAP for panel in row) for row in rows)
    groups = paragraph((MARGIN + width - GAP) / 2, 0, title.splitlines())
    top: float = LINE_HEIGHT * len(groups)
    for row in rows:
        left, top = 0.0, top + 1.5 * GAP
        for panel in row:
            parts = panel.parts + paragraph(panel.right / 2, panel.caption_top, panel.caption)
            groups.append(
                tag("g", "".join(parts), transform=f"translate({left + MARGIN:g} {top:g})")
            )
            left += MARGIN + panel.right + GAP
        top += max(panel.caption_top + LINE_HEIGHT * len(panel.caption) for panel in row) + GAP / 2
    svg = tag(
        "svg",
        "\n".join(["", *groups, ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=top,
        viewBox=f"0 0 {width:g} {top:g}",
        font_family="sans-serif",
        text_anchor="middle",
    )
    return svg + "\n"


def folder_of(problem: str) -> Path:
    return ROOT / "problems" / problem / "figures"


def save(problem: str, pictures: Mapping[str, str]) -> None:
    folder = folder_of(problem)
    folder.mkdir(exist_ok=True)
    for name, content in pictures.items():
        (folder / name).write_text(content, encoding="utf-8")
    print(f"Drew {len(pictures)} pictures in {folder.relative_to(ROOT)}")
