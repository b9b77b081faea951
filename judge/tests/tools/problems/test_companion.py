"""Problems that come as Competitive Companion's JSON."""

import json

import pytest

from judge.core.problem.layout import Layout
from judge.tests.downloads import COMPANION_TASK, new_from_companion
from judge.tests.fuzzing import check_damaged_copies
from judge.tests.steps import stored_settings
from judge.tests.workspace import SUM, adder
from judge.tools.problems import companion


def test_companion_json_gives_settings_and_samples(space):
    space.write("task.json", json.dumps(COMPANION_TASK).encode("utf-16"))
    space.judge("new", "sum", "--from", "task.json").expect(0)
    wanted = {
        "title": "A. Sum",
        "url": COMPANION_TASK["url"],
        "time_limit": 1.5,
        "memory_limit": 64,
    }
    assert stored_settings(space).items() >= wanted.items()
    assert space.read("testdata/sum/sample/1.in") == b"1 2\n"
    space.write("problems/sum/solution.cpp", SUM)
    space.judge().expect(0, "2 of 2 cases")


def test_problem_with_files_is_judged_through_them(space):
    files = {side: {"type": "file", "fileName": f"cow.{side[:-3]}"} for side in ("input", "output")}
    new_from_companion(space, **files).expect(0, "read the file cow.in", "write the file cow.out")
    reopen = (
        'struct Io { Io() { freopen("cow.in", "r", stdin); freopen("cow.out", "w", stdout); } }'
    )
    space.write("problems/sum/solution.cpp", adder(above=f"{reopen} io;"))
    space.judge().expect(0, "2 of 2 cases")


def test_wrapped_problem_with_a_pattern_no_samples_and_little_memory(space):
    unusual = {"input": {"type": "regex", "pattern": "sum.*[.]txt"}, "tests": [], "memoryLimit": 1}
    wrapped = json.dumps({"url": "", "parser": "", "result": COMPANION_TASK | unusual})
    made = space.judge("new", "sum", "--from", "-", stdin=wrapped)
    made.expect(0, "sum.*[.]txt", "reads standard input", "over 1 MiB", "add sum statement")
    assert stored_settings(space)["memory_limit"] == 1
    assert "input_file" not in stored_settings(space)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('{"name": ', "is not valid JSON"),
        ("[]", "expected one problem"),
        (
            json.dumps(COMPANION_TASK | {"input": {"type": "file", "fileName": "../a"}}),
            "with no folder",
        ),
        (json.dumps(COMPANION_TASK | {"output": {"type": "file"}}), "nor a file with a fileName"),
        (json.dumps(COMPANION_TASK | {"timeLimit": "2s"}), "timeLimit must be a number"),
        (json.dumps(COMPANION_TASK | {"memoryLimit": -1}), "memoryLimit is -1"),
        (
            json.dumps(COMPANION_TASK | {"tests": [{"input": "1"}]}),
            "output of test 1 must be a string",
        ),
        (json.dumps(COMPANION_TASK | {"name": "\ud800"}), "surrogate"),
    ],
    ids=lambda value: value[:20],
)
def test_refusal_leaves_nothing_behind(space, text, complaint):
    space.write("task.json", text)
    space.judge("new", "sum", "--from", "task.json").expect(2, "task.json", complaint)
    assert list(space.files()) == ["task.json"]


def test_damaged_file_is_read_or_refused_by_name(chance, tmp_path):
    def parse(path):
        task = companion.read_task(path.read_bytes(), path)
        return companion.make_draft(task, path, Layout(tmp_path), "a")

    task = {"name": "A", "timeLimit": 1000, "input": {}, "tests": [{"input": "1", "output": "2"}]}
    check_damaged_copies(chance, tmp_path, parse, json.dumps(task).encode())
