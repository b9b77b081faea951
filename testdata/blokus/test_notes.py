"""Every figure and picture in the notes on Blokus."""

from itertools import product
from pathlib import Path

import pytest

from testdata.blokus import figures, reference
from testdata.blokus.reference import BOARD, PIECES, ROTATIONS, count, parse, shape, shifted
from testdata.drawing import ROOT

HERE = Path(__file__).parent
INPUTS = list(product(sorted(BOARD), ROTATIONS, (1, 2), (1, 2, 3, 4)))


def queries(*paths):
    return [parse(line.split()) for path in paths for line in path.read_bytes().splitlines()]


def test_the_cases_hold_every_input(notes):
    assert sorted(queries(*HERE.glob("hidden/every-input-*.in"))) == INPUTS
    assert f"only {len(INPUTS):,} inputs" in (ROOT / "testdata/README.md").read_text("utf-8")


def answer(line):
    return count(*parse(line.encode().split()))


def test_the_pictures_count_as_the_reference_does(notes):
    assert (HERE / "sample/statement.in").read_text().splitlines() == figures.SAMPLES
    for line in [*figures.SAMPLES, figures.TELLS_D_FROM_ITS_MIRROR]:
        assert figures.Query(line).fits_by_corner().total() == answer(line)
    assert f"`F4 0 2 1`, has these {answer('F4 0 2 1')} placements" in notes


def test_counting_by_hand(notes):
    rows = notes.table("| second link tile")
    assert [row[0] for row in rows] == list("1234")
    for tile, *by_shape, at_a_corner, in_all in rows:
        query = figures.Query(f"F4 0 2 {tile}")
        assert list(query.fits_by_corner().values()) == [int(at_a_corner)] * 2
        for piece, ways in zip(PIECES, by_shape, strict=True):
            assert (ways == "") == (int(tile) not in shape(piece, 0))
            assert len(list(query.placements(piece))) == 2 * int(ways or 0)
        middle = product(product((5, 6), repeat=2), ROTATIONS, (1, 2))
        assert {count(*first, int(tile)) for first in middle} == {int(in_all)}


def test_the_edge_takes_one_whole_corner_from_the_later_samples(notes):
    in_all = {int(row[0]): int(row[-1]) for row in notes.table("| second link tile")}
    later = [figures.Query(line) for line in figures.SAMPLES[1:]]
    for query in later:
        assert list(query.fits_by_corner().values()) == [in_all[query.second_link] / 2]
    assert "half of {}, {} and {}.".format(*(in_all[q.second_link] for q in later)) in notes


def test_the_marked_lines(notes):
    rows = [[cell.strip("`") for cell in row] for row in notes.table("| line")]
    assert len(rows) == 5
    for line, printed in rows:
        assert printed == str(answer(line) or "NONE")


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
    for flipped, counts in (False, real), (True, mirrored):
        drawn = figures.Query(figures.TELLS_D_FROM_ITS_MIRROR).placements("D", flipped)
        assert sum(reference.on_board(tiles) for _, tiles in drawn) == counts[telling]


def test_no_two_placements_cover_the_same_cells():
    for first_link, second_link in product((1, 2), (1, 2, 3, 4)):
        query = figures.Query(f"E5 0 {first_link} {second_link}")
        covered = [frozenset(t.values()) for piece in PIECES for _, t in query.placements(piece)]
        assert len(set(covered)) == len(covered) > 0


def test_pictures_are_fresh(notes):
    assert not notes.stale_pictures(figures.pictures()), "run `make figures`"
