"""Part 2(b): running the ants backwards. `python3 -m testdata.ants.backwards` prints the answer."""

from testdata.ants.reference import LEFT_OF, RIGHT_OF, STEP, Ant, State

PUZZLE_ROWS = [".**..", "...*.", "..*..", "..*..", ".....", "..*.."]
WIDTH, HEIGHT = len(PUZZLE_ROWS[0]), len(PUZZLE_ROWS)
PUZZLE: State = (
    frozenset(
        (x, HEIGHT - down)
        for down, row in enumerate(PUZZLE_ROWS)
        for x, mark in enumerate(row, 1)
        if mark == "*"
    ),
    ((4, 5, "B"), (2, 3, "B")),
)


def undo(state: State, moves: int = 1, order: tuple[int, int] = (1, 0)) -> State:
    """Ant 2 moved last, so it is undone first."""
    black, ants = state[0], list(state[1])
    for index in order * moves:
        ant = ants[index]
        assert ant is not None, "a removed ant leaves no trace of where it was"
        x, y, heading = ant
        black ^= {(x, y)}
        heading = (RIGHT_OF if (x, y) in black else LEFT_OF)[heading]
        ants[index] = x - STEP[heading][0], y - STEP[heading][1], heading
    return black, tuple(ants)


def written(ant: Ant) -> str:
    return " ".join(map(str, ant)) if ant else "Removed"


def show(state: State) -> str:
    black, ants = state
    rows = [
        "".join("*" if (x, y) in black else "." for x in range(1, WIDTH + 1))
        for y in range(HEIGHT, 0, -1)
    ]
    return "\n".join([*rows, *map(written, ants)])


if __name__ == "__main__":
    print(show(undo(PUZZLE, 6)))
