"""The pictures in the notes on Ants."""

from testdata import drawing
from testdata.ants import backwards, reference
from testdata.drawing import BLUE, ORANGE, grid, label, picture, placed, square, tag

SAMPLE_START: reference.State = (frozenset(), ((5, 5, "T"), (3, 9, "B")))


def board(state: reference.State, width: int, height: int, caption: str, size: float) -> list[str]:
    black, ants = state
    parts = [tag("rect", width=width, height=height, fill="#fff")]
    parts += [square(x - 1, height - y, "#30363d") for x, y in sorted(black)]
    parts.append(grid(width, height))
    for index, ant in enumerate(ants):
        if ant is None:
            continue
        x, y, heading = ant
        scale = 0.55 if index and ants[0] and ants[0][:2] == (x, y) else 1  # both must show
        pose = f"translate({x - 0.5} {height - y + 0.5}) rotate({90 * 'TRBL'.index(heading)})"
        arrow, colour = "M0-.45l.4.85-.4-.2-.4.2z", (BLUE, ORANGE)[index]
        parts.append(tag("path", d=arrow, fill=colour, transform=f"{pose} scale({scale})"))
    return [*parts, label(width / 2, height + size, caption, size)]


def pictures() -> dict[str, str]:
    states, _ = reference.history(SAMPLE_START)
    captions = {0: "start", 6: "after 6 moves", 7: "after 1 more", 66: "after 59 more"}
    sample = [
        placed(0.5 + 12 * index, 0.5, board(states[time], 11, 11, caption, 0.9))
        for index, (time, caption) in enumerate(captions.items())
    ]
    landscapes = {"given": backwards.PUZZLE, "6 moves earlier": backwards.undo(backwards.PUZZLE, 6)}
    puzzle = [
        placed(0.5 + 7 * index, 0.5, board(state, backwards.WIDTH, backwards.HEIGHT, caption, 0.6))
        for index, (caption, state) in enumerate(landscapes.items())
    ]
    return {"sample.svg": picture(48, 13.5, 16, sample), "undo.svg": picture(13, 8, 24, puzzle)}


if __name__ == "__main__":
    drawing.save("ants", pictures())
