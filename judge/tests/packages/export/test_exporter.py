"""`judge export`, and importing what it wrote. CI also holds the same packages to problemtools."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from judge.tests import exports
from judge.tests.icpc_packages import POINTS, import_package
from judge.tests.steps import expect_refusal
from judge.tests.workspace import CHECKOUT, adder


def round_trip(space, name="sum"):
    """Return what the export said, and each submission's entry once it is imported again."""
    said = space.judge("export", name, "out.zip").expect(0)
    space.judge("new", "again", "--from", "out.zip").expect(0)
    report = space.report("again", "--solution", "testdata/again/submissions")
    return said, {
        Path(entry["solution"]).stem: entry for entry in json.loads(report.out)["problems"]
    }


@pytest.mark.parametrize(
    ("make", "failing"),
    [
        (exports.with_tolerance, {"far": "WA", "late": "WA", "spins": "TLE"}),
        (exports.with_testlib_checker, {"nearly": "WA", "partly": "WA"}),
        (exports.with_interactor, {"wrong": "WA"}),
    ],
)
def test_verdicts_survive(space, make, failing):
    _, entries = round_trip(make(space))
    assert {name: e["verdict"] for name, e in entries.items() if e["verdict"] != "AC"} == failing
    assert len(entries["solution"]["cases"]) == len(exports.CASES)


def test_marks_survive(space):
    said, entries = round_trip(exports.with_subtasks(space))
    said.expect(0, "any marks at all make it accepted: wrong_answer/nearly.py")
    here = json.loads(space.report("sum", "--solution", "testdata/sum/submissions").out)["problems"]
    for name, points in exports.SUBTASK_MARKS.items():
        assert entries[name]["points"] == pytest.approx(points, abs=2e-4), name
        assert [e["points"] for e in here if Path(e["solution"]).stem == name] == [points]
    assert entries["solution"]["max_points"] == pytest.approx(60, abs=2e-4)
    space.judge("audit", "again").expect(0, "5 submissions as labelled")


def test_imported_scores_survive(space):
    import_package(space, POINTS).expect(0)
    said, entries = round_trip(space)
    said.expect(0, "not written yet: solution.cpp")
    assert {name: entry["points"] for name, entry in entries.items()} == {"plain": 100, "near": 92}


def test_ants_keeps_its_marks_and_its_notes_stay_out(space):
    for part in "problems/ants", "testdata/ants":
        shutil.copytree(CHECKOUT / part, space.root / part)
    (space.root / "problems/ants/statement/notes.md").symlink_to("../README.md")
    said, entries = round_trip(space, "ants")
    said.expect(0, "credit_on_fault", "statement.interaction", "prompts_and_labels.py")
    assert {name: e["points"] for name, e in entries.items()} == {"solution": 30, "upside_down": 17}
    with zipfile.ZipFile(space.root / "out.zip") as package:
        assert not any(b"Why it is right" in package.read(name) for name in package.namelist())
        assert package.read("problem_statement/problem.txt").startswith(b"Ants\n\nTwo ants")


def test_exports_are_alike_and_hold_private_cases_only_when_asked(space):
    space.problem(url="https://example.com/a_b").case("secret", "7 7", "14", folder="private")
    space.write("testdata/sum/recipe.toml", '[cases]\nmade = "generate 1"\n')
    space.helpers().judge("generate", "sum").expect(0)
    shutil.rmtree(space.root / "testdata/sum/generated")
    space.judge("export", "sum", "a.zip").expect(0, "stub", "accepts everything", "by lines")
    space.write("problems/sum/solution.cpp", space.read("problems/sum/solution.cpp"))
    space.judge("export", "sum", "b.zip").expect(0, "2 cases")
    assert space.read("a.zip") == space.read("b.zip")
    space.judge("export", "sum", "my-own", "--testdata", "private").expect(0, "3 cases", "rename")
    assert space.read("my-own/data/secret/2-private-secret.ans") == b"14\n"
    assert rb"a\_b" in space.read("my-own/problem_statement/problem.en.tex")


def test_what_would_be_judged_otherwise_is_refused(space):
    space.problem().write("taken/file", "")
    expect_refusal(space, "export", "sum", "taken", naming="exists already")
    expect_refusal(space, "export", "sum", "testdata/sum/out", naming="would become part of")
    space.problem(adder("a + K"), cxxflags=["-DK=2"])
    expect_refusal(space, "export", "sum", "out", naming="would not compile there")
    space.problem().write("testdata/sum/checker.py", "open(__file__[:-10] + 'words.txt')")
    expect_refusal(space, "export", "sum", "out", naming="words.txt'); make it a folder")
    (space.root / "testdata/sum/checker.py").unlink()
    expect_refusal(space.problem(input_file="a.in"), "export", "sum", "out", naming="uses a.in")
    space.write(
        "problems/sum/problem.toml", 'group = [{name = "g", cases = ["private"], points = 1}]'
    )
    expect_refusal(space, "export", "sum", "out", naming="give --testdata")
