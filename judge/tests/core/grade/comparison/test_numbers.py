"""Comparing numbers under a tolerance."""

from decimal import Decimal
from fractions import Fraction

import pytest

from judge.core.grade.comparison.numbers import Tolerance
from judge.tests.steps import verdicts_on_pairs
from judge.tests.workspace import CAT

# The answer, the output, and the verdict under a tolerance of 1e-6.
NUMBERS = {
    "zeros after the point": ("2", "2.000000000", "AC"),
    "a little over": ("2", "2.0000005", "AC"),
    "a little under": ("-2", "-1.9999995", "AC"),
    "an exponent": ("2000", "2e3", "AC"),
    "negative zero": ("0", "-0.000000", "AC"),
    "relatively close": ("1000000000", "1000000000.5", "AC"),
    "among words": ("Case 1: 2 0.5", "Case 1: 2.0 0.50", "AC"),
    "on many lines": ("2\n" * 40_000, "2.0\n" * 40_000, "AC"),
    "an integer for a fraction": ("2.0", "2", "AC"),
    "too far": ("2", "2.00001", "WA"),
    "two close integers": ("1000000000", "1000000001", "WA"),
    "two close integers, late": ("2\n" * 999 + "10000000 2", "2.0\n" * 999 + "10000001 2", "WA"),
    "not a number": ("2", "nan", "WA"),
}


@pytest.fixture(scope="module")
def compared(new_workspace):
    space = new_workspace()
    cases = {name: (output, answer) for name, (answer, output, _) in NUMBERS.items()}
    for mode in "lines", "tokens":
        space.problem(CAT, mode, cases, compare=mode, tolerance=1e-6)
    return [case for problem in space.report().problems.values() for case in problem["cases"]]


@pytest.mark.parametrize("name", NUMBERS)
def test_tolerance_applies_unless_both_numbers_are_integers(compared, name):
    assert [case["verdict"] for case in compared if case["name"] == name] == [NUMBERS[name][2]] * 2


def test_tolerance_leaves_negative_integers_exact(space):
    cases = {"integer": ("-10000001", "-10000000"), "fraction": ("-10000001", "-10000000.0")}
    space.problem(CAT, cases=cases, tolerance=1e-6)
    assert space.report().verdicts == {"integer": "WA", "fraction": "AC"}


def test_separate_tolerances_compare_integers_by_value_too(space):
    pairs = [("1001", "1000"), ("0.0005", "0.0001"), ("1003", "1000"), ("x", "0")]
    assert verdicts_on_pairs(space, pairs, relative_tolerance=0.002) == "AC WA WA WA"
    assert verdicts_on_pairs(space, pairs, absolute_tolerance=0.001) == "WA AC WA WA"
    assert (
        verdicts_on_pairs(space, pairs, absolute_tolerance=0.001, relative_tolerance=0.002)
        == "AC AC WA WA"
    )


def test_many_numbers_at_once_agree_with_one_at_a_time(chance):
    words = [
        b"1",
        b"01",
        b"-0",
        b"0",
        b"1.0",
        b"1.05",
        b"1e0",
        b"9e999",
        b"nan",
        b"1_0",
        b"10.",
        b"10",
        b"10.5",
        b"e",
        b"1.1.1",
    ]
    allowed = 0
    for _ in range(5000):
        tolerance = Tolerance(
            chance.choice([0, 0.06]), chance.choice([0, 0.06]), chance.random() < 0.5
        )
        theirs = chance.choices(words, k=3)
        ours = [word if chance.random() < 0.6 else chance.choice(words) for word in theirs]
        one_by_one = all(
            a == b or tolerance.allows(a, b) for a, b in zip(ours, theirs, strict=True)
        )
        assert tolerance.allows_all(ours, theirs) == one_by_one, (tolerance, ours, theirs)
        allowed += one_by_one and ours != theirs
    assert allowed > 100


def test_tolerance_holds_however_large_the_number(space):
    answer = "10000000000.000000"
    pairs = [(answer[:-2] + last, answer) for last in ("10", "02", "01")]
    pairs += [("100000000000000001", "100000000000000000"), ("1e-99999999999999999999", "1e-6")]
    assert verdicts_on_pairs(space, pairs, absolute_tolerance=1e-6) == "WA WA AC WA AC"


def test_tolerance_agrees_with_exact_fractions(chance):
    allowed = 0
    for _ in range(5000):
        absolute, relative = (chance.choice(["0", "1e-9", "1e-6", "0.1"]) for _ in range(2))
        wanted = Decimal(chance.randint(-999, 999)).scaleb(chance.randint(-9, 18))
        bound = max(Decimal(absolute), Decimal(relative) * abs(wanted))
        nudge = chance.randint(-1, 1) * Decimal(1).scaleb(-chance.randint(3, 20))
        got = wanted + chance.choice([-1, 0, 1]) * bound + nudge
        is_close = abs(Fraction(got) - Fraction(wanted)) <= Fraction(bound)
        tolerance = Tolerance(float(absolute), float(relative), exact_integers=False)
        ours, theirs = str(got).encode(), str(wanted).encode()
        assert tolerance.allows_all([ours], [theirs]) == is_close, (tolerance, got, wanted)
        allowed += is_close
    assert 1000 < allowed < 4500
