"""The problem or the collection that a word means."""

import pytest

from judge.tests.workspace import SUM, WRONG


def test_misspelt_problem_gets_the_nearest_name(space):
    space.problem().problem(name="product").judge("run", "prodcut").expect(2, "mean product?")


def test_works_from_any_folder_and_takes_completed_paths(space):
    space.problem().judge("run", "problems/sum/").expect(0)
    space.judge("run", "solution.cpp", folder="problems/sum").expect(0)


def test_file_that_is_only_named_like_the_stored_solution_is_refused(space):
    space.problem().write("mine/sum/solution.cpp", "This is not C++.")
    for command in "run", "preflight", "play":
        space.judge(command, "mine/sum/solution.cpp", stdin="1 2").expect(2, "mine/sum")
    space.judge("run", "absent/sum/solution.cpp").expect(2, "absent/sum")
    space.judge("run", "mine/sum").expect(2, "mine/sum")


def test_paths_that_a_shell_completes_still_name_the_problem(space):
    space.problem().problem(WRONG, "other")
    for path in "problems/sum/solution.cpp", "problems/sum/", "testdata/sum":
        assert list(space.report(path).expect(0).problems) == ["sum"]
    assert list(space.report("solution.cpp", folder="problems/sum").expect(0).problems) == ["sum"]


@pytest.fixture
def nested(space):
    for name in "b", "cf/1900/a", "cf/1900/b", "cf/1901/a", "cf/1901/c":
        space.write(f"problems/{name}/solution.cpp", SUM)
    return space


@pytest.mark.parametrize(
    ("folder", "words", "names"),
    [
        (".", "b c 1900/a", "b cf/1901/c cf/1900/a"),
        (".", "1901 cf/1900/ cf/1900/b", "cf/1901/a cf/1901/c cf/1900/a cf/1900/b"),
        (".", "problems/cf/1901/ problems/cf/1900/b/solution.cpp", "cf/1901/a cf/1901/c cf/1900/b"),
        ("problems/cf/1900", "a b problems/cf/1901/a", "cf/1900/a b cf/1901/a"),
        ("problems/cf/1900", ".", "cf/1900/a cf/1900/b"),
    ],
)
def test_names_endings_paths_and_collections(nested, folder, words, names):
    lines = nested.judge("list", *words.split(), folder=folder).expect(0).out.splitlines()
    assert [line.split("\t")[0] for line in lines] == names.split()


def test_unclear_words_are_refused_with_the_choices(nested):
    nested.judge("run", "a").expect(2, "cf/1900/a, cf/1901/a")
    nested.judge("play", "1900").expect(2, "is a collection", "cf/1900/a, cf/1900/b")
    nested.judge("run", "1900/c").expect(2, "did you mean")


def test_data_left_behind_does_not_take_a_moved_problems_name(nested):
    nested.case("1", "1 2", "3", problem="c")
    assert nested.judge("list", "c").expect(0).out.startswith("cf/1901/c")
