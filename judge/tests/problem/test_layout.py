"""Finding the set of problems, and the problem that a name or a path means."""

from judge.tests.workspace import SUM, WRONG


def test_misspelt_problem_gets_the_nearest_name(space):
    space.problem().problem(name="product").judge("run", "prodcut").expect(2, "mean product?")


def test_works_from_any_folder_and_takes_completed_paths(space):
    space.problem().judge("run", "problems/sum/").expect(0)
    space.judge("run", "solution.cpp", folder="problems/sum").expect(0)


def test_nearest_of_two_nested_sets_is_judged(space):
    space.problem(WRONG, "outer").write("nested/problems/inner/solution.cpp", SUM)
    space.case("1", "1 2", "3", problem="inner", folder="nested/testdata")
    for folder in "nested", "nested/problems/inner":
        assert list(space.report(folder=folder).expect(0).problems) == ["inner"]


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
