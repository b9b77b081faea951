"""A report replaces no file of the user's, however its path is spelt."""

import json
import os
from xml.etree import ElementTree

import pytest

from judge.tests.steps import expect_refusal
from judge.tests.workspace import WRONG

SOLUTION = "problems/sum/solution.cpp"
OWN_FILES = {
    "attempt.cpp": WRONG,
    "notes.txt": "Try sorting first.\n",
    "package.json": '{"version": 1, "name": "mine"}\n',
    "others.xml": '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="pytest"/>\n',
    "photo.jpg": b"\xff\xd8\xff\x00",
}
EMPTY_FILES = [
    "problems/sum/problem.toml",
    "problems/sum/begun.h",
    "begun.cpp",
    "testdata/sum/silent.out",
    "testdata/sum/output1.txt",
    "private/sum/silent.out",
]


@pytest.mark.parametrize("flag", ["--json", "--junit"])
def test_report_flag_taken_for_a_switch_spares_the_solution(space, flag):
    expect_refusal(space.problem(), "run", flag, SOLUTION, naming=SOLUTION)


@pytest.fixture
def furnished(space):
    space.problem().helpers().write("testdata/sum/input1.txt", "1 2\n")
    space.case("silent", "1 2\n", "", folder="private")
    space.write("testdata/sum/silent.in", "0 0\n")
    for name, content in (OWN_FILES | dict.fromkeys(EMPTY_FILES, "")).items():
        space.write(name, content)
    return space


@pytest.mark.parametrize(
    "target", ["testdata/sum/sample/1.in", "testdata/sum/reference.py", *OWN_FILES, *EMPTY_FILES]
)
def test_report_replaces_no_file_of_the_users(furnished, target):
    flag = "--junit" if target.endswith(".xml") else "--json"
    expect_refusal(furnished, "run", "--testdata", "private", flag, target, naming=target)


@pytest.mark.parametrize("target", [SOLUTION, "testdata/sum/silent.out"])
def test_report_does_not_reach_a_file_through_a_link(furnished, target):
    (furnished.root / "report.json").symlink_to(target)
    expect_refusal(furnished, "run", "--json", "report.json", naming="report.json")


def test_report_does_not_reach_a_file_through_a_hard_link(space):
    os.link(space.problem().root / SOLUTION, space.root / "report.json")
    expect_refusal(space, "run", "--json", "report.json", naming="report.json")


@pytest.mark.parametrize(
    "spelling",
    [
        "~/testdata/sum/output1.txt",
        "../../shortcut/output1.txt",
        "../../absent/../testdata/sum/output1.txt",
    ],
)
def test_report_spares_an_empty_answer_however_it_is_spelt(furnished, spelling):
    (furnished.root / "shortcut").symlink_to("testdata/sum")
    where = {"folder": "problems/sum", "HOME": str(furnished.root)}
    expect_refusal(furnished, "run", f"--json={spelling}", naming="output1.txt", **where)


def test_report_spares_the_attempt_being_judged_whatever_its_name(space):
    space.problem().write("begun", "")
    expect_refusal(space, "run", "sum", "--solution", "begun", "--json", "begun", naming="begun")


def test_report_spares_an_answer_that_reads_like_a_report(space):
    answer = "testdata/sum/sample/1.out"
    space.write(answer, space.problem().report().expect(0).out)
    expect_refusal(space, "run", "--json", answer, naming=answer)


def test_one_report_does_not_replace_the_other(space):
    same_file = str(space.problem().root / "report")
    expect_refusal(space, "run", "--json", "report", "--junit", same_file, naming="report")


@pytest.mark.parametrize("flag", ["--json", "--junit"])
def test_run_that_ends_early_removes_only_a_report(space, flag):
    space.problem().write("notes.txt", "Try sorting first.\n")
    before = space.files()
    space.judge("run", flag, "stale").expect(0)
    space.judge("run", "typo", flag, "stale").expect(2, "typo")
    space.judge("run", "typo", flag, "notes.txt").expect(2)
    assert space.files() == before


def test_report_still_goes_to_a_new_file_an_empty_one_a_report_or_a_device(space):
    space.problem().write("empty.txt", "")
    space.judge("--json", "new/report", "--junit", "empty.txt").expect(0)
    (space.root / "latest").symlink_to("new/report")
    space.problem(WRONG).judge("--json", "empty.txt", "--junit", "latest").expect(1)
    assert json.loads(space.read("empty.txt"))["problems"][0]["verdict"] == "WA"
    assert ElementTree.fromstring(space.read("new/report")).get("failures") == "1"
    space.judge("--json", os.devnull, "--junit", "/dev/stdout").expect(1, "<testsuites")


def test_report_that_cannot_be_written_is_an_error(space):
    space.problem().judge("--json", "problems").expect(2, "cannot write the report to problems")
    space.judge("--json", "-", "--junit", "-").expect(2, "cannot both write")


def test_old_report_does_not_outlive_a_run_that_ends_early(space):
    space.problem().judge("--junit", "report.xml").expect(0)
    assert "report.xml" in space.files()
    space.judge("--junit", "report.xml", "--case", "absent").expect(2)
    assert "report.xml" not in space.files()


@pytest.mark.parametrize("name", ["e.hh", "E.HPP", "e.c", "A.PY"])
def test_empty_source_is_never_taken_for_a_report(space, name):
    space.problem().write(name, "")
    space.judge("--json", name).expect(2, "was left alone")
    assert space.read(name) == b""


def test_report_spares_an_empty_answer_that_is_linked_in(space):
    space.problem(cases={}).case("1", "1 2", "", folder="outside")
    (space.root / "testdata").symlink_to("outside")
    space.write("outside/sum/input2.json", ""), space.write("outside/sum/output2.json", "")
    expect_refusal(space, "run", "--json", "testdata/sum/output2.json", naming="output2.json")
