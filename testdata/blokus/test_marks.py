"""Blokus earns two marks for each of the contest's five lines, as a teacher reads them."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from testdata.blokus import checker
from testdata.drawing import ROOT

HERE = Path(__file__).parent


def run_checker(folder, name, output):
    (folder / "output").write_bytes(output)
    paths = HERE / f"{name}.in", folder / "output", HERE / f"{name}.out"
    command = [sys.executable, HERE / "checker.py", *paths]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode, done.stderr.splitlines()


def test_each_attempt_gets_two_marks_a_line(tmp_path):
    five_lines = (HERE / "submissions/run_time_error/five_lines.py").read_text()
    attempts = {
        "five_lines.py": (five_lines, 10),
        "zero_for_none.py": (five_lines.replace('ways or "NONE"', "ways"), 8),
        "crashes_on_line_3.py": (five_lines + "    _ < 1 or __import__('os').abort()\n", 4),
        "prompts.py": (five_lines.replace("input()", "input('Line: ')"), 10),
    }
    for name, (source, _) in attempts.items():
        (tmp_path / name).write_text(source)
    command = [sys.executable, "-m", "judge", "run", "blokus", "--solution", tmp_path, "--marked"]
    done = subprocess.run([*command, "--json", "-"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1, done
    entries = json.loads(done.stdout)["problems"]
    marks = {Path(e["solution"]).name: (e["points"], e["max_points"]) for e in entries}
    assert marks == {name: (points, 10) for name, (_, points) in attempts.items()}


CONTEST = "\n".join(checker.CONTEST_LINES)
ANSWERS = ["NONE", "8", "8", "1", "9"]

# In each list the common ways come first, and the rest follow the None.
BANNERS = [
    *["", "\n\n", "ACSL 2008/09 Contest #3\n", "*** Blokus ***\n=====\n", "Enter 5 lines:\n"],
    *["Blokus v1.2\nAnn Lee, grade 11\n", "\x1b[2J", "Period 3\n12/03/2024\n", None, "2026\n"],
    *["Line 1: Line 2: Line 3: Line 4: Line 5: ", "Prints NONE if no piece fits\n"],
]
LAYOUTS = [
    *["{a}\n", "  {a} \r\n\n", "{n}. {a}\n", "{n}) {a}\n", "{n}.{a}\n", "Output {n}: {a}\n"],
    *["Case #{n}: {a}\n", "{n} {a}\n", "{n} - {a}\n", "> {a}\n", "Enter input{a}\n", "{a} "],
    *["Line {n} (e.g. F4 0 2 1)? The answer is {a}\n", "Enter line {n}\n{a}\n", "{q}\n{a}\n"],
    *["Line {n} of 5\n{a}\n", "Input {n}\nOutput {n}\n{a}\n", "\xd0\x92 {n}\n{a}\n", "{a}, "],
    *["{q} {a}\n", "Answer {n} = \x1b[1m{a}\x1b[0m\n", "Output {n}:\n{a}\n-----\n"],
    *["There are {a} ways\n", "The answer is {a}.\n", None, "{a} (line {n})\n", "{n} -{a}\n"],
    *["{a} of 16 fit\n", "{a}.0\n", "Tile {n}{n}: {a}\n", "{a}|{n}\n", "{a} {a}\n"],
]
FOR_NONE = ["NONE", "None", None, "no", "No piece fits (0)", "-"]
ENDINGS = ["", "Press any key\n", "Enter input: ", None, "Done in 3 ms\n", "Total: 26\n"]
ORDERS = [1, None, 1, 1, -1]


def random_layout(chance, is_common):
    def choose(ways):
        common = ways[: ways.index(None)]
        return chance.choice(common if is_common else [way for way in ways if way is not None])

    banner, layout, none, ending, order = map(choose, (BANNERS, LAYOUTS, FOR_NONE, ENDINGS, ORDERS))

    def output(answers):
        lines = [
            layout.format(n=n, q=q, a=none if a == "NONE" else a)
            for n, (q, a) in enumerate(zip(checker.CONTEST_LINES, answers, strict=True), 1)
        ]
        is_labelled = "{n}" in layout or "{q}" in layout
        return banner + "".join(lines[:: order if is_labelled else 1]) + ending

    return output


def marks(output):
    """Give None for an output that is left to the teacher."""
    try:
        return round(10 * checker.check(CONTEST, output, "\n".join(ANSWERS))[0])
    except checker.UnreadableError:
        return None


@pytest.mark.parametrize("is_common", [True, False])
def test_right_answers_in_any_layout_get_full_marks_or_none(is_common):
    chance, marked = random.Random(1), 0
    for _ in range(3000):
        output = random_layout(chance, is_common)(ANSWERS)
        assert marks(output) in ((10,) if is_common else (10, None)), output
        marked += marks(output) == 10
    print(f"{marked} of 3,000 layouts get marks")


@pytest.mark.parametrize("kind", ["plain", "common", "any"])
def test_wrong_answers_get_their_own_marks_or_none(kind):
    chance, marked = random.Random(2), 0
    for _ in range(3000):
        given = [
            chance.choice([right] * 8 + ["NONE", "0", "1", "2", "8", "18"]) for right in ANSWERS
        ]
        earned = 2 * sum(ours == theirs for ours, theirs in zip(given, ANSWERS, strict=True))
        layout = "\n".join if kind == "plain" else random_layout(chance, kind == "common")
        output = layout(given)
        assert marks(output) in ((earned,) if kind == "plain" else (earned, None, 0)), output
        marked += marks(output) == earned
    print(f"{marked} of 3,000 get marks")


@pytest.mark.parametrize(
    ("output", "earned"),
    [
        ("NONE\n" * 5, 2),
        ("NONE\n8\n", 4),
        ("NONE\n", None),
        ("Enter line 0\nNONE\nEnter line 1\n8\nEnter line 2\n", 4),
        ("Enter five lines: NONE\n8\n8\n1\n9\n9\n", 10),
        ("No piece fits\nThere are 8 ways\nThere are 8 ways\nThere is 1 way\n", None),
        ("ACSL Blokus, contest 3\nNONE\n8\n8\n1\n", None),
        ("NONE\nAnother (y/n)? ", None),
        ("NONE\neight\neight\none\nnine\n", None),
        ("8\n8\n1\n9\n", None),
        ("NONE 1 8 9\n" * 5, None),
        ("NONE\n7 or 8\n7, 8\n0/1\nOutput 5: 8 9\n", None),
        ("".join(f"try {guess}\n" for guess in [0, 2, 3, *ANSWERS]), None),
    ],
)
def test_marks_are_taken_only_where_the_reading_is_sure(output, earned):
    assert marks(output) == earned


@pytest.mark.parametrize(
    ("output", "status"),
    [
        (b"Contest #3\n1. 16\n2. 6\n3. 4\n4. 3", 0),
        (b"16 6 4 3\n", 0),
        (b"16\n6\n4\n3\n\n3\n", 1),
        (b"16\n6\n4\n3\n" + b" " * 10**6 + b"3\n", 1),
        (b"\xff\x00" * 10**6, 1),
        (b"9" * 10**6, 1),
        (b"", 1),
    ],
    ids=["labels", "one line", "one more", "one more far on", "binary", "digits", "empty"],
)
def test_other_cases_are_read_alike_and_need_every_answer(tmp_path, output, status):
    got, message = run_checker(tmp_path, "sample/statement", output)
    assert got == status
    assert all(len(line) <= 100 and line.isprintable() for line in message)


def test_message_pairs_a_wrong_answer_with_its_input(tmp_path):
    assert run_checker(tmp_path, "hidden/loose-layout", b"16\n7\n") == (
        1,
        ["1 of 2 answers is wrong", "for j1 90 2 2 expected 6, got 7"],
    )
