"""Every formula and picture in the notes on the mouse, against the reference's walk."""

import re
from fractions import Fraction
from itertools import pairwise
from math import dist, gcd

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


def test_other_angles(notes):
    assert (
        "If q divides N, the path drifts. Otherwise it closes after q / gcd(N, q) rounds" in notes
    )
    for turn in {Fraction(p, q) for q in range(1, 13) for p in range(q)}:
        p, q = turn.as_integer_ratio()
        for n in WALKED:
            ends = [points[-1] for points in figures.rounds_of([n] * (q + 1), 360 * p / q)]
            home = [r for r, end in enumerate(ends, 1) if dist(end, (0, 0)) < 1e-6]
            assert home[:1] == ([q // gcd(n, q)] if n % q else [])
            if n % q == 0:
                assert ends[-1] == pytest.approx([(q + 1) * along for along in ends[0]], abs=1e-6)


def test_135_degrees_passes_the_start_early(notes):
    early, last = (
        (number, length)
        for number, points in enumerate(figures.rounds_of([7] * 8, 135), 1)
        for length, move in enumerate(pairwise(points), 1)
        if figures.passes_the_start(*move)
    )
    assert last == (8, 7)
    assert f"passes O in move {early[1]} of round {early[0]}," in notes


def test_doubled_edges(notes):
    assert "a cross of 2(N\u22121) edges" in notes and "for N up to 120," in notes
    for n in range(1, 121):
        # A drifting round is at most N tall and sinks by N/2, so it cannot meet the third after it.
        doubled = figures.doubled_edges(n, 2 if n % 4 == 2 else 4)
        centre, arm = (n + 1) // 2, range(-(n // 2), n // 2 + 1)
        bars = [(centre + along, 0) for along in arm], [(centre, along) for along in arm]
        cross = {frozenset(edge) for bar in bars for edge in pairwise(bar)}
        assert set(doubled) == (cross if n % 4 == 3 else set())
        assert len(doubled) == (2 * (n - 1) if n % 4 == 3 else 0)


def test_a_limit_that_grows(notes):
    x, y, dx, dy, visits = 0, 0, 0, 1, []
    for limit in range(1, 1001):
        for length in range(1, limit + 1):
            ahead = -(x * dx + y * dy)
            if x * dy == y * dx and 1 <= ahead <= length:
                visits.append((limit, "end" if ahead == limit else "during"))
            x, y, dx, dy = x + length * dx, y + length * dy, dy, -dx
    assert visits == [(3, "during"), *((limit, "end") for limit in range(7, 1001, 8))]
    assert f"passes O during round {visits[0][0]}." in notes
    assert "".join(f"{limit}, " for limit, _ in visits[1:4]) + "..." in notes
    assert f"for {limit:,} rounds" in notes


def test_pictures_are_fresh(notes):
    assert not notes.stale_pictures(figures.pictures()), "run `make figures`"
