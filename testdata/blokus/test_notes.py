"""Every figure and picture in the notes on Blokus."""

from itertools import product
from pathlib import Path

import pytest

from testdata.blokus import figures, reference
from testdata.blokus.reference import BOARD, PIECES, ROTATIONS, count, parse, shape, shifted

HERE = Path(__file__).parent
INPUTS = list(product(sorted(BOARD), ROTATIONS, (1, 2), (1, 2, 3, 4)))


def queries(*paths):
    return [parse(line.split()) for path in paths for line in path.read_bytes().splitlines()]


def test_the_cases_hold_every_input(notes):
    assert sorted(queries(*HERE.glob("hidden/every-input-*.in"))) == INPUTS
    assert f"only {len(INPUTS):,} inputs" in notes


def test_the_first_sample_is_drawn_in_full(notes):
    cell, rotation, *links = query = queries(HERE / "sample/statement.in")[0]
    drawn = list(figures.placements(shifted(shape("A", rotation), cell), *links))
    assert len(drawn) == count(*query)
    assert f"`F4 0 2 1`, has these {len(drawn)} placements" in notes


def counts_with_only(rows):
    """How often a piece that is drawn so fits each input."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(PIECES, "D", rows)
        placements = [shifted(shape("D", turn), cell) for turn in ROTATIONS for cell in BOARD]
        patch.setattr(reference, "PLACEMENTS", placements)
        return {query: count(*query) for query in INPUTS}


def test_the_sample_cannot_tell_d_from_its_mirror_image(notes):
    real, mirrored = counts_with_only(PIECES["D"]), counts_with_only([r[::-1] for r in PIECES["D"]])
    differing = {query for query in INPUTS if real[query] != mirrored[query]}
    assert differing.isdisjoint(queries(HERE / "sample/statement.in"))
    assert f"different answers on {len(differing)} inputs" in notes
    telling = parse(b"B2 0 2 1".split())
    otherwise = count(*telling) - real[telling] + mirrored[telling]
    assert f"`B2 0 2 1` gives {count(*telling)}, and would give {otherwise}" in notes


def test_no_two_placements_cover_the_same_cells():
    middle = shifted(shape("A", 0), (5, 5))
    for links in product((1, 2), (1, 2, 3, 4)):
        covered = [frozenset(tiles.values()) for *_, tiles in figures.placements(middle, *links)]
        assert len(set(covered)) == len(covered) > 0


def test_pictures_are_fresh(notes):
    assert not notes.stale_pictures(figures.pictures()), "run `make figures`"
