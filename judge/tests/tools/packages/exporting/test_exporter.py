"""`judge export`, and importing what it wrote. CI also holds the same packages to problemtools."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from judge.tests import exports
from judge.tests.icpc_packages import POINTS, import_package
from judge.tests.steps import expect_refusal
from judge.tests.subtasks import one_group
from judge.tests.workspace import adder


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


def test_statement_goes_in_and_the_notes_stay_out(space):
    space.problem().write("problems/sum/README.md", "The trick is to add.")
    space.write("problems/sum/statement/problem.en.tex", "\\problemname{Sum}\n$a \\le 9$\n")
    space.write("problems/sum/statement/solution.tex", "The trick is to add.")
    (space.root / "problems/sum/statement/notes.md").symlink_to("../README.md")
    space.write("problems/sum/problem.toml", one_group(credit_on_fault="true"))
    space.write("testdata/sum/talk.interaction", "<2 2\n>4\n")
    space.judge("export", "sum", "out.zip").expect(0, "credit_on_fault", "talk.interaction")
    with zipfile.ZipFile(space.root / "out.zip") as package:
        assert not any(b"trick" in package.read(name) for name in package.namelist())
        assert package.read("problem_statement/problem.txt") == b"Sum\na <= 9\n"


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


@pytest.mark.parametrize("has_marks", [False, True])
def test_only_the_settings_decide_whether_a_package_is_scored(space, has_marks):
    space.problem(cases={"hidden/1": ("1 2", "3")})
    space.write("problems/sum/problem.toml", one_group("hidden/*") if has_marks else "")
    for folder, comment in ("a", ""), ("b", "# no points, no score"):
        space.write("testdata/sum/checker.py", comment)
        space.judge("export", "sum", folder).expect(0)
        assert (b"custom score" in space.read(f"{folder}/problem.yaml")) == has_marks


@pytest.mark.parametrize(("output", "status"), [("3", 42), ("4", 43)])
def test_wrapped_checker_takes_three_arguments_and_can_tell_the_team(space, output, status):
    checker = 'tee "$3/teammessage.txt" | cmp -s - "$2" && exit 42; exit 43'
    space.problem(convention="icpc").script("testdata/sum/checker/run", checker)
    space.judge("export", "sum", "out").expect(0)
    folder, case = "out/output_validators/validator", "out/data/sample/1-1"
    space.execute("./build", folder=folder).expect(0)
    arguments = f"{case}.in", f"{case}.ans", space.scratch
    space.execute(f"{folder}/run", *arguments, stdin=f"{output}\n").expect(status)
    assert (space.scratch / "teammessage.txt").read_text() == f"{output}\n"
