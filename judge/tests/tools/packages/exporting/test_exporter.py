"""`judge export`, and importing what it wrote. CI also holds the same packages to problemtools."""

import json
import shutil
from pathlib import Path

import pytest

from judge.tests import exports
from judge.tests.icpc_packages import POINTS, TOLERANT, import_package
from judge.tests.steps import expect_refusal
from judge.tests.subtasks import one_group


def round_trip(space):
    """Return what the export said, and each submission's entry once it is imported again."""
    said = space.judge("export", "sum", "out.zip").expect(0)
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


def test_imported_scores_survive(space):
    import_package(space, POINTS).expect(0)
    said, entries = round_trip(space)
    said.expect(0, "not written yet: solution.cpp")
    assert {name: entry["points"] for name, entry in entries.items()} == {"plain": 100, "near": 92}


def test_jurys_solution_goes_in_once(space):
    import_package(space, TOLERANT).expect(0, "jury's submissions/accepted/sum.cc")
    space.judge("export", "sum", "out").expect(0)
    accepted = {path.name for path in space.root.glob("out/submissions/accepted/*")}
    assert accepted == {"solution.cpp", "near.py", "plain.py"}


def test_what_the_format_or_domjudge_cannot_do_is_named(space):
    space.problem().write("problems/sum/problem.toml", one_group(credit_on_fault="true"))
    space.write("testdata/sum/talk.interaction", "<2 2\n>4\n")
    space.write("testdata/sum/checker.py", "")
    said = space.judge("export", "sum", "out.zip").expect(0, "credit_on_fault", "talk.interaction")
    said.expect(0, "marks from release 10", "needs DOMjudge 9.0")


def test_interactive_sample_stays_with_its_dialogue_or_is_not_shown(space):
    exports.with_interactor(space).case("sample/2", "7 7", "14")
    space.write("testdata/sum/sample/1.interaction", "<1 2\n>3\n")
    space.judge("export", "sum", "out").expect(0, "made secret", "sample/2")
    space.judge("new", "again", "--from", "out").expect(0)
    space.judge("export", "again", "twice").expect(0)
    for package in "out", "twice":
        shown = list(space.root.glob(f"{package}/data/sample/1*"))
        assert {path.suffix for path in shown} == {".in", ".ans", ".interaction"}
        assert len({path.stem for path in shown}) == 1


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
    expect_refusal(space.problem(input_file="a.in"), "export", "sum", "out", naming="uses a.in")
    space.write(
        "problems/sum/problem.toml", 'group = [{name = "g", cases = ["private"], points = 1}]'
    )
    expect_refusal(space, "export", "sum", "out", naming="give --testdata")


@pytest.mark.parametrize("has_marks", [False, True])
def test_only_the_settings_decide_whether_a_package_is_scored(space, has_marks):
    space.problem(cases={"hidden/1": ("1 2", "3")})
    space.write("problems/sum/problem.toml", one_group("hidden/*") if has_marks else "")
    for folder, comment in ("a", ""), ("b", "# no points, no score"):
        space.write("testdata/sum/checker.py", comment)
        space.judge("export", "sum", folder).expect(0)
        assert (b"custom score" in space.read(f"{folder}/problem.yaml")) == has_marks
