"""What the terminal, JSON and JUnit reports say, and what they keep out."""

import json
import os
import pty
import re
from contextlib import suppress
from xml.etree import ElementTree

import pytest

from judge import __version__
from judge.tests.workspace import WRONG, adder, program

ALL_REPORTS = ("--verbose", "--json", "out/report.json", "--junit", "out/report.xml")


def three_reports(space, *arguments):
    screen = space.judge(*ALL_REPORTS, *arguments).expect(1).text
    cases = json.loads(space.read("out/report.json"))["problems"][0]["cases"]
    suites = ElementTree.fromstring(space.read("out/report.xml"))
    return screen, "".join(case["message"] for case in cases), "".join(suites.itertext())


def on_terminal(space, *arguments):
    screen, terminal = pty.openpty()
    shown = b""
    with space.start(*arguments, stdout=terminal, stderr=terminal):
        os.close(terminal)
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode()


def test_passing_run_is_a_line_for_each_problem_and_a_total(space):
    passed = space.problem(title="A + B", time_limit=1.5, memory_limit=64).judge().expect(0)
    line = r"AC  sum +1/1 cases +\d+ ms of 1.5 s +\d+\.\d MiB of 64 MiB +A \+ B\n"
    assert re.fullmatch(line + "1 of 1 case accepted\n", passed.text)


def test_wrong_answer_shows_input_place_and_a_rerun_that_works(space):
    space.problem().case("hidden/it's $HOME", "100 23", "124", folder="my cases")
    failed = space.judge("--testdata", "my cases").expect(1, "line 1, column 3")
    evidence = ["input     100 23", "expected  124", "got       123", "            ^"]
    assert "".join(f"        {line}\n" for line in evidence) in failed.out
    rerun = re.search("rerun +(.*)", failed.out)[1]
    space.execute("sh", "-c", rerun).expect(1, "it's $HOME", "0 of 1 case accepted")


def test_rerun_judges_the_attempt_that_failed(space):
    space.problem().write("my attempt.py", "print(4)")
    rerun = re.search("rerun +(.*)", space.judge("sum", "my attempt.py").expect(1).out)[1]
    space.execute("sh", "-c", rerun).expect(1, "my attempt.py", "0 of 1 case accepted")


def test_a_thousand_failures_fit_on_a_screen(space):
    space.problem(WRONG, cases={str(n): ("1 2", "3") for n in range(1000)})
    assert space.judge().expect(1, "990 more", "1,000 WA").out.count("\n") < 40
    assert len(re.findall(r"WA +\d+ +[\d.]+ ms", space.judge("--verbose").out)) == 1000


def test_json_has_the_promised_fields_and_nothing_else_is_printed(space):
    finished = space.problem().report().expect(0)
    case = finished.case
    assert 0 <= case["time_ms"] < 2000
    assert isinstance(case["memory_kib"], int)
    measured = {"time_ms": case["time_ms"], "memory_kib": case["memory_kib"]}
    cases = [{"name": "sample/1", "verdict": "AC", "message": "", **measured}]
    problems = [{"name": "sum", "verdict": "AC", "message": "", "cases": cases}]
    problems[0]["solution"] = "problems/sum/solution.cpp"
    assert json.loads(finished.text) == {"version": 1, "problems": problems}


def test_junit_tells_failures_from_errors(space):
    space.problem().case("<&>", "1 2", "4").problem("nonsense", "broken")
    space.write("testdata/sum/lonely.in", "")
    suites = ElementTree.fromstring(space.judge("--junit", "-").expect(2).out)
    assert [suites.get(count) for count in ("tests", "failures", "errors")] == ["4", "2", "1"]
    assert {
        (test.get("classname"), test.get("name")): [(e.tag, e.get("type")) for e in test]
        for test in suites.iterfind("testsuite/testcase")
    } == {
        ("broken", "build"): [("failure", "CE")],
        ("sum", "sample/1"): [],
        ("sum", "<&>"): [("failure", "WA")],
        ("sum", "lonely"): [("error", "JE")],
    }


def test_control_bytes_are_escaped_in_every_report(space):
    space.problem(program(r'fwrite("\xff\0\x1b[2J", 1, 6, stdout);'), title="\x1b[2J")
    for report in three_reports(space):
        assert r"\xff\x00\x1b[2J" in report
        assert report.replace("\n", "").isprintable()


@pytest.mark.parametrize("ending", ["", "return 1;"], ids=["WA", "RE"])
def test_blind_keeps_hidden_data_out_of_every_report(space, ending):
    space.problem(adder("a", after=f'fprintf(stderr, "%lld", b); {ending}'), cases={})
    space.case("sample/1", "555555 1", "0").case("hidden/1", "717171 727272", "737373")
    space.case("sample/1", "747474 757575", "767676", folder="secret")
    space.write("testdata/sum/talk.interaction", "<787878 1\n>797979\n")
    secrets = re.compile(r"(7\d)\1\1")
    assert all(map(secrets.search, three_reports(space, "--testdata", "secret")))
    for report in three_reports(space, "--testdata", "secret", "--blind"):
        assert not secrets.search(report)
        assert "555555" in report


def test_terminal_gets_colour_and_a_progress_line_that_is_erased(space):
    space.problem(adder(before="usleep(700000);"))
    progress, _, report = on_terminal(space).rpartition("\r\x1b[K")
    assert "sum 0/1" in progress
    assert report.startswith("\x1b[1;32mAC ")


def test_no_color_is_honoured(space):
    space.problem().environment["NO_COLOR"] = "1"
    assert on_terminal(space).rpartition("\r\x1b[K")[2].startswith("AC  sum")


def test_ascii_terminal_can_show_any_title(space):
    space.problem(title="Añadir").judge(PYTHONIOENCODING="ascii").expect(0, r"A\xf1adir")


def test_reader_that_leaves_early_causes_no_traceback(space):
    with space.problem().start() as judge:
        judge.stdout.close()
        assert judge.stderr.read() == b""


def test_report_that_cannot_be_written_is_an_error(space):
    space.problem().judge("--json", "problems").expect(2, "cannot write the report to problems")
    space.judge("--json", "-", "--junit", "-").expect(2, "cannot both write")


def test_version_help_and_usage(space):
    assert space.judge("--version").expect(0).out == f"judge {__version__}\n"
    commands = re.findall(r"^  (\w+)  ", space.judge("--help").expect(0).out, re.MULTILINE)
    assert len(commands) == 9
    for command in commands:
        space.judge(command, "--help").expect(0, f"usage: judge {command}")
    space.judge("--jobs", "0").expect(2, "not a whole number from 1")
    space.judge("--verb").expect(2, "unrecognized arguments")


def test_old_report_does_not_outlive_a_run_that_ends_early(space):
    space.problem().judge("--junit", "report.xml").expect(0)
    assert "report.xml" in space.files()
    space.judge("--junit", "report.xml", "--case", "absent").expect(2)
    assert "report.xml" not in space.files()


def test_misspelt_command_points_to_the_list(space):
    space.problem().judge("prefligt").expect(2, "`judge --help` lists the commands")
