"""The scratch files that a worker gives to a program."""

import pytest

from judge.tests.limits import judge_after
from judge.tests.workspace import adder


def test_each_case_starts_in_an_empty_folder(space):
    litter = 'assert(access("litter", F_OK) != 0); fclose(fopen("litter", "w"));'
    space.problem(adder(before=litter)).case("2", "1 2", "3")
    before = space.files()
    space.judge("--jobs", "1").expect(0)
    assert space.files() == before
    assert not list(space.scratch.iterdir())


@pytest.mark.parametrize("settings", [{}, {"input_file": "in"}])
def test_folders_of_any_depth_and_mode_are_removed(space, settings):
    nest = """if (!access("in", F_OK)) freopen("in", "r", stdin);
        assert(!mkdir("shut", 0));
        for (int depth = 0; depth < 1500; ++depth) assert(!mkdir("a", 0700) && !chdir("a"));"""
    source = adder(above="#include <sys/stat.h>").replace("main() {", "main() {" + nest)
    space.problem(source, **settings).case("2", "1 2", "3")
    judge_after(space, "ulimit -Sn 1024", "--jobs", "1").expect(0)
    assert not list(space.scratch.iterdir())


def test_missing_scratch_folder_is_named(space):
    space.problem().judge(TMPDIR=str(space.root / "absent")).expect(2, "absent", "set TMPDIR")
