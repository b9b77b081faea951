"""The pictures in the notes on the mouse. The solution itself draws the gallery."""

import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, dist, gcd, radians, sin

from testdata import drawing
from testdata.drawing import BLUE, GREEN, GREY, ORANGE, PINK, RED, Panel, Point, coloured, picture
from testdata.mouse.reference import walk

GALLERY = range(1, 21)
ROUND_COLOURS = BLUE, ORANGE, GREEN, PINK  # as in the gallery
RING = f"The {coloured('ring', RED)} is the start, O."

Round = list[Point]  # where it starts, and where each move ends


def gallery() -> dict[str, str]:
    queries = "".join(f"{n} svg\n" for n in GALLERY)
    command = [sys.executable, "-m", "judge", "play", "mouse"]
    printed = subprocess.check_output(command, input=queries, text=True, cwd=drawing.ROOT)
    end = "</svg>\n"
    drawn = printed.split(end)[:-1]
    return {f"{n}.svg": svg + end for n, svg in zip(GALLERY, drawn, strict=True)}


def rounds_of(limits: Iterable[int], degrees: float = 90) -> list[Round]:
    """A round for each limit, with a right turn of any angle."""
    x, y, turns, rounds = 0.0, 0.0, 0, []
    for limit in limits:
        rounds.append([(x, y)])
        for length in range(1, limit + 1):
            heading = radians(turns * degrees % 360)
            x, y, turns = x + length * sin(heading), y + length * cos(heading), turns + 1
            rounds[-1].append((round(x, 9), round(y, 9)))  # the same with any maths library
    return rounds


def passes_the_start(start: Point, end: Point) -> bool:
    """Whether a move reaches O once it has set off, to within rounding."""
    before, after = dist(start, (0, 0)), dist((0, 0), end)
    aside = (start[0] * end[1] - start[1] * end[0]) / dist(start, end)
    return before > 1e-6 and abs(aside) < 1e-6 and before + after < dist(start, end) + 1e-6


def doubled_edges(n: int, rounds: int) -> list[frozenset[tuple[int, int]]]:
    walked = Counter(map(frozenset, pairwise(walk(n, False, rounds))))
    return [edge for edge, times in walked.items() if times > 1]


def extent(rounds: Sequence[Round], margin: int) -> list[range]:
    points = [point for each in rounds for point in each]
    return [
        range(round(min(along)) - margin, round(max(along)) + margin + 1)
        for along in zip(*points, strict=True)
    ]


def plane(rounds: Sequence[Round], margin: int, cell_pixels: int, *caption: str) -> Panel:
    xs, ys = extent(rounds, margin)
    panel = Panel(xs, ys, cell_pixels, *caption)
    panel.grid(through_centres=True)
    panel.coordinates()
    return panel


def trace(panel: Panel, points: Round, colour: str, pen: float) -> None:
    """Draw moves, each with an arrowhead in the middle of its last cell."""
    panel.line(points, colour, pen)
    for start, end in pairwise(points):
        dx, dy = ((to - at) / dist(start, end) for at, to in zip(start, end, strict=True))
        direction = round(dx), round(dy)
        panel.dart((end[0] - dx / 2, end[1] - dy / 2), direction, colour, 5 + 2 * pen)


def ring_the_start(panel: Panel) -> None:
    panel.circle((0, 0), 5, fill="none", stroke=RED, stroke_width=2)


def round_by_round() -> str:
    rounds, panels = rounds_of([3] * 4), []
    for index, (points, colour) in enumerate(zip(rounds, ROUND_COLOURS, strict=True)):
        x, y = map(round, points[-1])
        panel = plane(rounds, 0, 32, coloured(f"round {index + 1}", colour), f"ends at ({x}, {y})")
        for earlier in rounds[:index]:
            panel.line(earlier, GREY, 1.5)
        trace(panel, points, colour, 3)
        ring_the_start(panel)
        panels.append(panel)
    return picture(f"N = 3, round by round. {RING}", panels)


