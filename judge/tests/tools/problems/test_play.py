"""`judge play` hands the streams and the exit status to the solution."""

import os
import pty
import re
import signal

import pytest

from judge.tests.limits import judge_after, set_caps
from judge.tests.sources import DESCEND, FILE_SETTINGS, USACO
from judge.tests.workspace import adder, needs_landlock, program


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


@needs_landlock
def test_play_may_use_the_problems_two_files_alone(space):
    space.problem(USACO, **FILE_SETTINGS).write("cow.in", "20 22")
    assert space.judge("play", "sum").expect(0).text == ""
    assert space.read("cow.out") == b"42\n"

    before = space.problem(USACO).files()
    space.judge("play", "sum").expect(9, "it uses cow.in, cow.out, but it is confined")
    assert space.files() == before


def test_play_leaves_no_output_file_that_was_not_written(space):
    before = space.problem(**FILE_SETTINGS).files()
    space.judge("play", "sum", stdin="1 2").expect(0)
    assert space.files() == before


@pytest.mark.parametrize(("closing", "status"), [("exec <&-", 9), ("exec >&-", 0)])
def test_play_does_without_a_closed_stream(space, closing, status):
    played = judge_after(space.problem(), closing, "play", "sum", stdin="1 2")
    assert (played.status, played.text) == (status, "")


def play_on_a_terminal(space, typed, **variables):
    """Type once the solution has printed a question mark. Give its status."""
    screen, terminal = pty.openpty()
    space.environment |= variables
    streams = dict.fromkeys(("stdin", "stdout"), terminal)

    def take_terminal():
        set_caps()
        os.login_tty(os.dup(terminal))

    with space.start("play", "sum", preexec_fn=take_terminal, **streams) as judge:
        shown = b""
        while b"?" not in shown:
            shown += os.read(screen, 1000)
        os.write(screen, typed)
        status = judge.wait()
    os.close(screen)
    os.close(terminal)
    return status


@pytest.mark.parametrize(
    ("handler", "typed", "status"),
    [("SIG_DFL", b"4\n", 4), ("SIG_DFL", b"\x03", -signal.SIGINT), ("leave", b"\x03", 5)],
)
def test_play_gives_the_solution_the_keyboard(space, handler, typed, status):
    asking = f"signal(SIGINT, {handler}); puts(\"?\"); return getchar() - '0';"
    space.problem(program(asking, above="void leave(int) { _exit(5); }"))
    assert play_on_a_terminal(space, typed) == status


@needs_landlock
def test_solution_cannot_type_into_the_terminal(space):
    typing = 'puts("?"); getchar(); return ioctl(0, TIOCSTI, "x") == 0;'
    space.problem(program(typing, above="#include <sys/ioctl.h>"))
    assert play_on_a_terminal(space, b"\n") == 0
    if play_on_a_terminal(space, b"\n", JUDGE_UNCONFINED="1") != 1:
        pytest.skip("this kernel lets no program do that")
