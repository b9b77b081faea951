"""Choosing problems by tag, and passing over drafts."""

import pytest

from judge.tests.workspace import WRONG


@pytest.fixture
def tagged(space):
    space.problem(name="cf/a", tags=["graphs"]).problem(name="b", tags=["dp", "math"])
    return space.problem(WRONG, "cf/c", cases={}, tags=["graphs"], draft=True)


def test_tags_choose_the_problems(tagged):
    assert list(tagged.report("--tag", "graphs").expect(0).problems) == ["cf/a"]
    assert list(tagged.report("--tag=graphs", "--tag=dp").expect(0).problems) == ["b", "cf/a"]
    tagged.judge("run", "--tag=dp", "--tag=graph").expect(2, "did you mean graphs?")
    tagged.judge("run", "cf", "--tag=dp").expect(2, "no problem in cf")


def test_problem_whose_tags_cannot_be_read_is_not_hidden(tagged):
    tagged.write("problems/b/problem.toml", "tags =")
    tagged.judge("run", "--tag", "graphs").expect(2, "JE  b")


def test_draft_is_passed_over_unless_it_is_named(tagged):
    tagged.judge("run", "cf").expect(0, "1 draft: cf/c", "1 of 1 case accepted; 1 draft")
    tagged.judge("audit", "cf").expect(0, "1 draft: cf/c")
    tagged.judge("run", "cf", "c").expect(2, "JE  cf/c")


def test_set_of_drafts_alone_passes(space):
    space.problem(WRONG, draft=True)
    assert space.report().expect(0, "1 draft").problems == {}
    for command in "run", "audit", "preflight":
        space.judge(command).expect(0, "1 draft: sum")
