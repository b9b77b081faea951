"""The problems and attempts that `judge preflight` takes."""

from judge.tests.machine import with_plain_compiler
from judge.tests.workspace import SUM


def test_attempt_at_an_interactive_problem(space):
    plain = with_plain_compiler(space)
    plain.problem("This is not judged.", interactive=True)
    plain.write("testdata/sum/interactor.py", 'print(4, 5, flush=True)\nexit(input() != "9")')
    plain.write("mine.cpp", SUM)
    checked = plain.judge("preflight", "sum", "--solution", "mine.cpp")
    checked.expect(0, "passed   g++, c++17: 1 case", "Submit   mine.cpp")
    plain.judge("preflight", "--solution", "mine.cpp").expect(2, "exactly one PROBLEM")


def test_problem_without_cases_cannot_be_checked(space):
    space.problem(cases={}).judge("preflight").expect(2, "has no cases")
