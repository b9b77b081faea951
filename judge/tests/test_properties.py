"""Seeded random inputs against plain models of the comparer, the shrinker and the parsers."""

import json
import random
import re
from fractions import Fraction
from itertools import pairwise

import pytest

from judge.disk.cases import natural_order
from judge.disk.scaffold import create_problem
from judge.execute.headers import dependencies
from judge.execute.pool import Pool
from judge.formats import companion, settings
from judge.formats.interaction import read_dialogue
from judge.formats.layouts import pair_up
from judge.formats.text import Text, clean
from judge.grade import compare
from judge.grade.numbers import Tolerance
from judge.hunt import shrink_draws
from judge.hunt.shrink_text import shrink
from judge.model import JudgeError, Settings
from judge.report.plain import escape

WORDS = [b"a", b"ab", b"1", b"10", b"1.0", b"1.04", b"1.3", b"10.5", b"1e0", b"-", b"\xff", b"\0"]
GAPS = [b" ", b" ", b"\n", b"\n", b" \n", b"\r\n", b"  ", b"\t", b"\n\n", b""]
TOLERANCE = 0.06


def write_scratch(path, chunks):
    path.unlink(missing_ok=True)
    path.write_bytes(b"".join(chunks))
    return path


@pytest.fixture
def chance():
    return random.Random(2000)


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
        monkeypatch.setattr(compare, "STRIDE", chance.choice([1, 7, 20, 1000]))
        ours = Text(write_scratch(tmp_path / "output", [output]))
        theirs = Text(write_scratch(tmp_path / "answer", [answer]))
        agrees = compare.first_difference(ours, theirs, rule) is None
        assert agrees == model_accepts(output, answer, mode, tolerance), (output, answer)
        accepted += agrees
    assert 200 < accepted < 1800


@pytest.mark.parametrize("mode", ["lines", "tokens"])
def test_comparer_finds_one_wrong_byte_in_a_long_forgiven_output(chance, tmp_path, mode):
    answer = b"".join(b"%d %d\n" % (n, n * n) for n in range(20_000))
    output = answer.replace(b"\n", b" \r\n")
    digits = [digit.start() for digit in re.finditer(rb"\d", output)]
    for place in chance.sample(digits, 20):
        spoilt = write_scratch(tmp_path / "output", [output[:place], b"x", output[place + 1 :]])
        ours, theirs = Text(spoilt), Text(write_scratch(tmp_path / "answer", [answer]))
        wanted = place - 2 * output.count(b"\n", 0, place)
        assert compare.first_difference(ours, theirs, compare.Rule(mode)) == (place, wanted)


def shrunk(given, fails):
    return shrink(given, lambda inputs: next(filter(fails, inputs), None))


def random_rows(chance):
    rows = [[chance.randrange(200) for _ in range(3)] for _ in range(chance.randint(1, 30))]
    return "".join(f"{a} {b} {c}\n" for a, b, c in rows).encode()


def test_shrinker_reaches_the_least_failing_number(chance):
    for _ in range(100):
        given = random_rows(chance)
        least = chance.randint(0, max(map(int, given.split())))
        found = shrunk(given, lambda text, least=least: max(map(int, text.split())) >= least)
        assert found == b"%d\n" % least


def test_shrinker_keeps_failing_and_leaves_no_line_to_drop(chance):
    for _ in range(100):
        given = random_rows(chance)
        residue = sum(given) % 5

        def fails(text, residue=residue):
            return sum(text) % 5 == residue and all(len(r.split()) == 3 for r in text.splitlines())

        found = shrunk(given, fails)
        assert fails(found) and len(found) <= len(given)
        lines = found.splitlines(keepends=True)
        shorter = (b"".join(lines[:row] + lines[row + 1 :]) for row in range(len(lines)))
        assert not any(fails(text) for text in shorter if text)


def test_cleaning_undoes_any_encoding_however_the_file_is_cut(chance):
    for _ in range(1000):
        lines = ["".join(chance.choices("1 é😀\t", k=chance.randrange(9))) for _ in range(20)]
        text = "".join(f"{line}\n" for line in lines)
        encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16", "utf-32"])
        data = text.replace("\n", chance.choice(["\n", "\r\n", "\r"])).encode(encoding)
        cuts = [0, *sorted(chance.choices(range(4, len(data)), k=9)), len(data)]
        chunks = [data[start:end] for start, end in pairwise(cuts)]
        assert b"".join(clean(chunks, "file")) == text.encode()


def random_text(chance):
    awkward = "\"'\\$#=[]{}<>\n\r\t\0\x1b\x7f\u2028\ufeff\uffffé😀 a1"
    return "".join(chance.choices(awkward, k=chance.randint(1, 12)))


