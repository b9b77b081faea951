"""judge audit"""

import pytest

from judge.tests.workspace import WRONG


def test_sound_data_passes_whatever_the_solution_does(space):
    space.problem(WRONG).helpers().write("testdata/sum/talk.interaction", "<1 2\n>3\n")
    space.judge("audit").expect(0, "2 cases, all valid")


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"x.in": "2 2"}, "x.in has no x.out"),
        ({"x.in": "two", "x.out": "2"}, "x.in is not valid"),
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


def test_private_cases_are_audited_too(space):
    space.problem().helpers().case("x", "2 2", "5", folder="secret")
    space.judge("audit", "--testdata", "secret").expect(1, "secret/sum/x.out disagrees")


def test_problem_needs_a_sample(space):
    space.problem(cases={"hidden/1": ("1 2", "3")}).helpers().judge("audit").expect(1, "no sample")


def test_says_when_there_is_no_reference(space):
    space.problem().judge("audit").expect(0, "not all was checked", "has no reference")


def test_broken_settings_outrank_faulty_data(space):
    space.problem(cases={}).problem(name="other", time_limit="2s").judge("audit").expect(2)


def test_reference_that_cannot_start_is_not_the_cases_fault(space):
    audited = space.problem().helpers("import absent_module").judge("audit")
    assert "not valid" not in audited.expect(2, "No module named 'absent_module'").out
