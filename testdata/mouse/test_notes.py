"""Every formula and picture in the notes on the mouse, against the reference's walk."""

import re
from fractions import Fraction

import pytest

from testdata.mouse import figures, reference
from testdata.mouse.reference import closed_path, position, walk

WALKED = range(1, 61)


def value(formula, **variables):
    """Read a formula as the notes print it, such as 3N/2\u22121."""
    python = formula.replace("\u2212", "-").replace("½", "(1/2)").replace(" to ", ",")
    python = re.sub(r"(?<=[\dNm])(?=[Nmr(])", "*", python)
    return eval(re.sub(r"\d+", r"Fraction(\g<0>)", python), {"Fraction": Fraction}, variables)


def rows_for(table, n):
    return [row[1:] for row in table if value(row[0], m=n // 4) == n]


def spans(points):
    return [(min(along), max(along)) for along in zip(*points, strict=True)]


@pytest.mark.parametrize("left", [False, True], ids=["right", "left"])
def test_theorem(notes, left):
    rows = {int(row[0]): row[1:] for row in notes.table("| N mod 4")}
    for n in [*WALKED, *range(10**9 - 3, 10**9 + 1)]:
        back_after, *formulas, symmetry = rows[n % 4]
        if back_after == "never":
            dx, dy = value(symmetry.partition(" by ")[2], N=n)
            claim = f"{n} NEVER dx={-dx if left else dx} dy={dy}"
        else:
            claim = "{} RETURNS rounds={} moves={} distance={} width={} height={}".format(
                n, back_after.split()[0], *(value(formula, N=n) for formula in formulas)
            )
        assert claim == reference.summary_without_walking(n, left)
        assert n not in WALKED or claim == reference.summary_by_walking(n, left)


def test_symmetry(notes):
    for residue, *_, symmetry in notes.table("| N mod 4")[:3]:
        for n in WALKED[int(residue) - 1 :: 4]:
            path = closed_path(n, False)
            (left, right), (bottom, top) = spans(path)
            centred = {(2 * x - left - right, 2 * y - bottom - top) for x, y in path}
            assert centred == {(-x, -y) for x, y in centred}
            assert (centred == {(y, -x) for x, y in centred}) == (symmetry == "quarter turn")


def test_the_spiral_and_its_motion(notes):
    for n in WALKED:
        [(end, box_x, box_y, motion, centre)] = rows_for(notes.table("| N | end"), n)
        m, spiral, two_rounds = n // 4, walk(n, False, 1), walk(n, False, 2)
        assert len(set(spiral)) == len(spiral)
        assert value(end, m=m) == spiral[-1]
        assert [value(box_x, m=m), value(box_y, m=m)] == spans(spiral)
        for step in range(0, len(spiral), n // 2 + 1):
            x, y = spiral[step]
            assert value(motion, m=m, x=x, y=y) == two_rounds[len(spiral) - 1 + step]
        if n % 4:
            x, y = value(centre, m=m)
            assert value(motion, m=m, x=x, y=y) == (x, y)


def test_the_start_lies_outside_every_other_rounds_box(notes):
    for n in WALKED:
        m, rounds_settled = n // 4, []
        [(_, _, _, motion, _)] = rows_for(notes.table("| N | end"), n)
        (_, right), (_, top) = spans(walk(n, False, 1))
        for round_number, point, reason in rows_for(notes.table("| N | r"), n):
            for r in range(1, 9) if round_number == "r" else [int(round_number)]:
                x, y = value(point, m=m, r=r)
                reasons = re.findall(r"([xy]) > ([^ ,]+)", reason)
                axis, bound = reasons[-1 if m == 0 else 0]
                coordinate, side = (x, right) if axis == "x" else (y, top)
                assert coordinate > value(bound, m=m) == side
                for _ in range(r):
                    x, y = value(motion, m=m, x=x, y=y)
                assert (x, y) == (0, 0)
                rounds_settled.append(r)
        assert rounds_settled == {0: [*range(1, 9)], 1: [1, 2], 2: [], 3: [1, 2]}[n % 4]


def test_examples(notes):
    for given, printed in notes.table("| input"):
        n, *words = given.strip("`").split()
        assert printed == f"`{reference.summary_by_walking(int(n), 'left' in words)}`"
    assert f"{reference.summary_by_walking(3, False)}\n{reference.draw(3, False)}\n" in notes.text


def test_oeis_terms(notes):
    ends = (position(n, False, n) for n in range(1, 9))
    assert "".join(f"{x * x + y * y}, " for x, y in ends) + "..." in notes


def test_pictures_are_fresh(notes):
    assert not notes.stale_pictures(figures.pictures()), "run `make figures`"