def test_any_title_survives_the_settings_and_is_safe_to_show(chance, tmp_path):
    for number in range(60):
        wanted = Settings(random_text(chance), random_text(chance), chance.randint(1, 9999) / 1000)
        create_problem(tmp_path, str(number), companion.Statement(wanted))
        assert settings.load(tmp_path / f"problems/{number}/problem.toml") == wanted
        assert escape(wanted.title).isprintable()


def test_dialogue_keeps_its_lines_and_their_numbers(chance, tmp_path):
    for _ in range(200):
        rows = [*chance.choices([b"<1 2", b">3", b"", b"<", b"> <x ", b" "], k=9), b">"]
        path = write_scratch(tmp_path / "talk", [chance.choice([b"\n", b"\r\n"]).join(rows)])
        assert list(read_dialogue(path)) == [
            (number, row[:1] == b">", row[1:] + b"\n")
            for number, row in enumerate(rows, 1)
            if row.strip()
        ]


TASK = {"name": "A", "timeLimit": 1000, "input": {}, "tests": [{"input": "1", "output": "2"}]}
PARSERS = {
    "settings": (settings.load, b'title = "A"\ntime_limit = 1.5\ntolerance = 1e-6\n'),
    "dialogue": (lambda path: list(read_dialogue(path)), b"<1 2\n>3\n"),
    "companion": (lambda path: companion.parse(path.read_bytes(), path), json.dumps(TASK).encode()),
}
SCRAPS = [
    b"",
    b"\xff\xfe",
    b"\0",
    b'"',
    b"[",
    b"{}",
    b"9" * 5000,
    b"null",
    b"inf",
    b"\n",
    b"-",
    b"1",
]


@pytest.mark.parametrize("kind", PARSERS)
def test_damaged_file_is_read_or_refused_by_name(chance, tmp_path, kind):
    parse, sample = PARSERS[kind]
    refusals = 0
    for _ in range(600):
        start = chance.randrange(len(sample))
        parts = sample[:start], chance.choice(SCRAPS), sample[start + chance.randrange(5) :]
        try:
            parse(write_scratch(tmp_path / "damaged", parts))
        except JudgeError as error:
            assert "damaged" in str(error)
            refusals += 1
    assert 0 < refusals < 600


def test_make_rules_give_back_their_paths(chance):
    for _ in range(300):
        paths = ["/" + "".join(chance.choices("ab $#:.", k=6)) for _ in range(3)]
        spelt = [re.sub("[ #]", r"\\\g<0>", path).replace("$", "$$") for path in paths]
        assert dependencies("binary: " + chance.choice([" ", " \\\n "]).join(spelt)) == paths


def test_natural_order_sorts_numbers_by_value(chance):
    numbers = chance.sample(range(2000), 300)
    names = [f"case-{number}" for number in numbers]
    assert sorted(names, key=natural_order) == [f"case-{number}" for number in sorted(numbers)]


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


def replayed_list(draws):
    """A generator's model: a count from 1 to 40, then that many numbers below 1000."""
    count = draws.get("count", [0])[0] % 40
    items = [value % 1000 for value in draws.get("items", [])][: count + 1]
    return {"count": [count], "items": items + [7] * (count + 1 - len(items))}


def test_draws_shrink_to_the_items_that_matter(chance):
    for _ in range(100):
        best = replayed_list({"count": [39], "items": [chance.randrange(1000) for _ in range(40)]})
        least = chance.randint(8, sorted(best["items"])[-2])

        def first_smaller(proposals, least=least):
            nonlocal best
            for proposal, _ in proposals:
                made = replayed_list(proposal)
                if (
                    list(made.values()) < list(best.values())
                    and sum(x >= least for x in made["items"]) >= 2
                ):
                    best = made
                    return made
            return None

        assert shrink_draws.shrink(best, first_smaller)["items"] == [least, least]


def test_any_mix_of_layouts_pairs_each_input_with_its_own_answer(chance):
    layouts = [
        ("{}", "{}.a"),
        ("in/{}.txt", "out/{}.txt"),
        ("input{}.txt", "output{}.txt"),
        ("main.in.{}", "main.out.{}"),
        ("input/input{}", "output/output{}"),
    ]
    for _ in range(200):
        chosen = [
            (chance.choice(layouts), chance.choice(["", "bin/", "in-order/"]), n) for n in range(9)
        ]
        wanted = {
            folder + given.format(n): folder + answer.format(n)
            for (given, answer), folder, n in chosen
        }
        names = [*wanted, *wanted.values(), "input99.txt", "point.txt"]
        chance.shuffle(names)
        assert pair_up(names) == wanted


def test_pool_does_not_swallow_the_works_own_stop_iteration(space):
    with Pool(space.root, lambda *_: None) as pool, pytest.raises(StopIteration):
        pool.map(lambda _, item: next(iter(range(item))), [1, 0, 1])
