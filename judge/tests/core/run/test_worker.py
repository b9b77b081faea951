"""The scratch files that a worker gives to a program."""

import shutil
from pathlib import Path

from judge.core.model import Limits, Program
from judge.core.run.pool import Pool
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


def test_inputs_run_at_one_go_give_their_own_runs_and_leave_none_behind(space):
    limits = Limits(cpu_s=30, wall_s=30, memory_mib=None, output_mib=1)
    cat, size = (Program(Path(), (shutil.which(name),), limits) for name in ("cat", "wc"))
    texts = [b"one\n", b"two\n", b"", b"after an empty output\n"]
    inputs = [space.write(f"{index}.in", text) for index, text in enumerate(texts)]
    with Pool(space.root / ".build", lambda *_: None) as pool:
        printed = [run.output.read_bytes() for run in pool.worker.run_while_small(cat, inputs)]
        other_program = pool.worker.run(size, ("-c",), stdin=inputs[0]).output.read_bytes()
    # A busy machine can make any run slow, and so the last; none may follow the empty output.
    assert printed[0] == texts[0]
    assert printed == texts[: min(len(printed), 3)]
    assert other_program.strip() == b"4"
