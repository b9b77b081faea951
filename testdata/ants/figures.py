"""The pictures in the notes on Ants."""

from testdata import drawing
from testdata.ants import backwards
from testdata.ants.reference import LEFT_OF, RIGHT_OF, SIZE, STEP, State, history, move
from testdata.drawing import BLUE, GREEN, GREY, ORANGE, RED, WHITE, Panel, coloured, picture

SAMPLE_START: State = (frozenset(), ((5, 5, "T"), (3, 9, "B")))
CYCLE_START: State = (frozenset(), ((6, 6, "T"), (5, 8, "B")))

BLACK = "#30363d"
ANT_COLOURS = BLUE, ORANGE


def shared_square(state: State) -> tuple[int, int] | None:
    squares = [ant[:2] for ant in state[1] if ant]
    return squares[0] if len(set(squares)) < len(squares) else None


def board(state: State, xs: range, ys: range, cell_pixels: int, *caption: str) -> Panel:
    black, ants = state
    panel = Panel(xs, ys, cell_pixels, *caption)
    paper = (xs[0] - 0.5, ys[0] - 0.5), (xs[-1] + 0.5, ys[-1] + 0.5)
    panel.box(*paper, fill=WHITE, stroke=WHITE, stroke_width=4)  # a rim, for dark pages
    for square in sorted(black):
        panel.square(square, fill=BLACK)
    panel.grid()
    panel.coordinates()
    shared = shared_square(state)
    for ant, colour, side in zip(ants, ANT_COLOURS, (-1, 1), strict=False):
        if ant:
            x, y, heading = ant
            aside, length = (0.22 * side, 0.52) if shared else (0, 0.8)
            panel.dart((x + aside, y - aside), STEP[heading], colour, length * cell_pixels)
    return panel


def ant_lines(state: State) -> list[str]:
    return [
        coloured(f"ant {index + 1}: {backwards.written(ant)}", ANT_COLOURS[index])
        for index, ant in enumerate(state[1])
    ]


def one_move() -> str:
    def stages(black: frozenset[tuple[int, int]], colour: str, side: str) -> list[Panel]:
        before: State = black, ((5, 5, "T"),)
        after = move(before)
        states = {
            f"Facing {colour},": before,
            "it steps,": (black, ((5, 6, "T"),)),
            f"turns {side},": (black, after[1]),
            "and flips it.": after,
        }
        return [
            board(state, range(4, 7), range(5, 7), 32, caption, *ant_lines(state))
            for caption, state in states.items()
        ]

    return picture(
        "One ant's part of a move, in three stages",
        stages(frozenset(), "white", "right"),
        stages(frozenset({(5, 6)}), "black", "left"),
    )


def sample() -> str:
    states, _ = history(SAMPLE_START)
    captions = {0: "start", 6: "after 6 moves", 7: "after 1 more", 66: "after 59 more"}
    side = range(1, SIZE + 1)
    return picture(
        "The sample run, with x along the bottom and y up the side",
        [
            board(states[time], side, side, 16, caption, *ant_lines(states[time]))
            for time, caption in captions.items()
        ],
    )


def undoing() -> str:
    xs, ys = range(1, backwards.WIDTH + 1), range(1, backwards.HEIGHT + 1)
    panels = []
    for back in range(7):
        state = backwards.undo(backwards.PUZZLE, back)
        caption = [f"{back} move{'s' * (back > 1)} back" if back else "given", *ant_lines(state)]
        shared = shared_square(state)
        if shared:
            caption.append(coloured("on one square", RED))
        panels.append(board(state, xs, ys, 26, *caption))
        if shared:
            panels[-1].outline(shared, RED)
    return picture("Part 2(b): undoing six moves, ant 2 first in each", panels[:4], panels[4:])


def corner_square() -> str:
    """The square q is at (0, 0), in a region that only has to look arbitrary."""
    region = {0: range(-2, 1), -1: range(-3, 2), -2: range(-2, 2)}

    def visit(side: str, heading: str, colour: str) -> Panel:
        turn, onward = ("right", RIGHT_OF) if colour == "white" else ("left", LEFT_OF)
        (in_x, in_y), (out_x, out_y) = STEP[heading], STEP[onward[heading]]
        stays = out_x in region.get(out_y, ())
        verdict = "stays on green" if stays else coloured("leaves the green", RED)
        caption = f"from {side}, q {colour}:", f"it turns {turn} and", verdict
        panel = Panel(range(-3, 2), range(-2, 2), 32, *caption)
        for y, xs in region.items():
            for x in xs:
                panel.square((x, y), fill=GREEN, opacity=0.3)
        panel.square((0, 0), fill=WHITE if colour == "white" else BLACK)
        panel.grid()
        panel.outline((0, 0), GREEN)
        panel.coordinates(lambda x: f"x{x:+}" if x else "x", lambda y: f"y{y:+}" if y else "y")
        pen = BLUE if stays else RED
        panel.line([(-in_x, -in_y), (0, 0), (out_x, out_y)], pen, 3)
        panel.circle((-in_x, -in_y), 4, fill=pen)
        panel.dart((out_x, out_y), (out_x, out_y), pen, 18)
        panel.label((0.25, 0.3), "q", GREY if colour == "white" else WHITE)
        return panel

    arrivals = {"the left": "R", "below": "T"}
    return picture(
        f"The ant must stay on {coloured('the green squares', GREEN)}. "
        "Of those, q is the rightmost in the top row.\n"
        "It always arrives from the same side, and q changes colour at every visit.",
        [visit(*arrival, colour) for arrival in arrivals.items() for colour in ("white", "black")],
    )


def cycle() -> str:
    states, _ = history(CYCLE_START)
    squares = [ant[:2] for _, ants in states for ant in ants if ant]
    xs, ys = (range(min(along), max(along) + 1) for along in zip(*squares, strict=True))
    turn = [black for black, _ in states].index(frozenset(), 1) // 2  # between two white boards
    times = range(turn, turn + len(states) + 1)
    panels = [board(states[time % len(states)], xs, ys, 15, f"move {time}") for time in times]
    start = " and ".join(map(backwards.written, CYCLE_START[1]))
    return picture(
        f"The cycle of {len(states)} moves from {start}, left to right and then back again.\n"
        "The two boards in each column have the same colours.",
        panels[: len(states) // 2 + 1],
        panels[len(states) // 2 :][::-1],
    )


def pictures() -> dict[str, str]:
    return {
        "move.svg": one_move(),
        "sample.svg": sample(),
        "undo.svg": undoing(),
        "corner.svg": corner_square(),
        "cycle.svg": cycle(),
    }


if __name__ == "__main__":
    drawing.save("ants", pictures())
