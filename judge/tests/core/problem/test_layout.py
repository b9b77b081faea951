"""Finding the set, and which of its folders are problems."""

import pytest

from judge.tests.workspace import GENERATOR, REFERENCE, SUM, WRONG


def test_nearest_of_two_nested_sets_is_judged(space):
    space.problem(WRONG, "outer").write("nested/problems/inner/solution.cpp", SUM)
    space.case("1", "1 2", "3", problem="inner", folder="nested/testdata")
    for folder in "nested", "nested/problems/inner":
        assert list(space.report(folder=folder).expect(0).problems) == ["inner"]


def test_which_folders_are_problems(space):
    files = [
        "problems/cf/1/a/solution.cpp",
        "problems/cf/1/a/old/solution.cpp",
        "problems/cf/1/b/problem.toml",
        "problems/cf/1/unsolved/notes.md",
        "problems/cf/2/defaults.toml",
        "problems/marked/alice/solution.cpp",
        "testdata/marked/input1.txt",
        "testdata/marked/output1.txt",
        "problems/plain/figures/1.svg",
        "testdata/cf/1/gone/1.in",
    ]
    for name in files:
        space.write(name, "")
    (space.root / "problems/cf/loop").symlink_to(".")
    listed = space.judge("list").expect(2, "testdata/cf/1/gone has no problems/cf/1/gone")
    names = ["cf/1/a", "cf/1/b", "cf/1/unsolved", "cf/loop", "marked", "plain"]
    assert listed.out.split() == names
    space.judge("run", "marked").expect(2, "not used: problems/marked/alice")


def test_commands_work_on_a_nested_problem(space):
    name = "cf/1900/a"
    space.judge("new", f"problems/{name}/").expect(0, f"run {name}")
    space.write(f"problems/{name}/solution.cpp", WRONG)
    space.write(f"testdata/{name}/reference.py", REFERENCE)
    space.write(f"testdata/{name}/generate.py", GENERATOR)
    space.judge("add", "a", "one", "--sample", stdin="1 0").expect(0, f"{name}/sample/one.in")
    space.judge("add", "a", "two", "--testdata", "secret", stdin="1 2").expect(1)
    failed = space.judge("run", "cf", "--testdata", "secret").expect(1, f"run {name} --case")
    assert f".build/outputs/{name}/private/hidden/two.txt" in failed.out
    space.judge("stress", "a", "--seed", "1").expect(1, f"stress {name} --seed")
    space.judge("audit").expect(0, name)

    space.case("1", "1 2", "3", problem="cf/1900/b", folder="secret")
    space.judge("run", "--testdata", "secret").expect(2, "secret/cf/1900/b", "names no problem")


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("sum/inner", "cannot hold"), ("cf/sample", "would make a problem"), ("cf/.a", "start with")],
)
def test_new_name_that_would_hide_a_problem_is_refused(space, name, complaint):
    before = space.problem().files()
    space.judge("new", name).expect(2, complaint)
    assert space.files() == before
