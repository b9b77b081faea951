"""The scratch files that a worker gives to a program."""

from judge.tests.workspace import adder


def test_each_case_starts_in_an_empty_folder(space):
    litter = 'assert(access("litter", F_OK) != 0); fclose(fopen("litter", "w"));'
    space.problem(adder(before=litter)).case("2", "1 2", "3")
    before = space.files()
    space.judge("--jobs", "1").expect(0)
    assert space.files() == before
    assert not list(space.scratch.iterdir())


def test_missing_scratch_folder_is_named(space):
    space.problem().judge(TMPDIR=str(space.root / "absent")).expect(2, "absent", "set TMPDIR")
