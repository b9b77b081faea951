"""`judge new --listen`, with requests sent only to a port that the test's own listener holds."""

import json
import socket
import subprocess
from http.client import HTTPConnection

import pytest

from judge.tests.workspace import HANG_S, SUM, patch

TASK = {"name": "A. Sum", "tests": [{"input": "1 2\n", "output": "3\n"}]}
EXTENSION = {"Origin": "moz-extension://1b2c", "Content-Type": "application/json"}


class Listener:
    def __init__(self, space, patience_s, flags):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        prelude = patch("judge.tools.problems.listener", "PATIENCE_S", str(patience_s))
        arguments = "new", "--listen", "--port", str(self.port), *flags
        self.process = space.start(
            *arguments, prelude=prelude, stderr=subprocess.STDOUT, encoding="utf-8"
        )

    def post(self, body, headers=EXTENSION):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=HANG_S)
        connection.request("POST", "/", body and json.dumps(body), headers)
        with connection.getresponse() as response:
            return response.status

    def expect(self, status, *phrases):
        text = self.process.communicate(timeout=HANG_S)[0]
        assert self.process.returncode == status and "Traceback" not in text, text
        assert all(phrase in text for phrase in phrases), text
        return text


@pytest.fixture
def listen(space):
    started = []

    def start(*flags, patience_s=HANG_S):
        started.append(listener := Listener(space, patience_s, flags))
        greeting = listener.process.stdout.readline()
        assert "Traceback" not in greeting, listener.process.stdout.read()
        assert f"Listening on 127.0.0.1:{listener.port}" in greeting
        return listener

    yield start
    for listener in started:
        listener.process.kill()
        listener.process.wait()


def test_problem_arrives_after_requests_that_are_refused(space, listen):
    space.write("problems/template.cpp", SUM)
    listener = listen()
    with socket.create_connection(("127.0.0.1", listener.port)):  # browsers open idle ones
        for origin in "https://page.example", "null":
            assert listener.post(TASK | {"name": "Page"}, {"Origin": origin}) == 403
        assert listener.post(None, {"Content-Length": str((8 << 20) + 1)}) == 413
        assert listener.post(["no problem"]) == 400
        assert listener.post(TASK) == 200
        listener.expect(0, "page.example", "over 8 MiB", "Created problems/a-sum/solution.cpp")
    assert list(space.report().expect(0).problems) == ["a-sum"]


def test_contest_gets_safe_and_distinct_names(space, listen):
    names = {
        "A. Sum": "a-sum-2",
        "a sum!": "a-sum-3",
        "../../Ж. Задача\x1b[2J": "ж-задача-2j",
        "योग 求和": "योग-求和",
        "-❤️?": "problem",
        "𠀀" * 300: "𠀀" * 48,
    }
    before = space.problem(name="A-Sum").files()
    listener = listen()
    for title in names:
        assert listener.post(TASK | {"name": title, "batch": {"id": "x", "size": 6}}, {}) == 200
    *created, _, command = listener.expect(0, "a-sum-3/solution.cpp, with 1 sample").splitlines()
    assert len(created) == len(names) and "--watch a-sum-2 a-sum-3" in command
    assert {path.name for path in space.root.glob("problems/*")} == {"A-Sum", *names.values()}
    assert space.files().items() >= before.items()


def test_contest_keeps_what_it_can_and_names_the_rest(space, listen):
    listener, task = listen(patience_s=1), TASK | {"batch": {"id": "x", "size": 3}}
    listener.post(task | {"name": "Odd", "timeLimit": "2s"})
    listener.post(task | {"interactive": True})
    notes = "Note on a-sum: The problem is interactive", "add a-sum first", "--watch a-sum"
    listener.expect(2, "Not created: Odd: timeLimit", "1 problem of the contest never came", *notes)
    assert [path.name for path in space.root.glob("problems/*")] == ["a-sum"]


def test_taken_port_is_named(space):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        space.judge("new", "--listen", "--port", port).expect(2, port, "another program has it")
        space.judge("new", "sum", "--listen", "--port", port).expect(2, "leave out NAME")


@pytest.mark.parametrize(
    ("group", "name"),
    [
        ("Codeforces - Round 9 - Div. 2", "x/codeforces/round-9-div-2/a-sum"),
        ("../Kattis", "x/kattis/a-sum"),
    ],
)
def test_problems_go_into_the_collection_that_their_group_names(space, listen, group, name):
    listener = listen("--into", "x/{site}/{contest}")
    listener.post(TASK | {"group": group})
    listener.expect(0, f"problems/{name}/solution.cpp", f"--watch {name}")
    assert space.read(f"testdata/{name}/sample/1.in")


@pytest.mark.parametrize(
    ("into", "complaint"), [("{round}", "{site}"), ("sum/{site}", "a problem")]
)
def test_bad_collection_is_refused_before_listening(space, into, complaint):
    space.problem().judge("new", "--listen", "--into", into).expect(2, complaint)
