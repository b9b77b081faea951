"""Which outputs each mode of comparing accepts."""

import re
from fractions import Fraction

import pytest

from judge.core.grade.comparison import compare
from judge.core.model import Settings
from judge.tests.fuzzing import write_scratch
from judge.tests.sources import UNHEX
from judge.tests.steps import verdicts_on_pairs
from judge.tests.workspace import adder

MODES = {
    "lines": {},
    "tokens": {"compare": "tokens"},
    "exact": {"compare": "exact"},
    "tolerance": {"tolerance": 1e-6},
}

# Expected, printed, and the verdicts in the order of MODES.
ROWS = {
    "same": (b"3\n", b"3\n", "AC AC AC AC"),
    "different": (b"3\n", b"4\n", "WA WA WA WA"),
    "crlf-expected": (b"3\r\n", b"3\n", "AC AC WA AC"),
    "crlf-printed": (b"3\n", b"3\r\n", "AC AC WA AC"),
    "trailing-space": (b"1 2", b"1 2 \n\n", "AC AC WA AC"),
    "no-final-newline": (b"3\n", b"3", "AC AC WA AC"),
    "line-break-for-space": (b"1 2\n", b"1\n2\n", "WA AC WA WA"),
    "two-spaces": (b"1 2\n", b"1  2\n", "WA AC WA WA"),
    "leading-blank-line": (b"3\n", b"\n3\n", "WA AC WA WA"),
    "joined-words": (b"a b\n", b"ab\n", "WA WA WA WA"),
    "split-word": (b"ab\n", b"a b\n", "WA WA WA WA"),
    "letter-case": (b"YES\n", b"yes\n", "WA WA WA WA"),
    "too-short": (b"1\n2\n", b"1\n", "WA WA WA WA"),
    "too-long": (b"1\n", b"1\n2\n", "WA WA WA WA"),
    "empty-expected": (b"", b"x", "WA WA WA WA"),
    "empty-printed": (b"3\n", b"", "WA WA WA WA"),
    "both-empty": (b"", b"", "AC AC AC AC"),
    "trailing-nul": (b"3\n", b"3\0\n", "WA WA WA WA"),
    "no-break-space": (b"3\n", "3\u00a0\n".encode(), "WA WA WA WA"),
    "within-absolute-error": (b"0.0\n", b"-0.0000009\n", "WA WA WA AC"),
    "within-relative-error": (b"1000000.0\n", b"1000000.9\n", "WA WA WA AC"),
    "just-the-tolerance": (b"0.5\n", b"0.500001\n", "WA WA WA AC"),
    "past-the-tolerance": (b"0.5\n", b"0.500002\n", "WA WA WA WA"),
    "exponent": (b"1.5\n", b"15e-1\n", "WA WA WA AC"),
    "nan": (b"1.5\n", b"nan\n", "WA WA WA WA"),
    "inf": (b"1.5\n", b"inf\n", "WA WA WA WA"),
    "overflow": (b"1.5\n", b"1e999\n", "WA WA WA WA"),
    "underscore": (b"1.5\n", b"1_5\n", "WA WA WA WA"),
    "underscore-that-python-reads": (b"15.0\n", b"1_5\n", "WA WA WA WA"),
    "integers-are-exact": (b"10000000 0.5\n", b"10000001 0.5\n", "WA WA WA WA"),
}

WORDS = [b"a", b"ab", b"1", b"10", b"1.0", b"1.04", b"1.3", b"10.5", b"1e0", b"-", b"\xff", b"\0"]
GAPS = [b" ", b" ", b"\n", b"\n", b" \n", b"\r\n", b"  ", b"\t", b"\n\n", b""]
TOLERANCE = 0.06


@pytest.fixture(scope="module")
def judged(new_workspace):
    space = new_workspace()
    cases = {name: (printed.hex(), expected) for name, (expected, printed, _) in ROWS.items()}
    for mode, settings in MODES.items():
        space.problem(UNHEX, mode, cases, **settings)
    problems = space.report().problems
    return {mode: {case["name"]: case for case in problems[mode]["cases"]} for mode in MODES}


@pytest.mark.parametrize("row", ROWS)
def test_verdict_in_each_mode(judged, row):
    assert [judged[mode][row]["verdict"] for mode in MODES] == ROWS[row][2].split()


