"""The two promises of release 1.0.0: stored problems keep their verdicts, and the interface stays.

Both may gain, and neither may lose. Only the command line is used, so no restructuring of the
judge is a reason to edit this file.
"""

import json
import sys
import tomllib
from xml.etree import ElementTree

import pytest

from judge import __version__
from judge.tests.workspace import CHECKOUT, WRONG

# The problem's verdict, and its cases in the order of the report.
STORED = {
    "checker-cpp": ("JE", {"status-0": "AC", "status-1": "WA", "status-2": "WA", "status-3": "JE"}),
    "checker-py": ("WA", {"other": "WA", "reordered": "AC"}),
    "exact": ("WA", {"line-end": "WA", "same": "AC"}),
    "limits": (
        "MLE",
        {"memory": "MLE", "output": "OLE", "status": "RE", "time": "TLE", "within": "AC"},
    ),
    "lines": ("WA", {"blank-ends": "AC", "wider-gap": "WA"}),
    "saved": (
        "JE",
        {
            "sample/1": "AC",
            "2": "AC",
            "10": "AC",
            "hidden/both": "AC",
            "hidden/both-differ": "JE",
            "hidden/deep/er/v1.2": "AC",
            "hidden/empty": "AC",
            "hidden/no-answer": "JE",
            "hidden/no-input": "JE",
            "text/cr": "AC",
            "text/crlf": "AC",
            "text/no-final-newline": "AC",
            "text/utf-8-mark": "AC",
            "text/utf-16-be": "AC",
            "text/utf-16-be-mark": "AC",
            "text/utf-16-le": "AC",
            "text/utf-16-le-mark": "AC",
            "text/utf-32-be-mark": "AC",
            "text/utf-32-le-mark": "AC",
        },
    ),
    "sum": (
        "WA",
        {
            "sample/1": "AC",
            "sample/talk.interaction": "AC",
            "private/hidden/secret": "AC",
            "private/wrong.interaction": "WA",
        },
    ),
    "tokens": ("WA", {"far": "WA", "layout": "AC", "near": "AC"}),
    "unfinished": ("CE", {}),
}


@pytest.fixture(scope="module")
def stored(new_workspace, fill):
    return fill(new_workspace(), "release-1.0")


@pytest.fixture(scope="module")
def judged(stored):
    return stored.report("--testdata", "private", "--junit", "junit.xml").expect(2)


def test_stored_problems_keep_their_names(judged):
    assert list(judged.problems) == list(STORED)


@pytest.mark.parametrize("name", STORED)
def test_stored_problem_keeps_its_case_names_and_verdicts(judged, name):
    verdict, cases = STORED[name]
    problem = judged.problems[name]
    assert [(case["name"], case["verdict"]) for case in problem["cases"]] == list(cases.items())
    assert problem["verdict"] == verdict


def test_stored_reference_and_generator_still_serve(stored):
    stored.judge("audit", "sum").expect(0)
    stored.judge("audit", "sum", "--testdata", "private").expect(1, "wrong.interaction")
    stored.judge("stress", "sum", "--seed", "1", "--seconds", "0").expect(0)


def test_json_keeps_its_fields(judged):
    assert json.loads(judged.out)["version"] == 1
    for problem in judged.problems.values():
        assert isinstance(problem["message"], str)
        for case in problem["cases"]:
            assert isinstance(case["message"], str)
            assert case["message"] or case["verdict"] == "AC"
    assert "undeclared" in judged.problems["unfinished"]["message"]


def test_json_keeps_its_units(judged):
    limits = {case["name"]: case for case in judged.problems["limits"]["cases"]}
    assert limits["time"]["time_ms"] >= 250
    assert 16 * 1024 <= limits["memory"]["memory_kib"] < 1024 * 1024
    saved = {case["name"]: case for case in judged.problems["saved"]["cases"]}
    never_ran = saved["hidden/no-answer"]
    assert (never_ran["time_ms"], never_ran["memory_kib"]) == (None, None)


@pytest.mark.usefixtures("judged")
def test_junit_keeps_its_elements(stored):
    report = ElementTree.fromstring(stored.read("junit.xml"))
    suites = {suite.get("name"): suite for suite in report.iter("testsuite")}
    assert list(suites) == list(STORED)
    for name, (verdict, cases) in STORED.items():
        faults = {
            test.get("name"): [(e.tag, e.get("type")) for e in test if e.get("type")]
            for test in suites[name].iter("testcase")
        }
        assert faults == {
            case: [] if got == "AC" else [("error" if got == "JE" else "failure", got)]
            for case, got in (cases or {"build": verdict}).items()
        }


@pytest.mark.parametrize(
    ("arguments", "status"),
    [("run sum", 0), ("sum", 0), ("run lines", 1), ("run unfinished", 1), ("run absent", 2)],
)
def test_exit_status_stays(stored, arguments, status):
    stored.judge(*arguments.split()).expect(status)


@pytest.mark.parametrize(
    ("target", "recipe"),
    [
        ("test", "pytest"),
        ("lint", "ruff"),
        ("figures", "figures"),
        ("bench", "benchmark"),
        ("clean", ".build"),
        ("help", "Makefile"),
    ],
)
def test_other_make_target_stays(make, target, recipe):
    assert recipe in make("--dry-run", target).expect(0).out.replace(f"'{target}'", "")


def test_make_keeps_its_default_target_and_its_variables(space, make):
    space.problem().problem(WRONG, "wrong").helpers().write("given", "4 5\n")
    make().expect(2, "WA")
    make("add", "P=sum", "NAME=nine", "ARGS=--input given").expect(0)
    report = make("judge", "P=sum", "ARGS=--json -").expect(0)
    assert report.verdicts == {"sample/1": "AC", "hidden/nine": "AC"}


def test_installed_command_keeps_its_entry_point(space):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["scripts"]["judge"] == "judge.cli:main"
    script = (sys.executable, "-c", "import sys, judge.cli; sys.exit(judge.cli.main())")
    assert space.execute(*script, "--version").expect(0).out == f"judge {__version__}\n"
    space.execute(*script, "run", "absent").expect(2)
