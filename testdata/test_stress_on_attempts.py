"""`stress` gives an attempt at Ants or Blokus only what the contest could have given."""

import re
import subprocess
import sys

import pytest

from testdata.drawing import ROOT

# A plain exam answer, a bug to plant in it, and the form of an input in the contest.
EXAMS = {
    "ants": (
        "rejected/exam.cpp",
        ("1 <= x && x <= 11", "1 <= x && x <= 10"),
        r"(\d+ \d+ [TRBL]\n){2}([1-9]\d{0,4}\n)+-1",
    ),
    "blokus": (
        "run_time_error/five_lines.py",
        ("for y in range(1, 11)", "for y in range(1, 10)"),
        r"([A-J]\d \d+ \d \d\n?){5}",
    ),
}
BRIEF_SHRINKING = """from judge.tools.stress import shrinker
shrinker.SHRINK_SECONDS = 0.5
import judge.__main__"""


def stress(problem, source, *flags):
    command = sys.executable, "-c", BRIEF_SHRINKING, "stress", problem, "--solution", source, *flags
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize("problem", EXAMS)
def test_plain_exam_answer_survives(problem):
    source = ROOT / "testdata" / problem / "submissions" / EXAMS[problem][0]
    done = stress(problem, source, "--seed=1", "--seconds=1")
    assert done.returncode == 0, done


@pytest.mark.parametrize("problem", EXAMS)
def test_planted_bug_is_shown_on_an_input_of_the_contest(problem, tmp_path):
    name, (right, wrong), form = EXAMS[problem]
    source = ROOT / "testdata" / problem / "submissions" / name
    planted = tmp_path / source.name
    planted.write_text(source.read_text().replace(right, wrong))
    for seed in 1, 1000, 2000, 3000, 4000:
        done = stress(problem, planted, f"--seed={seed}", "--seconds=100")
        assert done.returncode == 1 and "WA  seed" in done.stdout, done
        shown = re.search(r"(?s)\n    input +(.*?)\n    \S", done.stdout)[1]
        assert re.fullmatch(form, re.sub(r"\n +", "\n", shown)), shown


@pytest.mark.parametrize(
    ("problem", "given"),
    [
        ("ants", "5 5 T\n3 9 B\n6\n"),
        ("ants", "5 5 t\n3 9 B\n6\n-1\n"),
        ("ants", "5 5 T\n3 9 B\n16346\n-1\n"),
        ("blokus", "F4 0 2 1\n"),
        ("blokus", "F4 0 2 1\n" * 4 + "A1 90 1 1\n"),
    ],
)
def test_reference_rejects_a_wider_input_only_for_the_contest(problem, given):
    for flags, status in ([], 0), (["--contest"], 1):
        command = sys.executable, ROOT / "testdata" / problem / "reference.py", *flags
        assert (
            subprocess.run(command, input=given.encode(), capture_output=True).returncode == status
        )
