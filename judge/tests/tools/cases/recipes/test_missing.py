"""Every command that needs the cases makes those that are missing, and holds them to the lock."""

import shutil
import signal

import pytest

from judge.tests.workspace import SUM, wait_for

GIT = "git", "-c", "user.name=judge", "-c", "user.email=judge@example.invalid"


@pytest.fixture
def cloned(made):
    shutil.rmtree(made.testdata / "generated")
    return made


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("commits_cases", [False, True])
def test_fresh_clone_is_judged_and_stays_clean(space, made, commits_cases):
    if commits_cases:
        (made.testdata / "generated/.gitignore").unlink()
    for command in ["init"], ["add", "."], ["commit", "-m", "Start"], ["clone", ".", "../clone"]:
        space.execute(*GIT, *command).expect(0)
    space.judge(folder="../clone").expect(0, "4 of 4")
    assert made.runs() == {"generate": 2, "pair": 1, "model": 3}
    assert space.execute(*GIT, "status", "--porcelain", folder="../clone").out == ""


def test_only_the_cases_that_are_wanted_are_made_and_generate_does_not_repeat_that(space, cloned):
    space.judge("--case", "small-*").expect(0, "2 of 2")
    assert cloned.runs() == {"generate": 2, "model": 2}
    space.judge("audit").expect(0, "4 cases, all valid")
    cloned.runs()
    cloned.generate().expect(0, "none changed")
    assert not cloned.runs()


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("generators/sizes.py", "0", "1", "`pair 100 200` now prints another input"),
        ("model.py", "print(sum", "print(0, sum", "model.py now prints another answer"),
        ("recipe.toml", "200", "201", "does not match recipe.toml in generated/big/pair"),
        ("recipe.toml", "01..2", "01..1", "does not match recipe.toml in generated/small-02"),
        ("recipe.lock", "command", "<<<<<<< HEAD\ncommand", "recipe.lock is not valid TOML"),
    ],
)
def test_what_differs_from_the_lock_is_a_judge_error(space, cloned, name, old, new, complaint):
    cloned.edit(name, old, new)
    lock = space.read("testdata/sum/recipe.lock")
    space.judge().expect(2, "JE", complaint, "judge generate sum")
    space.judge("audit").expect(2, complaint)
    assert space.read("testdata/sum/recipe.lock") == lock
    assert not list(cloned.testdata.glob("generated/big/*"))


def test_changed_case_is_reported_and_kept(space, made):
    made.edit("generated/small-01.in", "1 5", "2 4")
    case = space.report().expect(2).cases["generated/small-01"]
    assert case["verdict"] == "JE" and "changed since the judge wrote it" in case["message"]
    assert space.read("testdata/sum/generated/small-01.in") == b"2 4\n"


def test_after_a_pull_the_old_files_are_made_again_or_removed(space, made):
    before = shutil.copytree(made.testdata / "generated", space.root / "before")
    made.edit("recipe.toml", '{01..2}" = "generate {} 5', '{02..3}" = "generate {} 6')
    made.generate().expect(0)
    shutil.rmtree(made.testdata / "generated")
    before.rename(made.testdata / "generated")
    assert "generated/small-01" not in space.report().expect(0).cases
    assert space.read("testdata/sum/generated/small-02.out") == b"8\n"
    assert not list(made.testdata.glob("generated/small-01*"))


def test_two_judges_at_once_make_each_case_once(space, cloned):
    judges = [space.start() for _ in range(2)]
    assert all(b"4 of 4" in judge.communicate()[0] for judge in judges)
    assert cloned.runs()["model"] == 3


def test_interruption_leaves_no_half_case(space, cloned):
    cloned.edit("model.py", "print(sum", "__import__('time').sleep(60)\nprint(sum")
    with space.start() as judge:
        wait_for(lambda: "model" in cloned.log.read_text())
        judge.send_signal(signal.SIGTERM)
    assert not list(cloned.testdata.glob("generated/**/*.*"))


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("generators/sizes.py", "0", "1", "another input"),
        ("model.py", "sum(", "max(", "another answer"),
    ],
)
def test_each_command_finds_what_a_fresh_clone_would(space, made, name, old, new, complaint):
    space.write("class/ada.cpp", SUM)
    made.edit(name, old, new)
    before = space.files()
    for command in "run", "audit", "mark sum class marks", "export sum sum.zip":
        space.judge(*command.split()).expect(2, complaint, "judge generate sum")
    assert space.files() == before


def test_committed_case_may_have_the_line_ends_of_windows(space, made):
    shutil.rmtree(made.testdata / "generated/.judge")
    space.write("testdata/sum/generated/small-01.in", "1 5\r\n")
    space.judge().expect(0, "4 of 4")
    assert not made.runs()


def test_what_git_leaves_of_another_branch_is_not_judged(space, made):
    shutil.copytree(made.testdata / "generated", space.root / "testdata/cf/gone/generated")
    (made.testdata / "recipe.toml").unlink()
    space.judge().expect(0, "1 of 1 case", "not used: testdata/sum/generated/big/pair.in")
    space.judge("audit").expect(0, "their recipe is gone")
    (made.testdata / "generated/.gitignore").unlink()
    space.judge().expect(0, "4 of 4")
