"""judge new"""

import json
import re
import tomllib

import pytest

from judge.tests.workspace import CHECKOUT, SUM, adder

TASK = {
    "name": "A. Sum",
    "url": "https://judge.example/sum?a=1&b=2",
    "timeLimit": 1500,
    "memoryLimit": 64,
    "interactive": False,
    "input": {"type": "stdin"},
    "output": {"type": "stdout"},
    "tests": [{"input": "1 2\r\n", "output": "3"}, {"input": "2 2\n", "output": "4\n"}],
}


def settings(space):
    return tomllib.loads(space.read("problems/sum/problem.toml").decode())


def test_empty_folder_becomes_a_working_set(space):
    space.judge("new", "sum").expect(0, "Created problems/sum/solution.cpp")
    space.write("three", "3")
    space.judge("add", "sum", "1", "--sample", "--answer", "three", stdin="1 2").expect(1, "WA")
    space.write("problems/sum/solution.cpp", SUM)
    space.judge().expect(0)


def test_notes_have_the_standard_headings(space):
    space.judge("new", "sum").expect(0)
    started = re.findall("^## .*", space.read("problems/sum/README.md").decode(), re.MULTILINE)
    assert (started[0], started[-1]) == ("## Source", "## Going further")
    for problem in CHECKOUT.glob("problems/*/README.md"):
        assert re.findall("^## .*", problem.read_text("utf-8"), re.MULTILINE) == started


def test_companion_json_gives_settings_and_samples(space):
    space.write("task.json", json.dumps(TASK).encode("utf-16"))
    space.judge("new", "sum", "--from", "task.json").expect(0)
    wanted = {"title": "A. Sum", "url": TASK["url"], "time_limit": 1.5, "memory_limit": 64}
    assert settings(space).items() >= wanted.items()
    assert space.read("testdata/sum/sample/1.in") == b"1 2\n"
    space.write("problems/sum/solution.cpp", SUM)
    space.judge().expect(0, "2 of 2 cases")


def receive(space, **changes):
    return space.judge("new", "sum", "--from", "-", stdin=json.dumps(TASK | changes))


def test_own_template_is_copied_as_it_is(space):
    template = space.write("problems/template.cpp", f"// $title ${{x}} \r\n{SUM}").read_bytes()
    receive(space).expect(0)
    assert space.read("problems/sum/solution.cpp") == template
    space.judge().expect(0, "2 of 2 cases")


def test_problem_with_files_is_judged_through_them(space):
    files = {side: {"type": "file", "fileName": f"cow.{side[:-3]}"} for side in ("input", "output")}
    receive(space, **files).expect(0, "read the file cow.in", "write the file cow.out")
    reopen = (
        'struct Io { Io() { freopen("cow.in", "r", stdin); freopen("cow.out", "w", stdout); } }'
    )
    space.write("problems/sum/solution.cpp", adder(above=f"{reopen} io;"))
    space.judge().expect(0, "2 of 2 cases")


def test_interactive_samples_are_illustrations(space):
    receive(space, interactive=True).expect(0, "testdata/sum/interactor.py", "samples.md")
    assert settings(space)["interactive"] is True
    assert not [name for name in space.files() if name.endswith((".in", ".out"))]
    assert b"reads\n\n    2 2\n" in space.read("problems/sum/samples.md")
    space.judge().expect(2, "has no cases")


def test_wrapped_problem_with_a_pattern_no_samples_and_little_memory(space):
    unusual = {"input": {"type": "regex", "pattern": "sum.*[.]txt"}, "tests": [], "memoryLimit": 1}
    wrapped = json.dumps({"url": "", "parser": "", "result": TASK | unusual})
    made = space.judge("new", "sum", "--from", "-", stdin=wrapped)
    made.expect(0, "sum.*[.]txt", "reads standard input", "over 1 MiB", "add sum statement")
    assert settings(space)["memory_limit"] == 1
    assert "input_file" not in settings(space)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [("", "NAME"), ("sum --from a --from b", "only once"), ("sum --port 1", "only with --listen")],
)
def test_no_argument_is_dropped(space, arguments, complaint):
    space.judge("new", *arguments.split()).expect(2, complaint)
    assert not space.files()


def test_any_title_stays_text(space):
    title = 'Задача "$url" \\ <b>*😀*</b>\ntime_limit = 9\x1b\x7f'
    space.judge("new", "sum", "--from", "-", stdin=json.dumps(TASK | {"name": title})).expect(0)
    assert settings(space)["title"] == title
    heading = space.read("problems/sum/README.md").decode().splitlines()[0]
    assert heading == r'# Задача "\$url" \\ \<b\>\*😀\*\</b\> time\_limit = 9'


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('{"name": ', "is not valid JSON"),
        ("[]", "expected one problem"),
        (json.dumps(TASK | {"input": {"type": "file", "fileName": "../a"}}), "with no folder"),
        (json.dumps(TASK | {"output": {"type": "file"}}), "nor a file with a fileName"),
        (json.dumps(TASK | {"timeLimit": "2s"}), "timeLimit must be a number"),
        (json.dumps(TASK | {"memoryLimit": -1}), "memoryLimit is -1"),
        (json.dumps(TASK | {"tests": [{"input": "1"}]}), "output of test 1 must be a string"),
        (json.dumps(TASK | {"name": "\ud800"}), "surrogate"),
    ],
    ids=lambda value: value[:20],
)
def test_refusal_leaves_nothing_behind(space, text, complaint):
    space.write("task.json", text)
    space.judge("new", "sum", "--from", "task.json").expect(2, "task.json", complaint)
    assert list(space.files()) == ["task.json"]


@pytest.mark.parametrize("name", ["sum", "data-only", "../up", "a/b", ".dot"])
def test_never_overwrites_or_strays(space, name):
    before = space.problem().case("1", "", "", problem="data-only").files()
    space.judge("new", name).expect(2, name)
    assert space.files() == before
