"""The two promises of release 1.1: stored problems keep their results, and the interface stays.

Both may gain, and neither may lose. Only the command line is used, and no message's wording is
checked, so no restructuring of the judge is a reason to edit this file. The entry point and the
make targets for developers are as in release 1.0, whose tests hold them.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import tomllib
from http.client import HTTPConnection
from types import NoneType
from xml.etree import ElementTree

import pytest

from judge.tests.workspace import HANG_S, JUDGE, wait_for

# The problem's verdict, and its cases in the order of the report, with the private ones.
STORED = {
    "ask-icpc": ("WA", {"hidden/right": "AC", "hidden/sign": "WA", "hidden/wrong": "WA"}),
    "ask-log": ("WA", {"hidden/right": "AC", "hidden/wrong": "WA"}),
    "ask-testlib": (
        "WA",
        {"hidden/right": "AC", "hidden/sign": "WA", "hidden/unlucky": "WA", "hidden/wrong": "WA"},
    ),
    "files": ("WA", {"sample/1": "AC", "hidden/line-end": "WA"}),
    "lines": (
        "WA",
        {
            "sample/blank-ends": "AC",
            "hidden/absolute": "AC",
            "hidden/big": "AC",
            "hidden/far": "WA",
            "hidden/layout": "WA",
            "hidden/relative": "AC",
            "in/a": "AC",
            "input1": "AC",
            "input.7": "AC",
            "input/input00": "AC",
            "tests/01": "AC",
            "private/hidden/secret": "WA",
        },
    ),
    "marks": (
        "WA",
        {
            "sample/1": "AC",
            "hidden/a-full": "AC",
            "hidden/b-half": "WA",
            "hidden/c-full": "AC",
            "hidden/d-zero": "WA",
            "hidden/e-crash": "RE",
            "hidden/f-doubled": "WA",
            "hidden/g-scored": "WA",
            "hidden/h-stored": "AC",  # the checker would reject it, and is not asked
            "hidden/i-malformed": "WA",
            "private/hidden/secret": "AC",
        },
    ),
    "package": (
        "AC",
        {
            "sample/1": "AC",
            "hidden/positive/1": "AC",
            "hidden/signed/1": "AC",
            "hidden/signed/2": "AC",
        },
    ),
    "sum": (
        "AC",
        {
            "sample/1": "AC",
            "hidden/large": "AC",
            "hidden/official/2": "AC",
            "hidden/official/input1": "AC",
            "hidden/small-odd": "AC",
            "hidden/two-digits": "AC",
            "private/hidden/secret": "AC",
        },
    ),
    "talk": (
        "WA",
        {
            "sample/unsorted": "AC",
            "hidden/two-rounds.interaction": "AC",
            "private/wrong.interaction": "WA",
        },
    ),
    "tokens": (
        "WA",
        {
            "sample/layout": "AC",
            "hidden/case": "AC",
            "hidden/far": "WA",
            "hidden/integers": "WA",
            "hidden/near": "AC",
        },
    ),
}

# The points and the most points: in total, and for each group in order.
MARKS = {
    "ask-icpc": ((7, 12), {"hidden": (7, 12)}),  # shares of 1, 0.75 and 0
    "ask-testlib": ((5, 16), {"hidden": (5, 16)}),  # 1, 0.25, 0 and 0
    "marks": (
        (53.5, 100),
        {
            "all": (5, 10),  # 1 and 0.5
            "each": (10, 16),  # 1, 0.5, 1 and 0
            "until failure": (2, 8),  # the same
            "as listed": (6, 12),  # 1, 1, 0 and 1
            "requires, met": (3, 3),
            "requires, unmet": (0, 7),
            "credit on fault": (3, 6),
            "no credit": (0, 6),
            "checker flags": (2.5, 5),  # twice 0.25
            "full score": (15, 20),
            "private": (7, 7),
        },
    ),
    "package": ((100, 100), {"positive": (40, 40), "signed": (60, 60)}),
    "sum": ((100, 100), {"small": (30, 30), "official": (70, 70)}),
}

# The verdict and the points of each program in this folder.
SUBMISSIONS = "testdata/sum/submissions"
ATTEMPTS = {
    f"{SUBMISSIONS}/accepted/plain.py": ("AC", 100),
    f"{SUBMISSIONS}/brute_force/recursive.py": ("RE", 100),
    f"{SUBMISSIONS}/partially_accepted/one_digit.py": ("WA", 30),
    f"{SUBMISSIONS}/rejected/difference.py": ("WA", 0),
    f"{SUBMISSIONS}/run_time_error/memory.py": ("MLE", 100),
    f"{SUBMISSIONS}/run_time_error/output.py": ("OLE", 100),
    f"{SUBMISSIONS}/time_limit_exceeded/slow.py": ("TLE", 100),
    f"{SUBMISSIONS}/wrong_answer/one_byte.py": ("WA", 100),
}
RIGHT = f"{SUBMISSIONS}/accepted/plain.py"
WRONG = f"{SUBMISSIONS}/rejected/difference.py"
WRONG_IF_LARGE = f"{SUBMISSIONS}/wrong_answer/one_byte.py"

KEYS = """title url time_limit memory_limit output_limit standard helper_standard compare
    ignore_case tolerance absolute_tolerance relative_tolerance input_file output_file interactive
    convention reference_validates check_only_differences reply_pattern unmarked_note group flags"""
GROUP_KEYS = "name cases points rule requires credit_on_fault"
FLAGS_KEYS = "cases validator checker full_score"


# It solves `files`, and has little to mutate, so that mutate is quick.
FEW_OPERATORS = """#include <stdio.h>
int main() {
    int n;
    fscanf(fopen("copy.in", "r"), "%d", &n);
    fprintf(fopen("copy.out", "w"), "%d\\n", n * n / n);
}
"""

# It prints the right sum, after an overflow that only a sanitizer sees.
OVERFLOWS = """#include <stdio.h>
int main() {
    int a, b;
    volatile int most = 2147483647;
    most = most + 1;
    if (scanf("%d %d", &a, &b) == 2) printf("%d\\n", a + b);
}
"""


@pytest.fixture(scope="module")
def stored(new_workspace, fill):
    return fill(new_workspace(), "release-1.1")


@pytest.fixture
def space(stored, fill):
    """For a test that changes the set. It is put back in place, so no program is built twice."""
    yield stored
    fill(stored, "release-1.1")


@pytest.fixture(scope="module")
def judged(stored):
    return stored.report("--testdata", "private", "--junit", "../problems.xml").expect(1)


@pytest.fixture(scope="module")
def attempts(stored):
    return stored.report("sum", "--solution", SUBMISSIONS, "--junit", "../attempts.xml").expect(1)


@pytest.fixture
def start(space):
    """Starts a command in a process group of its own, as a terminal does."""
    processes = []

    def started(*command):
        process = subprocess.Popen(
            command,
            cwd=space.root,
            env=space.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        processes.append(process)
        return process

    yield started
    for process in processes:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
        process.communicate(timeout=HANG_S)


def entries(report):
    return json.loads(report.out)["problems"]


def marks_of(problem):
    groups = [(g["name"], (g["points"], g["max_points"])) for g in problem["groups"]]
    return (problem["points"], problem["max_points"]), groups


def settings_of(space, name):
    return tomllib.loads(space.read(f"problems/{name}/problem.toml").decode())


def stored_case(space, name):
    return space.read(f"{name}.in").decode(), space.read(f"{name}.out").decode()


def reported_verdict(space):
    """The verdict in report.json, or None while a run has yet to write it."""
    try:
        return json.loads(space.read("report.json"))["problems"][0]["verdict"]
    except (FileNotFoundError, ValueError):
        return None


# Stored problems


def test_stored_settings_use_every_key_and_every_choice(stored):
    tables = [settings_of(stored, name) for name in STORED]
    groups = [group for table in tables for group in table.get("group", [])]
    flags = [flags for table in tables for flags in table.get("flags", [])]
    assert set().union(*tables) == set(KEYS.split())
    assert set().union(*groups) == set(GROUP_KEYS.split())
    assert set().union(*flags) == set(FLAGS_KEYS.split())
    assert {table.get("compare") for table in tables} == {None, "lines", "tokens", "exact"}
    assert {table.get("convention") for table in tables} == {None, "testlib", "icpc"}
    assert {group.get("rule") for group in groups} == {None, "all", "each", "until_failure"}


def test_stored_problems_keep_their_names(judged):
    assert list(judged.problems) == list(STORED)


@pytest.mark.parametrize("name", STORED)
def test_stored_problem_keeps_its_case_names_and_verdicts(judged, name):
    verdict, cases = STORED[name]
    problem = judged.problems[name]
    assert [(case["name"], case["verdict"]) for case in problem["cases"]] == list(cases.items())
    assert problem["verdict"] == verdict


@pytest.mark.parametrize("name", MARKS)
def test_stored_problem_keeps_its_marks(judged, name):
    total, groups = MARKS[name]
    assert marks_of(judged.problems[name]) == (total, list(groups.items()))


def test_stored_attempts_keep_their_verdicts_and_marks(attempts):
    got = [(entry["solution"], (entry["verdict"], entry["points"])) for entry in entries(attempts)]
    assert got == list(ATTEMPTS.items())


def test_imported_checker_still_gives_shares(stored):
    report = stored.report("package", "testdata/package/submissions/partially_accepted/unsigned.py")
    assert report.expect(1).verdicts["hidden/signed/1"] == "WA"
    groups = [("positive", (40, 40)), ("signed", (30, 60))]
    assert marks_of(report.problems["package"]) == ((70, 100), groups)


def test_stored_texts_are_still_shown(stored):
    stored.judge("run", "sum").expect(0, "A. Two numbers")
    stored.judge("run", "sum", WRONG_IF_LARGE).expect(1, "numbers past a hundred")
    stored.judge("preflight", "sum", "--solution", RIGHT).expect(0, "https://example.com/sum")
    stored.judge("run", "ask-testlib").expect(1, "the log holds an unlucky number")
    stored.judge("run", "ask-icpc").expect(1, "for the judges", "for the team")


def test_stored_set_passes_its_audit(stored):
    stored.judge("audit").expect(0)


def test_audit_still_checks_private_cases(stored):
    stored.judge("audit", "talk", "--testdata", "private").expect(1, "wrong.interaction")


@pytest.mark.parametrize(
    ("problem", "case", "given", "answer"),
    [
        ("sum", "hidden/wrong-answer", "2 2", "5"),
        ("sum", "hidden/past-the-default", "101 0", "101"),
        ("sum", "hidden/small-past-its-flag", "10 0", "10"),
        ("files", "hidden/wrong-answer", "5", "6"),
        ("talk", "hidden/wrong-answer", "x y", "x z"),
        ("ask-testlib", "hidden/negative", "-1 -1", ""),
        ("ask-icpc", "hidden/negative", "-1 -1", ""),
        ("package", "hidden/positive/negative", "-1 1", "-1"),
        ("package", "hidden/positive/three", "1 1 1", "1"),
    ],
)
def test_stored_helpers_still_find_a_bad_case(space, problem, case, given, answer):
    shutil.rmtree(space.root / "testdata" / problem / "submissions", ignore_errors=True)
    space.case(case, f"{given}\n", f"{answer}\n", problem)
    space.judge("audit", problem).expect(1, case)


def test_each_label_is_still_enforced(space):
    right, wrong = space.read(RIGHT), space.read(WRONG)
    shutil.rmtree(space.root / SUBMISSIONS)
    mislabelled = {
        "accepted/a.py": wrong,
        "brute_force/b.py": wrong,
        "partially_accepted/c.py": wrong,
        "rejected/d.py": right,
        "run_time_error/e.py": wrong,
        "time_limit_exceeded/f.py": wrong,
        "wrong_answer/g.py": right,
    }
    for name, source in mislabelled.items():
        space.write(f"{SUBMISSIONS}/{name}", source)
    space.judge("audit", "sum").expect(1, *mislabelled)


def test_submission_that_is_a_folder_is_still_judged(space):
    submissions = space.root / "testdata/package/submissions"
    (submissions / "wrong_answer/sum").rename(submissions / "accepted/sum")
    space.judge("audit", "package").expect(1, "accepted/sum")


# Commands


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("sum", 0),
        (f"sum {WRONG}", 1),
        ("run sum tokens", 1),
        ("run sum --no-such-flag", 2),
        ("run sum --solution absent.cpp", 2),
        (f"run sum tokens --solution {RIGHT}", 2),
        (f"preflight sum --solution {WRONG}", 1),
        ("audit absent", 2),
        ("bundle absent", 2),
        ("stress tokens", 2),  # it has no generator
        ("mutate tokens", 2),
        ("new sum", 2),
        (f"add sum large --input {RIGHT}", 2),
    ],
)
def test_exit_status_stays(stored, arguments, status):
    stored.judge(*arguments.split()).expect(status)


@pytest.mark.parametrize(
    ("arguments", "cases"),
    [
        ("sum --marked", "hidden/official/2 hidden/official/input1 hidden/small-odd"),
        ("sum --case sample --case small-*", "sample/1 hidden/small-odd"),
        ("sum --case hidden/l* --verbose", "hidden/large"),
        ("tokens --fail-fast --jobs 1", "sample/layout hidden/case hidden/far"),
    ],
)
def test_run_still_selects_cases(stored, arguments, cases):
    assert list(stored.report(*arguments.split()).cases) == cases.split()


def test_blind_still_hides_the_data(stored):
    arguments = "run", "lines", "--testdata", "private", "--case", "private/*"
    stored.judge(*arguments).expect(1, "seven", "eight")
    blind = stored.judge(*arguments, "--blind").expect(1, "private/hidden/secret")
    assert "seven" not in blind.text and "eight" not in blind.text


def test_sanitize_still_finds_an_overflow(space):
    space.write("mine.cpp", OVERFLOWS)
    space.report("sum", "mine.cpp").expect(0)
    assert space.report("sum", "mine.cpp", "--sanitize", "--case", "sample").case["verdict"] == "RE"
    stress = "stress", "sum", "--solution", "mine.cpp", "--seed", "1", "--seconds", "0"
    space.judge(*stress, "--sanitize").expect(1)


def test_watch_still_judges_each_change_until_it_is_interrupted(space, start):
    space.write("mine.py", space.read(WRONG))
    watcher = start(*JUDGE, "run", "sum", "mine.py", "--watch", "--json", "report.json")
    wait_for(lambda: reported_verdict(space) == "WA")
    space.write("mine.py", space.read(RIGHT) + b"# mended\n")
    wait_for(lambda: reported_verdict(space) == "AC")
    watcher.send_signal(signal.SIGINT)
    assert watcher.wait(HANG_S) == 130


def test_play_still_gives_the_programs_own_output_and_status(stored):
    assert stored.judge("play", "sum", stdin="20 22\n").expect(0).out == "42\n"
    assert stored.judge("play", "marks", stdin="1 crash\n").expect(3).out == "1\n"
    assert stored.judge("play", "sum", "--solution", WRONG, stdin="5 3\n").expect(0).out == "2\n"


@pytest.mark.parametrize("problem", ["sum", "files", "ask-testlib"])
def test_stored_generator_still_serves(stored, problem):
    stored.judge("stress", problem, "--seed", "1", "--seconds", "0").expect(0)


def test_stress_still_shrinks_with_a_reference_that_validates(space):
    space.write("mine.py", "open('copy.out', 'w').write('0')\n")
    space.judge("stress", "files", "--solution", "mine.py", "--seed", "1", "--save", "a").expect(1)
    given, answer = stored_case(space, "testdata/files/hidden/a")
    assert 1 <= int(given) == int(answer) < 1000  # the generator prints nothing so small


def test_mutate_still_finds_and_saves_a_missing_case(space):
    space.write("problems/files/solution.cpp", FEW_OPERATORS)
    shutil.rmtree(space.root / "testdata/files/hidden")
    space.case("sample/1", "1\n", "1\n", "files")  # on which * and / agree
    space.judge("mutate", "files", "--save").expect(1)
    given, answer = stored_case(space, "testdata/files/hidden/mutant-line-5")
    assert given == answer


def test_add_still_stores_cases_under_the_same_names(space):
    space.write("given", "6 7\n")
    space.write("answer", "13\n")
    space.judge("add", "sum", "a", stdin="5 6\n").expect(0)
    space.judge("add", "sum", "b", "--input", "given", "--answer", "answer", "--sample").expect(0)
    space.judge("add", "sum", "c", "--testdata", "private", stdin="7 8\n").expect(0)
    space.judge("add", "sum", "d", "--answer-from", WRONG, stdin="9 8\n").expect(1)
    space.judge("add", "sum", "e", stdin="101 0\n").expect(2)
    assert stored_case(space, "testdata/sum/hidden/a") == ("5 6\n", "11\n")
    assert stored_case(space, "testdata/sum/sample/b") == ("6 7\n", "13\n")
    assert stored_case(space, "private/sum/hidden/c") == ("7 8\n", "15\n")
    assert stored_case(space, "testdata/sum/hidden/d") == ("9 8\n", "1\n")
    assert not (space.root / "testdata/sum/hidden/e.in").exists()


def test_add_still_takes_a_folder_or_a_zip(space):
    shutil.make_archive(space.root / "official", "zip", space.root / "sources/official")
    space.judge("add", "sum", "folder", "--from", "sources/official").expect(0)
    space.judge("add", "sum", "zip", "--from", "official.zip").expect(0)
    report = space.report("sum", "--case", "hidden/folder", "--case", "hidden/zip").expect(0)
    assert list(report.cases) == [
        "hidden/folder/2",
        "hidden/folder/input1",
        "hidden/zip/2",
        "hidden/zip/input1",
    ]


def test_bundle_still_prints_a_file_that_stands_alone(space):
    space.write("submit.cpp", space.judge("bundle", "talk").expect(0).out)
    shutil.rmtree(space.root / "include")
    space.report("talk", "submit.cpp").expect(0)
    again = space.judge("bundle", "talk", "--solution", "submit.cpp").expect(0)
    assert again.out.encode() == space.read("submit.cpp")


def test_new_still_starts_from_the_template(space):
    space.judge("new", "fresh").expect(0)
    assert space.read("problems/fresh/solution.cpp") == space.read("problems/template.cpp")


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("sum", "title url time_limit memory_limit"),
        ("files", "input_file output_file"),
        ("ask-testlib", "interactive"),
    ],
)
def test_new_still_reads_competitive_companion(space, name, keys):
    space.judge("new", "fresh", "--from", f"sources/{name}.json").expect(0)
    fresh, old = settings_of(space, "fresh"), settings_of(space, name)
    for key in keys.split():
        assert fresh[key] == old[key]


def test_new_still_imports_the_package(space):
    space.judge("new", "fresh", "--from", "sources/package").expect(0)
    report = space.report("fresh").expect(0)
    total, groups = MARKS["package"]
    assert report.verdicts == STORED["package"][1]
    assert marks_of(report.problems["fresh"]) == (total, list(groups.items()))


# make


@pytest.mark.parametrize("target", ["judge", "run"])
def test_make_still_judges_an_attempt(make, target):
    [entry] = entries(make(target, "P=sum", f"SOLUTION={WRONG}", "ARGS=--json -").expect(2))
    assert (entry["name"], entry["solution"], entry["verdict"]) == ("sum", WRONG, "WA")


def test_make_still_passes_its_variables_to_the_other_commands(space, make):
    assert make("play", "P=sum", f"SOLUTION={WRONG}", stdin="5 3\n").expect(0).out == "2\n"
    assert make("bundle", "P=sum").expect(0).out.encode() == space.read("problems/sum/solution.cpp")
    make("preflight", "P=sum", f"SOLUTION={RIGHT}").expect(0)
    make("audit", "P=tokens").expect(0)
    make("new", "NAME=fresh").expect(0)
    make("stress", "P=sum", f"SOLUTION={WRONG}", "NAME=found", "ARGS=--seed 1").expect(2)
    assert (space.root / "problems/fresh/solution.cpp").is_file()
    assert (space.root / "testdata/sum/hidden/found.in").is_file()


def test_make_watch_stays(space, start, make_command):
    start(*make_command, "watch", "P=sum", "ARGS=--json report.json")
    wait_for(lambda: reported_verdict(space) == "AC")
    space.case("hidden/wrong-answer", "2 2\n", "5\n")
    wait_for(lambda: reported_verdict(space) == "WA")


def test_make_listen_still_receives_a_problem(space, start, make_command):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    listener = start(*make_command, "listen", f"ARGS=--port {port}")
    assert listener.stdout.readline()  # it speaks once it has the port
    connection = HTTPConnection("127.0.0.1", port, timeout=HANG_S)
    connection.request("POST", "/", space.read("sources/sum.json"))
    with connection.getresponse() as response:
        assert response.status == 200
    assert listener.wait(HANG_S) == 0
    assert stored_case(space, "testdata/a-two-numbers/sample/1") == ("1 2\n", "3\n")


# Reports

TEXT, LIST, NUMBER = (str,), (list,), (int, float)
PROBLEM_FIELDS = {"name": TEXT, "solution": TEXT, "verdict": TEXT, "message": TEXT, "cases": LIST}
MARKS_FIELDS = {"points": (*NUMBER, NoneType), "max_points": NUMBER, "groups": LIST}
GROUP_FIELDS = {"name": TEXT, "points": (*NUMBER, NoneType), "max_points": NUMBER}
CASE_FIELDS = {
    "name": TEXT,
    "verdict": TEXT,
    "time_ms": NUMBER,
    "memory_kib": (int,),
    "message": TEXT,
}


def check_fields(record, fields):
    for field, types in fields.items():
        assert type(record[field]) in types, field


def test_json_keeps_its_fields_and_their_types(judged, attempts):
    assert json.loads(judged.out)["version"] == 1
    for problem in entries(judged) + entries(attempts):
        check_fields(problem, PROBLEM_FIELDS)
        for case in problem["cases"]:
            check_fields(case, CASE_FIELDS)
        if problem["name"] in MARKS:
            check_fields(problem, MARKS_FIELDS)
            for group in problem["groups"]:
                check_fields(group, GROUP_FIELDS)
        else:
            assert not problem.keys() & MARKS_FIELDS.keys()


def test_json_still_names_the_stored_solution(judged):
    assert judged.problems["sum"]["solution"] == "problems/sum/solution.cpp"


def test_points_are_still_null_where_cases_did_not_run(stored):
    total, groups = marks_of(stored.report("marks").expect(1).problems["marks"])
    assert total == (None, 100)
    assert dict(groups) == MARKS["marks"][1] | {"private": (None, 7)}
    some = stored.report("sum", "--case", "small-*").expect(0).problems["sum"]
    assert marks_of(some) == ((None, 100), [("small", (30, 30)), ("official", (None, 70))])


def test_attempt_that_does_not_compile_still_has_no_cases_and_no_points(space):
    space.write("mine.py", "print(\n")
    broken, right = entries(space.report("sum", "--solution", "mine.py", "--solution", RIGHT))
    assert (broken["verdict"], broken["cases"], right["verdict"]) == ("CE", [], "AC")
    assert broken["message"]
    assert marks_of(broken) == ((0, 100), [("small", (0, 30)), ("official", (0, 70))])


def test_judge_error_still_wins_and_leaves_no_points(space):
    (space.root / "testdata/sum/hidden/small-odd.out").unlink()
    report = space.report("sum", WRONG, "--junit", "junit.xml").expect(2)
    problem, case = report.problems["sum"], report.cases["hidden/small-odd"]
    assert problem["verdict"] == "JE"
    assert (case["verdict"], case["time_ms"], case["memory_kib"]) == ("JE", None, None)
    assert marks_of(problem) == ((None, 100), [("small", (None, 30)), ("official", (0, 70))])
    root = ElementTree.fromstring(space.read("junit.xml"))
    assert totals(root) == totals(root.find("testsuite")) == (6, 5, 1)
    assert root.find("testsuite/testcase/error").get("type") == "JE"


def totals(element):
    assert float(element.get("time")) >= 0
    return tuple(int(element.get(name)) for name in ("tests", "failures", "errors"))


@pytest.mark.usefixtures("judged")
def test_junit_keeps_its_attributes(stored):
    root = ElementTree.fromstring(stored.read("../problems.xml"))
    assert (root.tag, root.get("name"), totals(root)) == ("testsuites", "judge", (53, 19, 0))
    for suite, (name, (_, cases)) in zip(root.findall("testsuite"), STORED.items(), strict=True):
        faults = [verdict for verdict in cases.values() if verdict != "AC"]
        assert (suite.get("name"), suite.get("file")) == (name, f"problems/{name}/solution.cpp")
        assert totals(suite) == (len(cases), len(faults), 0)
        tests, failures = suite.findall("testcase"), suite.findall("testcase/failure")
        assert [test.get("name") for test in tests] == list(cases)
        assert all(test.get("classname") == name and float(test.get("time")) >= 0 for test in tests)
        assert [failure.get("type") for failure in failures] == faults
        assert all(failure.get("message") and failure.text for failure in failures)


@pytest.mark.usefixtures("attempts")
def test_junit_still_gives_each_attempt_a_suite(stored):
    suites = ElementTree.fromstring(stored.read("../attempts.xml")).findall("testsuite")
    got = [(suite.get("name"), suite.get("file")) for suite in suites]
    assert got == [(f"sum: {source}", source) for source in ATTEMPTS]


def test_junit_still_goes_alone_to_standard_output(stored):
    report = stored.judge("run", "sum", "--junit", "-").expect(0)
    assert totals(ElementTree.fromstring(report.out)) == (6, 0, 0)