def proof() -> str:
    """The spiral in its box, and the other rounds' starts outside it."""
    rounds = rounds_of([7] * 4)
    title = f"N = 7: {coloured('the spiral in its box', BLUE)}, and where each round starts"
    panel = plane(rounds, 1, 26)
    xs, ys = extent(rounds[:1], 0)
    panel.box((xs[0], ys[0]), (xs[-1], ys[-1]), fill=BLUE, opacity=0.15)
    for points, colour in zip(rounds[1:], ROUND_COLOURS[1:], strict=True):
        panel.line(points, colour, 1.2)
    trace(panel, rounds[0], BLUE, 3)
    names = {"O": (-0.5, 0), "T(O)": (0, -0.55), "T²(O)": (1, 0), "T³(O)": (0, 0.55)}
    for points, colour, (name, (dx, dy)) in zip(rounds, ROUND_COLOURS, names.items(), strict=True):
        x, y = points[0]
        panel.circle((x, y), 5, fill=colour)
        panel.label((x + dx, y + dy), name, colour, 14)
    centre = rounds[2][0][0] / 2, 0  # halfway from O to T²(O)
    panel.circle(centre, 5, fill=GREY)
    panel.label((centre[0] + 1.05, 0.45), "centre")
    return picture(title, [panel])


def doubled() -> str:
    """Every move keeps to its own left, so two that share an edge lie side by side."""

    def in_lanes(n: int, cell_pixels: int) -> Panel:
        rounds, edges = rounds_of([n] * 4), doubled_edges(n, 4)
        panel = plane(
            rounds,
            0,
            cell_pixels,
            f"N = {n}: the {len(edges)} shaded edges",
            "are walked once each way",
        )
        for edge in edges:
            panel.line(sorted(edge), GREY, 18, opacity=0.35)
        corners = [point for points in rounds for point in points[:-1]]
        aside, lane = 3.5 / cell_pixels, []
        for before, (x, y), after in zip(
            corners[-1:] + corners[:-1], corners, corners[1:] + corners[:1], strict=True
        ):
            # The outside of a right turn is away from both neighbouring corners.
            away_x = sum((x - other[0]) / dist((x, y), other) for other in (before, after))
            away_y = sum((y - other[1]) / dist((x, y), other) for other in (before, after))
            lane.append((x + aside * away_x, y + aside * away_y))
        for index, colour in enumerate(ROUND_COLOURS):
            trace(panel, (lane * 2)[index * n : (index + 1) * n + 1], colour, 2)
        panel.circle(lane[0], 5, fill="none", stroke=RED, stroke_width=2)
        return panel

    return picture(f"Each round has its own colour. {RING}", [in_lanes(3, 65), in_lanes(7, 25)])


def other_angles() -> str:
    def turning(degrees: int, n: int) -> Panel:
        q = 360 // gcd(degrees, 360)
        count = q // gcd(n, q)
        rounds = rounds_of([n] * (count if count > 1 else 4), degrees)
        xs, ys = extent(rounds, 0)
        side = max(len(xs), len(ys))
        xs, ys = (
            range(a[0] - (side - len(a)) // 2, a[-1] + 1 + (side - len(a) + 1) // 2)
            for a in (xs, ys)
        )
        fate = f"closes after {count} rounds" if count > 1 else "drifts"
        panel = Panel(xs, ys, 230 / side, f"{degrees}° (q = {q}), N = {n}", fate)
        for points in rounds[1:]:
            panel.line(points, GREY, 1.2)
        panel.line(rounds[0], BLUE, 2.5)
        for move in pairwise([point for points in rounds for point in points[1:]][:-1]):
            if passes_the_start(*move):
                panel.line(move, ORANGE, 2.5)
                panel.caption += (coloured("but this move passes O earlier", ORANGE),)
        ring_the_start(panel)
        return panel

    return picture(
        f"Other turns, with {coloured('the first round', BLUE)} in blue. {RING}",
        [turning(60, 4), turning(120, 5), turning(120, 6)],
        [turning(72, 3), turning(144, 4), turning(135, 7)],
    )


def growing() -> str:
    rounds, panels = rounds_of(range(1, 8)), []
    for last, cell_pixels, event in (3, 55, "passes"), (7, 25, "ends at"):
        panel = plane(rounds[:last], 1, cell_pixels, coloured(f"round {last} {event} O", BLUE))
        for earlier in rounds[: last - 1]:
            trace(panel, earlier, GREY, 1.2)
        trace(panel, rounds[last - 1], BLUE, 3)
        ring_the_start(panel)
        panels.append(panel)
    return picture(f"Round k has moves of length 1 to k. {RING}", panels)


def pictures() -> dict[str, str]:
    return {
        "rounds.svg": round_by_round(),
        "proof.svg": proof(),
        "doubled.svg": doubled(),
        "angles.svg": other_angles(),
        "growing.svg": growing(),
        **gallery(),
    }


if __name__ == "__main__":
    drawing.save("mouse", pictures())
