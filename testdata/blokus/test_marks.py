"""Blokus earns two marks for each of the contest's five lines, and is compared by lines."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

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
        "crashes_on_line_3.py": (five_lines + "    assert _ < 1\n", 4),
        "prompts.py": (five_lines.replace("input()", "input('Line: ')"), 0),
    }
    for name, (source, _) in attempts.items():
        (tmp_path / name).write_text(source)
    command = [sys.executable, "-m", "judge", "run", "blokus", "--solution", tmp_path, "--marked"]
    done = subprocess.run([*command, "--json", "-"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1, done
    entries = json.loads(done.stdout)["problems"]
    marks = {Path(e["solution"]).name: (e["points"], e["max_points"]) for e in entries}
    assert marks == {name: (points, 10) for name, (_, points) in attempts.items()}


@pytest.mark.parametrize(
    ("output", "status", "opening"),
    [
        (b"NONE\n8\n8\n1\n9\nPress any key\n", 0, []),
        (b"NONE\n\n8\n1\n9\n", 7, ["points 0.8"]),
        (b"NONE\n8\n", 7, ["points 0.4"]),
        (b"\xff\x00" * 10**6, 1, ["5 of 5 lines differ"]),
    ],
    ids=["more follows", "one blank", "cut short", "binary"],
)
def test_a_right_line_keeps_its_marks(tmp_path, output, status, opening):
    got, message = run_checker(tmp_path, "hidden/contest-lines", output)
    assert (got, message[:1]) == (status, opening)
    assert all(len(line) <= 100 and line.isprintable() for line in message)


@pytest.mark.parametrize(
    ("output", "status"),
    [
        (b"16\n6\n4\n3", 0),
        (b"16 \r\n6\t\n4\n3\n\n \n", 0),
        (b"\n16\n6\n4\n3\n", 1),
        (b"16\n 6\n4\n3\n", 1),
        (b"16 6 4 3\n", 1),
        (b"16\n06\n4\n3\n", 1),
        (b"16\n6\n4\n3\n\n3\n", 1),
        (b"", 1),
    ],
)
def test_only_trailing_space_is_free(tmp_path, output, status):
    assert run_checker(tmp_path, "sample/statement", output)[0] == status


def test_message_pairs_a_wrong_line_with_its_input(tmp_path):
    assert run_checker(tmp_path, "hidden/loose-layout", b"16\n7\n") == (
        1,
        ["1 of 2 lines differs", "line 2: for 'j1 90 2 2' expected '6', got '7'"],
    )
