"""How a problem's verdict follows from its build and its cases."""

from judge.tests.workspace import WRONG, adder


def test_problem_takes_the_verdict_of_its_first_failing_case(space):
    cases = {"1": ("1 2", "3"), "2": ("crash", "3"), "3": ("1 2", "4")}
    assert space.problem(cases=cases).report().problems["sum"]["verdict"] == "RE"


def test_judge_error_outranks_an_earlier_failure(space):
    space.problem(WRONG).write("testdata/sum/z.in", "1 2")
    assert space.report().expect(2).problems["sum"]["verdict"] == "JE"


def test_compile_error_has_the_compilers_words_and_others_still_run(space):
    space.problem().problem(adder("undeclared_thing"), "broken")
    broken, sound = space.report().expect(1).problems.values()
    assert (broken["verdict"], broken["cases"], sound["verdict"]) == ("CE", [], "AC")
    assert "problems/broken/solution.cpp:12" in broken["message"]
    assert "undeclared_thing" in broken["message"]


def test_problems_of_one_case_each_run_side_by_side(space):
    space.unconfined()
    for own, other in ("a", "b"), ("b", "a"):
        arrive = f'fclose(fopen("{space.root}/{own}", "w"));'
        wait = f'while (access("{space.root}/{other}", F_OK)) usleep(1000);'
        space.problem(adder(before=arrive + wait), own, time_limit=10)
    assert list(space.report("--jobs", "2").expect(0).problems) == ["a", "b"]
