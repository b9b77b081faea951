"""Reference for the mouse: walk cell by cell, or add up the moves when N is large.

Both routes search for the first return to the start, even in mid-move, and neither
knows which N close. A lap is four rounds. It makes a multiple of four turns, so every
lap is a shifted copy of the first, and that bounds the search.
"""

import sys

MAX_N = 10**9
MAX_PICTURE_N = 100
MAX_WALKED_N = 50
LAP_ROUNDS = 4
OPEN_PICTURE_ROUNDS = 7

Point = tuple[int, int]


def rounds_to_search(lap: list[Point], shift: Point) -> int:
    """Return a number of rounds after which a first return is impossible.

    `lap` holds the first lap's outermost points, and `shift` is where that lap ends.
    A lap that begins further from the start than a lap can reach never touches it.
    """
    if shift == (0, 0):
        return LAP_ROUNDS
    reach = max(max(abs(x), abs(y)) for x, y in lap)
    return LAP_ROUNDS * (reach // max(abs(shift[0]), abs(shift[1])) + 1)


def returns_line(n: int, moves: int, distance: int, points: list[Point]) -> str:
    rounds = (moves + n - 1) // n
    width = max(x for x, _ in points) - min(x for x, _ in points)
    height = max(y for _, y in points) - min(y for _, y in points)
    return (
        f"{n} RETURNS rounds={rounds} moves={moves} distance={distance}"
        f" width={width} height={height}"
    )


def never_line(n: int, drift: Point) -> str:
    return f"{n} NEVER dx={drift[0]} dy={drift[1]}"


# Walking.


def walk(n: int, left: bool, rounds: int) -> list[Point]:
    """Return every grid point passed, in order, starting with (0, 0)."""
    x, y, dx, dy = 0, 0, 0, 1
    points = [(x, y)]
    for length in list(range(1, n + 1)) * rounds:
        for _ in range(length):
            x, y = x + dx, y + dy
            points.append((x, y))
        dx, dy = (-dy, dx) if left else (dy, -dx)
    return points


def move_starts(n: int, distance: int) -> list[int]:
    """Return the steps already taken as each move begins, in a walk of this length."""
    starts: list[int] = []
    steps = 0
    while steps < distance:
        starts.append(steps)
        steps += (len(starts) - 1) % n + 1
    return starts


def closed_path(n: int, left: bool) -> list[Point] | None:
    """Return the walk up to its first return, or None if it never returns."""
    lap = walk(n, left, LAP_ROUNDS)
    points = walk(n, left, rounds_to_search(lap, lap[-1]))
    if (0, 0) not in points[1:]:
        return None
    return points[: points.index((0, 0), 1) + 1]


def summary_by_walking(n: int, left: bool) -> str:
    path = closed_path(n, left)
    if path is None:
        return never_line(n, walk(n, left, 1)[-1])
    distance = len(path) - 1
    return returns_line(n, len(move_starts(n, distance)), distance, path)


def draw(n: int, left: bool) -> str:
    path = closed_path(n, left) or walk(n, left, OPEN_PICTURE_ROUNDS)
    marks: dict[Point, str] = {}  # by 2x and y
    for step in range(1, len(path)):
        (x0, y0), (x1, y1) = path[step - 1], path[step]
        stroke = "-" if y0 == y1 else "|"
        for spot in (2 * x0, y0), (x0 + x1, y0), (2 * x1, y1):
            marks[spot] = stroke if marks.get(spot, stroke) == stroke else "+"
    for step in [*move_starts(n, len(path) - 1), len(path) - 1]:
        x, y = path[step]
        marks[2 * x, y] = "+"
    marks[0, 0] = "S"
    columns = range(min(x for x, _ in marks), max(x for x, _ in marks) + 1)
    rows = range(max(y for _, y in marks), min(y for _, y in marks) - 1, -1)
    return "\n".join("".join(marks.get((x, y), " ") for x in columns).rstrip() for y in rows)


# Without walking. A family is every fourth move of one round. Its moves have the same
# heading, and their lengths are an arithmetic series. Four moves in a row, of lengths
# k to k + 3, go two cells back and two aside whatever k is, so a family's moves begin
# at evenly spaced points on a diagonal, and end on another.


def heading(left: bool, moves: int) -> Point:
    """Return the heading after this many moves."""
    dx, dy = [(0, 1), (1, 0), (0, -1), (-1, 0)][moves % 4]
    return (-dx if left else dx), dy


def families(longest: int) -> list[range]:
    """Split the lengths 1 to `longest` by family."""
    return [range(first, longest + 1, 4) for first in range(1, min(4, longest) + 1)]


def position(n: int, left: bool, moves: int) -> Point:
    """Return the position after this many moves."""
    x = y = 0
    for done in range(0, moves, n):
        for lengths in families(min(n, moves - done)):
            dx, dy = heading(left, done + lengths[0] - 1)
            total = len(lengths) * (lengths[0] + lengths[-1]) // 2
            x, y = x + total * dx, y + total * dy
    return x, y


def outermost(n: int, left: bool, moves: int) -> list[Point]:
    """Return the start, and where each family's first and last moves end."""
    return [(0, 0)] + [
        position(n, left, done + length)
        for done in range(0, moves, n)
        for lengths in families(min(n, moves - done))
        for length in (lengths[0], lengths[-1])
    ]


def bearing(n: int, left: bool, moves: int) -> tuple[int, int]:
    """Return how far ahead and how far aside the start is, after this many moves."""
    x, y = position(n, left, moves)
    dx, dy = heading(left, moves)
    return -(x * dx + y * dy), x * dy - y * dx


def first_return(n: int, left: bool, rounds: int) -> tuple[int, int] | None:
    """Return the moves begun and the distance covered at the first return, if any."""
    round_distance = n * (n + 1) // 2
    found = []
    for done in range(0, rounds * n, n):
        for lengths in families(n):
            # Even spacing leaves only one move that can be in line with the start.
            length = lengths[0]
            if len(lengths) > 1:
                _, first = bearing(n, left, done + lengths[0] - 1)
                _, second = bearing(n, left, done + lengths[1] - 1)
                length += 4 * (first // (first - second))
            if length not in lengths:
                continue
            ahead, aside = bearing(n, left, done + length - 1)
            if aside == 0 and 1 <= ahead <= length:
                before = done // n * round_distance + length * (length - 1) // 2
                found.append((done + length, before + ahead))
    return min(found, default=None)


def summary_without_walking(n: int, left: bool) -> str:
    lap_moves = LAP_ROUNDS * n
    lap = outermost(n, left, lap_moves)
    found = first_return(n, left, rounds_to_search(lap, position(n, left, lap_moves)))
    if found is None:
        return never_line(n, position(n, left, n))
    moves, distance = found
    # The last move stops at the start, so it cannot widen the bounding box.
    return returns_line(n, moves, distance, outermost(n, left, moves - 1))


# Input and output.


def parse(fields: list[bytes]) -> tuple[int, bool, bool]:
    """Return N, whether to turn left and whether to draw."""
    if not (fields[0].isdigit() and 1 <= int(fields[0]) <= MAX_N):
        raise ValueError(f"N must be a number from 1 to {MAX_N}")
    n, words = int(fields[0]), fields[1:]
    if not set(words) <= {b"left", b"draw", b"svg"}:
        raise ValueError("only left, draw and svg may follow N")
    if len(set(words)) < len(words):
        raise ValueError("a word is repeated")
    if b"draw" in words and b"svg" in words:
        raise ValueError("only one of draw and svg may be given")
    if (b"draw" in words or b"svg" in words) and n > MAX_PICTURE_N:
        raise ValueError(f"pictures go up to N = {MAX_PICTURE_N}")
    if b"svg" in words:
        raise ValueError("svg has no single right answer and cannot be stored as a case")
    return n, b"left" in words, b"draw" in words


def main() -> None:
    sys.set_int_max_str_digits(0)
    for number, line in enumerate(sys.stdin.buffer, 1):
        text = line.removeprefix(b"\xef\xbb\xbf" if number == 1 else b"")
        fields = text.lower().split()
        if not fields:
            continue
        if fields == [b"*"]:
            break
        try:
            n, left, picture = parse(fields)
        except ValueError as fault:
            sys.exit(f"line {number}: {fault}")
        summary = summary_by_walking if n <= MAX_WALKED_N else summary_without_walking
        print(summary(n, left), flush=True)
        if picture:
            print(draw(n, left), flush=True)


if __name__ == "__main__":
    main()
