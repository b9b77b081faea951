"""What a run prints for a pass and for a failure."""

import re

import pytest

from judge.tests.subtasks import one_group
from judge.tests.workspace import SPIN, SUM, WRONG, adder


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


def test_rerun_command_finds_a_case_with_brackets_and_a_tab_in_its_name(space):
    failed = space.problem().case("x[y]\tz", "1 2", "4").judge().expect(1)
    space.execute("sh", "-c", re.search("rerun +(.*)", failed.out)[1]).expect(1, "0 of 1 case")


def test_accepted_attempt_is_named(space):
    space.problem(WRONG).write("right.cpp", SUM)
    space.judge("sum", "--solution", "right.cpp").expect(0, "right.cpp")


@pytest.mark.parametrize("ending", ["", SPIN], ids=["WA", "TLE"])
def test_standard_error_and_cached_warnings_stand_beside_a_failure(space, ending):
    source = adder("a - b", before='int unused; fputs("got here", stderr);', after=ending)
    space.problem(source, time_limit=0.05)
    for _ in range(2):
        space.judge().expect(1, "stderr    got here", "solution.cpp:11", "-Wunused-variable")


def test_a_screen_of_input_and_of_debugging_is_shown_and_all_of_it_is_kept(space):
    debugs = "import sys\nfor n in range(int(input())): print('step', n, file=sys.stderr)\nprint(1)"
    rows = "".join(f"row {n}\n" for n in range(39))
    cases = {
        "sample/1": ("2\n", "1"),
        "short": (f"40\n{rows}", "2"),
        "tall": (f"99999\n{rows}x", "2"),
    }
    space.problem(name="debugs", cases=cases).write("mine.py", debugs)
    short, tall = space.judge("debugs", "mine.py").expect(1).out.split("WA  tall")
    assert short.count("row ") == 39 and short.count("step ") == 40
    assert tall.count("row ") == 5 and tall.count("step ") == 40 and "step 99998" in tall
    kept = re.search(r"\S+/tall.stderr", tall)[0]
    assert space.read(kept).decode() == "".join(f"step {n}\n" for n in range(99999))

    blind = (
        space.judge("debugs", "mine.py", "--verbose", "--blind").expect(1, "stderr    step 0").out
    )
    assert blind.count("step ") == 2 and "row " not in blind and ".stderr" not in blind
    assert space.report("debugs", "mine.py").cases["sample/1"]["message"] == ""
    space.write("mine.py", debugs + "\n1 / 0")
    crashed = space.judge("debugs", "mine.py", "--case", "1").expect(1, "step 1", "ZeroDivision")
    assert "Traceback" not in crashed.out


def test_crash_by_a_signal_gives_the_command_that_finds_its_line(space):
    crashed = space.problem(adder("a / (b - 2)")).judge().expect(1, "SIGFPE")
    command = re.search("diagnose +(.*)", crashed.out)[1]
    assert "diagnose" not in space.execute("sh", "-c", command).expect(1, "solution.cpp:12").out


def test_full_marks_come_first_and_the_other_failures_take_a_few_lines(space):
    cases = {"marked": ("1 0", "1")} | {f"beyond-{n}": (f"{n} 1", f"{n + 1}") for n in range(9)}
    space.problem(cases=cases).write("problems/sum/problem.toml", one_group("marked"))
    space.write("mine.py", "print(input()[0])")
    lines = space.judge("sum", "mine.py").expect(1, "fails 9 cases with no marks").out.splitlines()
    assert lines[0] == "8/8 marks  sum  mine.py" and len(lines) < 8
    assert space.report("sum", "mine.py").problems["sum"]["verdict"] == "WA"


def test_stored_solution_that_is_wrong_points_to_the_audit_if_there_is_a_reference(space):
    space.problem(cases={"1": ("1 2", "4"), "2": ("2 2", "5")})
    assert "audit" not in space.judge().expect(1).out
    assert space.helpers().judge().expect(1).out.count("-m judge audit sum`") == 1


def test_solutions_with_no_cases_are_compiled_and_take_a_line_each(space):
    for name in "abc":
        space.problem(name=name, cases={})
    lines = space.judge().expect(2, "JE  b  compiles, but testdata/b has no cases").out.splitlines()
    assert len(lines) == 3 + 2
    space.problem("int main() { oops }", name="b", cases={}).judge("b").expect(1, "CE  b")


def test_solution_in_python_is_offered_as_an_attempt(space):
    space.problem().write("problems/sum/solution.py", "print(3)")
    (space.root / "problems/sum/solution.cpp").unlink()
    space.judge().expect(2, "is missing", "run sum --solution=problems/sum/solution.py`")
