"""How marks are explained."""

from judge.tests.subtasks import marked_problem, wrong_above


def test_full_marks_beside_a_failure_are_explained(space):
    marked_problem(space, wrong_above(1000))
    space.judge().expect(1, "100/100 marks", "Full marks.", "ask for more: four digits.")
    passed = space.judge("--marked").expect(0, "4/4 cases", "100/100 marks")
    assert passed.out.count("\n") == 2
