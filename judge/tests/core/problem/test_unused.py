"""What is put with a problem is used, or it is named."""

import re
import shlex

import pytest


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ("test/sample-1.in", "test/sample-1.out"),  # oj
        ("in1.txt", "ans1.txt"),  # cf-tool
        ("tests/in/1.txt", "tests/out/1.txt"),
    ],
)
def test_case_beside_the_solution_is_named_until_it_is_stored(space, given, answer):
    space.problem().write(f"problems/sum/{given}", "2 2\r\n")
    space.write(f"problems/sum/{answer}", "5")
    space.judge().expect(0, f"problems/sum/{given}")
    shown = space.judge("audit").expect(0, f"problems/sum/{given}").out
    [command] = re.findall("-m judge (.*)`", shown)
    space.judge(*shlex.split(command)).expect(1, "Added 1 case")
    assert "Note" not in space.judge().expect(1, "WA  hidden/moved/").out


@pytest.mark.parametrize(
    ("path", "advice"),
    [
        ("problems/sum/checker.cpp", "checker.py or checker.cpp in testdata/sum"),
        ("problems/sum/reference.py", "reference.py or reference.cpp in testdata/sum"),
        ("testdata/sum/check.cpp", "the helper `checker`"),
        ("testdata/sum/checker.java", "the helper `checker`"),
        ("testdata/sum/checker.c", "the helper `checker`"),
        ("testdata/sum/checker.cpp.txt", "a case is a pair"),
        ("testdata/sum/hidden/Checker.py", "the helper `checker`"),
        ("testdata/sum/output_validators/sum/main.cpp", "the helper `checker`"),
        ("testdata/sum/validate.py", "the helper `validator`"),
        ("testdata/sum/brute.cpp", "the helper `reference`"),
        ("testdata/sum/gen.py", "the helper `generate`"),
        ("testdata/sum/problem.toml", "problem.toml beside the solution"),
        ("testdata/sum/recipe.toml.txt", "recipe.toml in its test data"),
        ("problems/sum/problem.toml.txt", "problem.toml beside the solution"),
    ],
)
def test_helper_or_setting_that_is_not_used_is_named(space, path, advice):
    space.problem().root.joinpath("problems/sum/problem.toml").unlink()
    space.write(path, "")
    assert advice not in space.judge().expect(0, f"not used: {path}; `audit` says why").out
    space.judge("audit").expect(0, path, advice)


def test_tidy_folder_stays_quiet(space):
    space.problem().helpers()
    own = "statement/1.in statement/1.ans statement/interactor.py brute.cpp gen.py input.txt"
    for name in f"{own} figures/input.png figures/output.png".split():
        space.write(f"problems/sum/{name}", "")
    for name in "checker.py", "check.py", "test_sum.py", "testlib.h", "submissions/accepted/val.c":
        space.write(f"testdata/sum/{name}", "")
    assert "Note" not in space.judge().expect(0).out


def test_attempt_at_a_problem_with_no_solution_is_not_called_unused(space):
    folder = space.problem().root / "problems/sum"
    attempt = (folder / "solution.cpp").rename(folder / "mine.cpp")
    assert "Note" not in space.judge("run", "sum", attempt).expect(0).out


def test_what_may_be_meant_as_a_problem_inside_another_is_named(space):
    space.problem().problem(name="sum/hard").write("problems/sum/old/solution.cpp", "")
    space.write("problems/cf/3/a/main.cpp", "")
    space.judge().expect(2, "not used: problems/cf/3/a/main.cpp, problems/sum/hard/solution.cpp;")
    space.judge("audit").expect(1, "holds no others", "must be problems/cf/solution.cpp")


def test_run_has_one_short_note_and_audit_names_the_rest(space):
    for name in "abcdefgh":
        space.problem(name=name).write(f"testdata/{name}/tests.zip", "PK")
    [note] = re.findall("Note: .*", space.judge().expect(0).out)
    assert "testdata/e/tests.zip and 3 more" in note
    space.judge("audit").expect(0, *(f"testdata/{name}/tests.zip" for name in "abcdefgh"))
