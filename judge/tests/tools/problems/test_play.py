"""`judge play` hands the streams and the exit status to the solution."""

import re
import signal

from judge.tests.limits import judge_after
from judge.tests.sources import DESCEND
from judge.tests.workspace import adder


def test_play_leaves_output_and_status_to_the_solution(space):
    space.problem(adder(after="return 7;"), cases={})
    played = space.judge("play", "sum", stdin="20 22\n")
    assert (played.status, played.out, played.err) == (7, "42\n", "")


def test_play_keeps_the_compilers_words_off_standard_output(space):
    assert space.problem("nonsense").judge("play", "sum").expect(1, "CE", "nonsense").out == ""


def test_play_takes_as_much_stack_as_the_shell_allows(space):
    space.problem(adder("a + b + descend(0)", above=DESCEND))
    limits = "ulimit -Ss 8192 && ulimit -Hs 65520"
    judge_after(space, limits, "run").expect(0)
    assert judge_after(space, limits, "play", "sum", stdin="1 2").expect(0).out == "3\n"


def test_measure_shows_the_solutions_own_use_and_changes_nothing_else(space):
    fill = "static volatile char room[40 << 20];\n"
    fill += "for (long at = 0; at < a << 20; at += 512) room[at] = 1;"
    space.problem(adder(before=fill, after="if (!b) abort();\nreturn 7;"), memory_limit=16)
    small = space.judge("play", "sum", "--measure", stdin="0 1")
    assert (small.status, small.out) == (7, "1\n")
    assert re.fullmatch(r"CPU time \d+ ms of 2 s; peak memory \d\.\d MiB of 16 MiB\n", small.err)
    large = space.judge("play", "sum", "--measure", stdin="30 0").expect(-signal.SIGABRT)
    assert re.search(r"memory 3\d\.\d MiB of 16 MiB, over the limit", large.err)
