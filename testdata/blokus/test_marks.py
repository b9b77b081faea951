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

BANNERS = [
    *["", "\n\n", "ACSL 2008/09 Contest #3\n", "*** Blokus ***\n=====\n", "Enter 5 lines:\n"],
    *["Blokus v1.2\nAnn Lee, grade 11\n", "Line 1: Line 2: Line 3: ", "\x1b[2J"],
    "Period 3\n12/03/2024\n",
]
LAYOUTS = [
    *["{a}\n", "  {a} \r\n\n", "{n}. {a}\n", "{n}) {a}\n", "{n}.{a}\n", "Output {n}: {a}\n"],
    *["Case #{n}: {a}\n", "{n} {a}\n", "{n} - {a}\n", "> {a}\n", "Enter input{a}\n"],
    *["Line {n} (e.g. F4 0 2 1)? The answer is {a}\n", "Enter line {n}\n{a}\n", "{q}\n{a}\n"],
    *["Line {n} of 5\n{a}\n", "Input {n}\nOutput {n}\n{a}\n", "\xd0\x92 {n}\n{a}\n"],
    *["{q} {a}\n", "Answer {n} = \x1b[1m{a}\x1b[0m\n", "Output {n}:\n{a}\n-----\n"],
]
ENDINGS = ["", "Press any key\n", "Enter input: "]


def marks(output):
    return round(10 * checker.check(CONTEST, output, "\n".join(ANSWERS))[0])


def test_any_layout_earns_the_marks_of_its_answers():
    chance = random.Random(1)
    for _ in range(3000):
        given = [chance.choice([right, right, right, "None", "0", "18"]) for right in ANSWERS]
        banner, layout, ending = map(chance.choice, (BANNERS, LAYOUTS, ENDINGS))
        lines = enumerate(zip(checker.CONTEST_LINES, given, strict=True), 1)
        output = banner + "".join(layout.format(n=n, q=q, a=a) for n, (q, a) in lines) + ending
        right = sum(ours.upper() == theirs for ours, theirs in zip(given, ANSWERS, strict=True))
        assert marks(output) == 2 * right, output


@pytest.mark.parametrize(
    ("output", "earned"),
    [
        ("NONE\n" * 5, 2),
        ("0\n8\n8\n1\n9\n", 8),
        ("NONE\n8\n", 4),
        ("Enter line 0\nNONE\nEnter line 1\n8\nEnter line 2\n", 4),
        ("NONE\n-8\n8.\n8\n1\n9\n", 8),
        ("8\n8\n1\n9\n", 2),
        ("NONE 1 8 9\n" * 5, 0),
        ("NONE\n7 or 8\n7, 8\n0/1\nOutput 5: 8 9\n", 2),
        ("".join(f"try {guess}\n" for guess in [0, 2, 3, *ANSWERS]), 0),
        ("Line: 0\nLine: 8\nLine: 8\nLine: 1\nLine: 9\nLine: 9\n", 8),
        ("Enter five lines: NONE\n8\n8\n1\n9\n9\n", 10),
    ],
)
def test_each_answer_must_be_right_alone_and_in_its_place(output, earned):
    assert marks(output) == earned


@pytest.mark.parametrize(
    ("output", "status"),
    [
        (b"Contest #3\n1. 16\n2. 6\n3. 4\n4. 3", 0),
        (b"16 6 4 3\n", 1),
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
