"""Every figure and picture in the notes on Ants."""

from collections import defaultdict
from itertools import pairwise, product
from pathlib import Path

import pytest

from testdata.ants import backwards, figures
from testdata.ants.reference import RIGHT_OF, SIZE, history, move, on_board

ANTS = list(product(range(1, SIZE + 1), range(1, SIZE + 1), "TRBL"))
LEAVE, RETURN = "both ants leave", "the first state returns"

# For the census, a square is an index into the board's rows with a border round them.
ROW = SIZE + 2
BIT_OF = [on_board(x, y) << (ROW * y + x) for y in range(ROW) for x in range(ROW)]
STEPS = ROW, 1, -ROW, -1


def start_of(*ants):
    return frozenset(), ants


def written(ant):
    return f"`{backwards.written(ant)}`"


def parity(ant):
    return (ant[0] + ant[1] + "TRBL".index(ant[2])) % 2


def fate(*ants):
    """How a run ends, and after how many moves. The reference is too slow for every start."""
    places = start = [(ROW * y + x, "TRBL".index(heading)) for x, y, heading in ants]
    black = 0
    for moves in range(1, 10_000):
        before, places = places, []
        for square, heading in before:
            square += STEPS[heading]
            if bit := BIT_OF[square]:
                places.append((square, (heading + (3 if black & bit else 1)) % 4))
                black ^= bit
        if not places:
            return LEAVE, moves
        if not black and places == start:
            return RETURN, moves
    pytest.fail(f"{ants} neither leave nor return")


def fate_by_the_reference(*ants):
    states, cycle_start = history(start_of(*ants))
    if states[-1][1] == (None, None):
        return LEAVE, len(states) - 1
    assert cycle_start == 0
    return RETURN, len(states)


def turned(ant):
    x, y, heading = ant
    return y, SIZE + 1 - x, RIGHT_OF[heading]


@pytest.fixture(scope="module")
def census():
    """A quarter turn of the board keeps the fate, so each of these starts stands for four."""
    return {ants: fate(*ants) for ants in product(ANTS, ANTS) if ants[0][2] == "T"}


def test_the_census_agrees_with_the_reference_on_a_turned_board(census):
    for ants in list(census)[::53]:
        assert census[ants] == fate_by_the_reference(*map(turned, ants))


def test_census(notes, census):
    assert f"all {4 * len(census):,} starts" in notes
    lengths = defaultdict(list)
    for (first, second), (kind, moves) in census.items():
        lengths["equal" if parity(first) == parity(second) else "different", kind].append(moves)
    rows = notes.table("| parities")
    assert {tuple(row[:2]) for row in rows} == lengths.keys()
    by_name = {written(ant): ant for ant in ANTS}
    for parities, kind, starts, span, example in rows:
        moves = lengths[parities, kind]
        assert (starts, span) == (f"{4 * len(moves):,}", f"{min(moves)} to {max(moves)}")
        first, second = map(by_name.get, example.split(" / "))
        assert (parity(first) == parity(second)) == (parities == "equal")
        assert fate_by_the_reference(first, second) == (kind, max(moves))
    assert f"at most {max(moves for _, moves in census.values())} moves in all" in notes
    assert fate(*figures.CYCLE_START[1]) == (RETURN, min(lengths["different", RETURN]))


def test_every_cycle_is_a_palindrome_but_not_about_its_start(notes, census):
    cycles = [ants for ants, (kind, _) in census.items() if kind == RETURN]
    assert f"In all {4 * len(cycles):,} cycles" in notes
    for ants in cycles:
        boards = [black for black, _ in history(start_of(*ants))[0]]
        mirrors = [t for t, black in enumerate(boards) if black == boards[0]]
        mirrors = [t for t in mirrors if boards == boards[t::-1] + boards[:t:-1]]
        assert mirrors and 0 not in mirrors


def test_mark_scheme(notes):
    rows = notes.table("| test")
    inputs, largest = {}, 0
    for test, ants, counts, marks, total in rows:
        counts, marks = counts.split(", "), marks.split(", ")
        assert (len(marks), sum(map(int, marks))) == (len(counts), int(total))
        inputs[test] = [*ants.replace("`", "").split(" / "), *counts, "-1"]
        largest = max(largest, *map(int, counts))
    for_displays = sum(int(row[-1]) for row in rows)
    assert f"has {for_displays + 2} marks: {for_displays} for the displays" in notes
    assert f"No count is above {largest:,}," in notes
    cases = Path(__file__).parent.glob("hidden/mark-scheme-?.in")
    stored = {case.stem[-1]: case.read_text().splitlines() for case in cases}
    assert stored and stored.items() <= inputs.items()


def test_undoing_reverses_every_move_of_a_cycle():
    for ants in ((8, 5, "T"), (4, 6, "T")), ((6, 6, "T"), (6, 6, "T")):
        states, _ = history(start_of(*ants))
        both_on_board = [state for state in states if None not in state[1]]
        assert len(both_on_board) > 10
        for before, after in pairwise(both_on_board):
            assert backwards.undo(after) == before


def test_part_2b(notes):
    state = earlier = backwards.undo(backwards.PUZZLE, 6)
    assert f"```\n{backwards.show(earlier)}\n```" in notes.text
    for _ in range(6):
        state = move(state)
    assert state == backwards.PUZZLE


def test_the_order_of_undoing_matters(notes):
    places = {back: backwards.undo(backwards.PUZZLE, back)[1] for back in range(7)}
    shared = [str(back) for back, (first, second) in places.items() if first[:2] == second[:2]]
    assert f"as they do {' and '.join(shared)} moves back" in notes
    black, ants = backwards.undo(backwards.PUZZLE, 6, order=(0, 1))
    assert black == backwards.undo(backwards.PUZZLE, 6)[0]
    assert f"leaves the ants at {' and '.join(map(written, ants))}" in notes


def test_part_2c_an_ant_keeps_its_parity():
    for ant, black in product(ANTS, (frozenset(), frozenset(ant[:2] for ant in ANTS))):
        [moved] = move((black, (ant,)))[1]
        assert moved is None or parity(moved) == parity(ant)


def test_pictures_are_fresh(notes):
    assert not notes.stale_pictures(figures.pictures()), "run `make figures`"