def test_says_when_only_the_layout_differs(judged):
    assert "only the layout differs" in judged["lines"]["line-break-for-space"]["message"]
    assert "layout" not in judged["lines"]["joined-words"]["message"]


def test_says_where_a_short_output_ends(judged):
    assert judged["lines"]["too-short"]["message"].startswith("the output ends before line 2")


def test_ignore_case(space):
    pairs = [("Yes\nno", "YES\nNO"), ("yes ", "YES"), ("yet", "YES")]
    assert verdicts_on_pairs(space, pairs, ignore_case=True) == "AC AC WA"
    assert "got       yet" in space.report().cases["2"]["message"]


def test_byte_order_mark_in_the_output_is_wrong_whatever_the_answer_has(space):
    cases = {"plain": ("1 2", "3\n"), "marked": ("1 2", "\ufeff3\n")}
    space.problem(adder(before=r'printf("\xEF\xBB\xBF");'), cases=cases)
    assert space.report().verdicts == {"plain": "WA", "marked": "WA"}


def first_difference(folder, output, answer, rule):
    with (
        compare.open_text(write_scratch(folder / "output", [output])) as ours,
        compare.open_text(write_scratch(folder / "answer", [answer])) as theirs,
    ):
        return compare.first_difference(ours, theirs, rule)


def words_agree(got, wanted, tolerance):
    if got == wanted:
        return True
    if tolerance is None or all(word.lstrip(b"-").isdigit() for word in (got, wanted)):
        return False
    try:
        ours, theirs = Fraction(got.decode()), Fraction(wanted.decode())
    except ValueError:
        return False
    return abs(ours - theirs) <= Fraction(str(tolerance)) * max(1, abs(theirs))


def model_accepts(output, answer, mode, tolerance):
    if mode == "exact":
        return output == answer

    def layout(text):
        return [re.sub(rb"\S+", b"x", line.rstrip()) for line in text.rstrip().split(b"\n")]

    ours, theirs = output.split(), answer.split()
    return (
        len(ours) == len(theirs)
        and all(words_agree(*pair, tolerance) for pair in zip(ours, theirs, strict=True))
        and (mode == "tokens" or layout(output) == layout(answer))
    )


def similar_texts(chance):
    kinds = [GAPS, WORDS] * chance.randrange(14) + [GAPS]
    answer = [chance.choice(kind) for kind in kinds]
    output = answer.copy()
    for _ in range(chance.randrange(3)):
        place = chance.randrange(len(kinds))
        output[place] = chance.choice(kinds[place])
    if chance.random() < 0.3:
        output = [part.replace(b"\n", b" \n") for part in output]
    if chance.random() < 0.1:
        del output[chance.randrange(len(output)) :]
    return b"".join(output), b"".join(answer)


@pytest.mark.parametrize(
    ("mode", "tolerance"),
    [("exact", None), *((mode, t) for mode in ("lines", "tokens") for t in (None, TOLERANCE))],
)
def test_comparer_agrees_with_the_model(chance, tmp_path, monkeypatch, mode, tolerance):
    accepted, rule = 0, compare.Rule.of(Settings(compare=mode, tolerance=tolerance))
    for _ in range(2000):
        output, answer = similar_texts(chance)
        monkeypatch.setattr(
            "judge.core.grade.comparison.compare.STRIDE", chance.choice([1, 7, 20, 1000])
        )
        agrees = first_difference(tmp_path, output, answer, rule) is None
        assert agrees == model_accepts(output, answer, mode, tolerance), (output, answer)
        accepted += agrees
    assert 200 < accepted < 1800


@pytest.mark.parametrize("mode", ["lines", "tokens"])
def test_comparer_finds_one_wrong_byte_in_a_long_forgiven_output(chance, tmp_path, mode):
    answer = b"".join(b"%d %d\n" % (n, n * n) for n in range(20_000))
    output = answer.replace(b"\n", b" \r\n")
    digits = [digit.start() for digit in re.finditer(rb"\d", output)]
    for place in chance.sample(digits, 20):
        spoilt = output[:place] + b"x" + output[place + 1 :]
        wanted = place - 2 * output.count(b"\n", 0, place)
        assert first_difference(tmp_path, spoilt, answer, compare.Rule(mode)) == (place, wanted)
