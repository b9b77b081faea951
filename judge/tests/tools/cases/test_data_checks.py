"""The faults that an audit finds in the test data."""

import pytest

from judge.tests.sources import ANY_SPELLING_CHECKER
from judge.tests.workspace import WRONG, patch


def test_sound_data_passes_whatever_the_solution_does(space):
    space.problem(WRONG).helpers().write("testdata/sum/talk.interaction", "<1 2\n>3\n")
    space.judge("audit").expect(0, "2 cases, all valid")


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"x.in": "2 2"}, "x.in has no answer"),
        ({"x.in": "two", "x.out": "2"}, "x.in: the input is not valid"),
        ({"x.in": "2 2", "x.out": "5"}, "x.out disagrees with the reference"),
        ({"x.interaction": "<2 2\n>5\n"}, "x.interaction disagrees with the reference"),
        ({"x.in": "1 2\r\n", "x.out": "3"}, "x.in repeats testdata/sum/sample/1.in"),
    ],
)
def test_fault_is_found(space, files, complaint):
    for name, content in files.items():
        space.write(f"testdata/sum/{name}", content)
    space.problem().helpers().judge("audit").expect(1, "1 fault", complaint)


def test_inputs_that_differ_in_their_line_ends_are_no_twins_under_exact(space):
    space.problem(compare="exact").helpers().case("x", "1 2\r\n", "3\n")
    space.judge("audit").expect(0, "2 cases, all valid")


def test_problem_needs_a_sample(space):
    space.problem(cases={"hidden/1": ("1 2", "3")}).helpers().judge("audit").expect(1, "no sample")


def test_says_when_there_is_no_reference(space):
    space.problem().judge("audit").expect(0, "not all was checked", "has no reference")


def test_audit_accepts_a_stored_answer_that_the_checker_accepts(space):
    space.problem(cases={"sample/1": ("1 2", "+3")}).helpers()
    space.judge("audit").expect(1, "sample/1.out")
    space.write("testdata/sum/checker.py", ANY_SPELLING_CHECKER)
    space.judge("audit").expect(0)


# The judge's launcher, compiled with this, sees a helper's 30 s go by in 0.3 s.
FAST_CLOCK = """#include <time.h>
inline int fast_clock(clockid_t clock, timespec* now) {
    int status = clock_gettime(clock, now);
    *now = {now->tv_sec * 100 + now->tv_nsec / 10000000, 0};
    return status;
}
#define clock_gettime fast_clock
"""


def test_audit_says_not_checked_when_the_reference_runs_out_of_time(space):
    space.problem().helpers(reference="import time; time.sleep(100)")
    compiler = f"g++ -include {space.write('fast_clock.h', FAST_CLOCK)}"
    space.judge("audit", CXX=compiler).expect(0, "sample/1", "not checked")


def test_slow_reference_costs_one_wait(space):
    space.unconfined()
    log = space.write("log", "")
    slow = f'open("{log}", "a").write("x")\nif len(input()) > 50:\n    while True: pass\nprint(3)'
    space.problem().helpers(reference=slow).case("z", "2  1", "3")
    for number in range(12):
        space.case(f"large-{number}", "1 2" + " " * (111 - number), "3")
    short = patch("judge.core.build.profile", "HELPER_LIMITS", "old._replace(cpu_s=0.3)")
    said = space.judge("audit", prelude=short).expect(0, "large-11 was not checked")
    assert "as large as large-11: large-10, large-9," in said.out and "large-0" in said.out
    assert log.read_text() == "xxx"
