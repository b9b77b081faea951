"""What is stored may be damaged, shared or evicted, and no verdict changes."""

import os
from pathlib import Path

import pytest

from judge.tests.limits import judge_capped
from judge.tests.machine import not_as_root
from judge.tests.workspace import WRONG, adder, patch, wait_for

NO_ROOM = patch("judge.core.files.store", "MOST_BYTES", "1")


def cache_files(space):
    return set(space.root.glob(".build/memo/*"))


def replace_with(make):
    def replace(path):
        path.unlink()
        make(path)

    return replace


def writing(text):
    return lambda path: path.write_text(text)


# What is done to a record, and to its binary.
DAMAGE = {
    "null": (writing("null"), None),
    "endless nesting": (writing("[" * 100_000), None),
    "no entries and no binary": (writing("[]"), Path.unlink),
    "record is a pipe": (replace_with(os.mkfifo), None),
    "emptied binary": (None, writing("")),
    "no run bits": (None, lambda path: path.chmod(0o644)),
}


@pytest.fixture(scope="module")
def launcher_built(new_workspace):
    new_workspace().problem().judge().expect(0)


@pytest.mark.parametrize("name", DAMAGE)
def test_damaged_binary_or_record_is_rebuilt(space, launcher_built, name):
    before = cache_files(space)
    space.problem().judge().expect(0)
    [binary] = [path for path in cache_files(space) - before if not path.suffix]
    paths = binary.with_name(binary.name.partition("-")[0] + ".json"), binary
    try:
        for damage, path in zip(DAMAGE[name], paths, strict=True):
            if damage:
                damage(path)
        judge_capped(space).expect(0)
    finally:
        for path in paths:
            path.unlink(missing_ok=True)  # other tests share this cache


def test_whole_cache_that_lost_its_run_bits_is_rebuilt(space):
    space.forget_all()
    space.problem().judge().expect(0)
    for path in filter(Path.is_file, cache_files(space)):
        path.chmod(0o644)
    space.judge().expect(0)


def test_what_has_gone_unused_for_longest_is_evicted_and_nothing_else_is(space):
    space.forget_all()
    before = cache_files(space)
    space.problem(name="old").judge().expect(0)
    mine = space.write(".build/mine.json", "{}")
    [old_binary] = [path for path in cache_files(space) - before if not path.suffix]
    for path in cache_files(space):
        os.utime(path, (0, 0 if path.name[:24] == old_binary.name[:24] else 1))
    room = sum(4096 + path.stat().st_size for path in cache_files(space)) + 20_000
    prelude = patch("judge.core.files.store", "MOST_BYTES", room)
    prelude += patch("random", "random", "lambda: 0")
    space.problem(name="fresh").judge("fresh", prelude=prelude).expect(0)
    assert mine.exists() and not old_binary.exists()
    assert len([path for path in cache_files(space) - before if not path.suffix]) == 1


def test_storing_does_not_list_the_folder(space, launcher_built):
    listing = "import sys\nsys.addaudithook(lambda event, given: 'dir' in event and print(given))"
    prelude = patch("random", "random", "lambda: 0.5") + listing
    listed = space.problem().judge(prelude=prelude).expect(0, "testdata/sum").out
    assert "memo'" not in listed.replace("memo', 511", "")  # which is the mode for mkdir


def test_first_run_that_overfills_the_store_keeps_its_binaries_to_the_end(space):
    space.forget_all()
    for number in range(6):
        space.problem(name=f"p{number}")
    space.judge(prelude=NO_ROOM).expect(0, "6 of 6 cases accepted")
    assert [path.name for path in cache_files(space)] == ["lock"]


def test_slow_run_keeps_its_binary_through_edits_and_evictions(space):
    space.forget_all()
    started, go_on = space.root / "started", space.root / "go-on"
    wait = f'fopen("{started}", "w"); while (a == 1 && access("{go_on}", F_OK)) usleep(9999);'
    source = adder("a + b + (a == 2) * EXTRA", before=wait, above='#include "extra.h"')
    cases = {"1": ("1 1", "2"), "2": ("2 2", "4")}
    space.unconfined().problem(source, cases=cases, time_limit=60)
    space.write("problems/sum/extra.h", "#define EXTRA 1")
    with space.start("--jobs", "1") as slow:
        wait_for(started.exists)
        space.write("problems/sum/extra.h", "#define EXTRA 0")
        space.judge("--case", "2", prelude=NO_ROOM).expect(0)
        space.write("problems/sum/extra.h", "#define EXTRA 1")
        go_on.touch()
        assert b"1 of 2 cases accepted; 1 WA" in slow.communicate()[0]
    space.judge("--changed").expect(1, "1 WA")


@not_as_root
def test_unwritable_cache_is_no_compile_error(space):
    cache = space.root / ".build/memo"
    space.problem().judge().expect(0)
    cache.chmod(0o555)
    try:
        space.problem(adder("b + a")).judge().expect(2, ".build")
    finally:
        cache.chmod(0o755)


def test_two_judges_at_once_with_nothing_built(space):
    (space.root / ".build").unlink()
    space.problem(cases={str(n): (f"{n} 1", str(n + 1)) for n in range(50)})
    space.write("wrong.cpp", WRONG)
    judges = [space.start(), space.start(), space.start("sum", "--solution", "wrong.cpp")]
    totals = [judge.communicate()[0].splitlines()[-1] for judge in judges]
    assert totals == [b"50 of 50 cases accepted"] * 2 + [b"0 of 50 cases accepted; 50 WA"]
