"""The pictures in the notes on the mouse. The solution itself draws the gallery."""

import subprocess
import sys

from testdata import drawing
from testdata.drawing import BLUE, GREEN, GREY, ORANGE, PINK, label, picture, placed, tag
from testdata.mouse.reference import Point, walk

GALLERY = range(1, 21)
PROOF_N = 7

# Each round's start in the proof's picture: its name, its colour, and where the name goes.
STARTS = [
    ("O", BLUE, -0.55, 0.0),
    ("T(O)", ORANGE, 0.0, 0.6),
    ("T²(O)", GREEN, 1.05, 0.0),
    ("T³(O)", PINK, 0.0, -0.6),
]


def gallery() -> dict[str, str]:
    queries = "".join(f"{n} svg\n" for n in GALLERY)
    command = [sys.executable, "-m", "judge", "play", "mouse"]
    printed = subprocess.check_output(command, input=queries, text=True, cwd=drawing.ROOT)
    end = "</svg>\n"
    drawn = printed.split(end)[:-1]
    return {f"{n}.svg": svg + end for n, svg in zip(GALLERY, drawn, strict=True)}


def dot(point: Point, colour: str) -> str:
    return tag("circle", cx=point[0], cy=-point[1], r=0.2, fill=colour)


def proof() -> str:
    """The spiral in its box, and the other rounds' starts outside it."""
    path = walk(PROOF_N, False, 4)
    steps = len(path) // 4
    rounds = [path[start : start + steps + 1] for start in range(0, len(path) - 1, steps)]
    xs, ys = zip(*rounds[0], strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    parts = [
        tag("rect", x=min(xs), y=-max(ys), width=width, height=height, fill=BLUE, opacity=0.15)
    ]
    for points, (name, colour, right, down) in zip(rounds, STARTS, strict=True):
        line = " ".join(f"{x},{-y}" for x, y in points)
        pen = 0.14 if name == "O" else 0.05
        parts.append(tag("polyline", points=line, fill="none", stroke=colour, stroke_width=pen))
        x, y = points[0]
        parts += [dot((x, y), colour), label(x + right, down - y, name, 0.6, colour)]
    (x0, y0), (x2, y2) = rounds[0][0], rounds[2][0]
    centre = (x0 + x2) // 2, (y0 + y2) // 2
    parts += [dot(centre, GREY), label(centre[0] + 1.1, -0.45, "centre", 0.55)]
    return picture(14, 14, 24, [placed(7 - centre[0], 7 + centre[1], parts)])


def pictures() -> dict[str, str]:
    return {"proof.svg": proof(), **gallery()}


if __name__ == "__main__":
    drawing.save("mouse", pictures())
