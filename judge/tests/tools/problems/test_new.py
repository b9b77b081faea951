"""The arguments of `judge new`, and its use in an empty folder."""

import pytest

from judge.tests.workspace import SUM


def test_empty_folder_becomes_a_working_set(space):
    space.judge("new", "sum").expect(0, "Created problems/sum/solution.cpp")
    space.write("three", "3")
    space.judge("add", "sum", "1", "--sample", "--answer", "three", stdin="1 2").expect(1, "WA")
    space.write("problems/sum/solution.cpp", SUM)
    space.judge().expect(0)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [("", "NAME"), ("sum --from a --from b", "only once"), ("sum --port 1", "only with --listen")],
)
def test_no_argument_is_dropped(space, arguments, complaint):
    space.judge("new", *arguments.split()).expect(2, complaint)
    assert not space.files()
