"""Every figure and picture in the notes on Ants."""

from collections import Counter
from itertools import pairwise, product

from testdata.ants import backwards, figures
from testdata.ants.reference import RIGHT_OF, SIZE, history, move

ANTS = list(product(range(1, SIZE + 1), range(1, SIZE + 1), "TRBL"))


def start_of(*ants):
    return frozenset(), ants


def written(ant):
    return f"`{' '.join(map(str, ant))}`"


def fate(first, second):
    """Whether both ants leave, and after how many moves they have left or begin again."""
    states, cycle_start = history(start_of(first, second))
    if states[-1][1] == (None, None):
        return "both ants leave", len(states) - 1
    assert cycle_start == 0 and None not in states[-1][1]
    return "the first state returns", len(states)


def turned(ant):
    x, y, heading = ant
    return y, SIZE + 1 - x, RIGHT_OF[heading]


def test_a_quarter_turn_of_the_board_keeps_the_fate():
    for first, second in zip(ANTS, ANTS[137:] + ANTS[:137], strict=True):
        assert fate(first, second) == fate(turned(first), turned(second))


def test_census(notes):
    # By that symmetry, each start with ant 1 facing top stands for four.
    census = Counter(fate(a, b) for a, b in product(ANTS, ANTS) if a[2] == "T")
    assert f"all {4 * census.total():,} starts" in notes
    rows = notes.table("| fate")
    assert {row[0] for row in rows} == {kind for kind, _ in census}
    for kind, starts, span, example in rows:
        counts = {moves: 4 * count for (each, moves), count in census.items() if each == kind}
        assert (starts, span) == (f"{sum(counts.values()):,}", f"{min(counts)} to {max(counts)}")
        by_name = {written(ant): ant for ant in ANTS}
        assert fate(*map(by_name.get, example.split(" / "))) == (kind, max(counts))
    assert f"at most {max(moves for _, moves in census)} moves in all" in notes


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
    def parity(ant):
        return (ant[0] + ant[1] + "TRBL".index(ant[2])) % 2

    for ant, black in product(ANTS, (frozenset(), frozenset(ant[:2] for ant in ANTS))):
        [moved] = move((black, (ant,)))[1]
        assert moved is None or parity(moved) == parity(ant)


def test_pictures_are_fresh(notes):
    assert not notes.stale_pictures(figures.pictures()), "run `make figures`"
