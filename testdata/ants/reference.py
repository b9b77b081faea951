"""Reference for Ants: record every state until one repeats, then look answers up.

With `--contest` it also rejects every input that the Olympiad could not have given.
"""

import re
import sys
from collections.abc import Iterable

SIZE = 11
LARGEST_CONTEST_COUNT = 16345
STEP = {"T": (0, 1), "R": (1, 0), "B": (0, -1), "L": (-1, 0)}
RIGHT_OF = {"T": "R", "R": "B", "B": "L", "L": "T"}
LEFT_OF = {"T": "L", "L": "B", "B": "R", "R": "T"}

Ant = tuple[int, int, str] | None  # x, y and direction; None once removed
State = tuple[frozenset[tuple[int, int]], tuple[Ant, ...]]  # black squares, ants


def on_board(x: int, y: int) -> bool:
    return 1 <= x <= SIZE and 1 <= y <= SIZE


def move(state: State) -> State:
    black, ants = state
    moved: list[Ant] = []
    for ant in ants:
        if ant is None:
            moved.append(None)
            continue
        x, y, facing = ant
        dx, dy = STEP[facing]
        x, y = x + dx, y + dy
        if on_board(x, y):
            turn = LEFT_OF if (x, y) in black else RIGHT_OF
            moved.append((x, y, turn[facing]))
            black ^= {(x, y)}
        else:
            moved.append(None)
    return black, tuple(moved)


def history(state: State) -> tuple[list[State], int]:
    """Return every distinct state in order, and the index where the cycle starts."""
    seen: dict[State, int] = {}
    while state not in seen:
        seen[state] = len(seen)
        state = move(state)
    return list(seen), seen[state]


def display(state: State) -> str:
    black, ants = state
    rows = [
        "".join("*" if (x, y) in black else "." for x in range(1, SIZE + 1))
        for y in range(SIZE, 0, -1)
    ]
    rows += ["Removed" if ant is None else " ".join(map(str, ant)) for ant in ants]
    return "\n".join(rows)


def parse_ant(fields: list[bytes]) -> Ant:
    if len(fields) != 3:
        raise ValueError("expected x, y and a direction")
    x, y, letter = fields
    if not (x.isdigit() and y.isdigit() and on_board(int(x), int(y))):
        raise ValueError(f"x and y must be numbers from 1 to {SIZE}")
    facing = letter.upper().decode("latin-1")
    if facing not in STEP:
        raise ValueError("the direction must be T, B, L or R")
    return int(x), int(y), facing


def contest_lines(text: bytes) -> Iterable[bytes]:
    form = re.fullmatch(rb"(?:[1-9][0-9]? [1-9][0-9]? [TRBL]\n){2}((?:[1-9][0-9]*\n)+)-1\n", text)
    if not form or max(map(int, form[1].split())) > LARGEST_CONTEST_COUNT:
        sys.exit(f"the contest gives two ants, counts from 1 to {LARGEST_CONTEST_COUNT}, and -1")
    return text.splitlines()


def main() -> None:
    sys.set_int_max_str_digits(0)
    given = sys.stdin.buffer
    lines = enumerate(contest_lines(given.read()) if "--contest" in sys.argv else given, 1)

    ants: list[Ant] = []
    number = 0
    for number, line in lines:
        fields = line.removeprefix(b"\xef\xbb\xbf" if number == 1 else b"").split()
        if not fields:
            continue
        try:
            ants.append(parse_ant(fields))
        except ValueError as fault:
            sys.exit(f"line {number}: {fault}")
        if len(ants) == 2:
            break
    else:
        sys.exit(f"line {number + 1}: the start of ant {len(ants) + 1} is missing")

    states, cycle_start = history((frozenset(), tuple(ants)))
    period = len(states) - cycle_start
    now = 0
    for _, line in lines:
        text = line.strip()
        if text == b"-1":
            break
        if text.isdigit():
            now += int(text)
            if now >= len(states):
                now = cycle_start + (now - cycle_start) % period
            print(display(states[now]), flush=True)


if __name__ == "__main__":
    main()
