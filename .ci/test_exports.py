"""Kattis's `verifyproblem`, which must be on PATH, agrees with what `judge export` writes."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from judge.tests import exports
from judge.tests.workspace import CHECKOUT, Workspace

# It would run Python on PyPy, and the part `statement` needs LaTeX.
LANGUAGES = f"""python3:
  name: Python 3
  compile: '{sys.executable} -m py_compile {{files}}'
  run: '{sys.executable} "{{mainfile}}"'
"""
PARTS = "config", "validators", "graders", "data", "submissions"


@pytest.fixture
def space(tmp_path):
    (tmp_path / "cache").mkdir()
    return Workspace(tmp_path, tmp_path / "cache")


def verified_scores(space, name):
    """Return the score of each submission, which is None where there are no scores."""
    space.write("packages/languages.yaml", LANGUAGES)
    space.judge("export", name, f"packages/{name}").expect(0)
    verified = space.execute("verifyproblem", f"packages/{name}", "-p", *PARTS)
    found = re.findall(
        r"/(\w+)\.\w+ \(.*\) OK: \w+(?: \(([\d.]+)\))?", verified.expect(0, " 0 errors").out
    )
    return {submission: float(score) if score else None for submission, score in found}


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("ants", {"solution": 30, "upside_down": 17}),
        ("blokus", {"solution": 10}),
        ("mouse", {"solution": None, "32_bits": None}),
    ],
)
def test_our_problems(space, name, scores):
    for part in "problems", "testdata":
        shutil.copytree(CHECKOUT / part / name, space.root / part / name)
    assert verified_scores(space, name) == scores
    space.judge("new", "again", "--from", f"packages/{name}").expect(0)
    space.judge("audit", "again").expect(0)
    report = space.report("again", "--solution", "testdata/again/submissions")
    entries = json.loads(report.out)["problems"]
    assert {Path(entry["solution"]).stem: entry.get("points") for entry in entries} == scores


@pytest.mark.parametrize(
    ("make", "scores"),
    [
        (exports.with_tolerance, dict.fromkeys(["solution", "far", "late", "spins"])),
        (exports.with_testlib_checker, dict.fromkeys(["solution", "padded", "nearly", "partly"])),
        (exports.with_interactor, dict.fromkeys(["solution", "wrong"])),
        (exports.with_subtasks, exports.SUBTASK_MARKS | {"solution": 60}),
    ],
)
def test_small_problems(space, make, scores):
    assert verified_scores(make(space), "sum") == pytest.approx(
        scores, abs=0.5
    )  # as it prints them
