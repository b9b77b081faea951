"""Shrinking keeps the failure, ends when asked, and stays within its memory."""

import re
import signal
from pathlib import Path

from judge.tests.limits import MIB, finish, judge_capped, start_capped
from judge.tests.steps import FEW_SEEDS, SEEDED_STRESS
from judge.tests.workspace import SPIN, SUM, WRONG, adder, needs_linux, program, wait_for

STRESS_AND_SAVE = ("stress", "sum", "--seed", "1", "--save", "found")
FOUND = "testdata/sum/hidden/found"


def test_shrinking_keeps_the_verdict(space):
    space.problem(adder("a + b + 1", before="if (a >= 5) abort();")).helpers()
    space.judge(*SEEDED_STRESS).expect(1, "RE  seed 1:", "input     5 0")


def test_input_that_is_slow_but_in_time_does_not_replace_a_hang(space):
    delay = f"if (a) {SPIN} while (clock() < CLOCKS_PER_SEC / 7) continue;"
    space.problem(adder(before=delay, above="#include <time.h>"), time_limit=0.3)
    space.helpers(generator="import random; random.seed(0); print(random.randrange(2), 0)")
    space.judge(*SEEDED_STRESS).expect(1, "TLE seed 1:", "input     1 0")


def test_reference_that_hangs_on_invalid_input_does_not_end_the_shrinking(space):
    reference = "a, b = map(int, input().split())\nwhile a == 0: pass\nprint(a + b)"
    space.problem(adder("a + b + (a > 50)"), reference_validates=True).helpers(
        reference, "print(900, 0)"
    )
    space.judge(*SEEDED_STRESS, prelude=FEW_SEEDS).expect(1, "input     51 0")


def test_other_generator_gives_its_smallest_failing_input(space):
    space.problem(adder("a + b + (a >= 7)")).helpers().root.joinpath(
        "testdata/sum/generate.py"
    ).unlink()
    cycling = program('printf("%d 55\\n", 40 - atoi(v[1]) % 41);').replace(
        "main()", "main(int, char** v)"
    )
    space.write("testdata/sum/generate.cpp", cycling)
    space.judge("stress", "sum", "--seed", "1", prelude=FEW_SEEDS).expect(1, "input     7 55")
    space.write("testdata/sum/validator.py", "assert int(input().split()[1]) >= 2")
    shrunk = space.judge("stress", "sum", "--seed", "1", prelude=FEW_SEEDS).expect(
        1, "input     7 2"
    )
    assert "a validator would" not in shrunk.out


def test_generator_that_repeats_its_draws_is_not_replayed(space):
    twice = "random.seed(sys.argv[1])\nprint(random.randint(100, 999), end=' ')\n" * 2
    space.problem(WRONG).helpers(generator=f"import random, sys\n{twice}")
    space.judge("stress", "sum", "--save", "x", prelude=FEW_SEEDS).expect(1)
    assert len(set(space.read("testdata/sum/hidden/x.in").split())) == 1


COUNT_BYTES = """static char chunk[1 << 16];
    long size = 0;
    for (long count; (count = read(0, chunk, sizeof chunk)) > 0;) size += count;"""


def fail_on_long_inputs(space, given, least_size):
    """Every input is valid, and the solution fails the long ones. Returns a count of its runs."""
    log = space.write("runs", "")
    note = f'fputc(0, fopen("{log}", "a"));'
    space.problem(program(f'{COUNT_BYTES} {note} puts(size < {least_size} ? "0" : "1");'), cases={})
    space.write("testdata/sum/reference.cpp", program('puts("0");'))
    space.write("testdata/sum/validator.cpp", program(""))
    copy = f'execlp("cat", "cat", "{space.write("given", given)}", (char*)0);'
    space.write("testdata/sum/generate.cpp", program(copy))
    return lambda: log.stat().st_size


def numbered_lines(width):
    return "".join(f"{number:1>{width}}\n" for number in range(100_000))


def test_interrupted_shrinking_shows_and_saves_the_best_input_so_far(space):
    space.unconfined()
    given = numbered_lines(6)
    least_size = len(given) * 6 // 10
    runs = fail_on_long_inputs(space, given, least_size)
    with start_capped(space, *STRESS_AND_SAVE, prelude=FEW_SEEDS) as judge:
        wait_for(lambda: runs() >= 25)
        judge.send_signal(signal.SIGINT)
        finish(judge).expect(130, "WA", "input", "found.in")
    assert least_size <= len(space.read(f"{FOUND}.in")) < len(given)
    assert space.read(f"{FOUND}.out") == b"0\n"
    assert not list(space.scratch.iterdir())


def test_shrinking_hears_an_interruption_among_many_equal_lines(space):
    space.unconfined()
    given = "7\n" * 100_000
    runs = fail_on_long_inputs(space, given, len(given))
    with start_capped(space, *STRESS_AND_SAVE, prelude=FEW_SEEDS) as judge:
        wait_for(lambda: runs() >= 15)
        judge.send_signal(signal.SIGINT)
        finish(judge).expect(130, "WA")
    assert len(space.read(f"{FOUND}.in")) == len(given)


@needs_linux
def test_shrinking_does_not_hoard_the_inputs_that_it_tried(space):
    space.unconfined()
    given = numbered_lines(29)
    runs = fail_on_long_inputs(space, given, len(given))
    with start_capped(space, *STRESS_AND_SAVE, prelude=FEW_SEEDS) as judge:
        wait_for(lambda: runs() * len(given) > 220 * MIB)
        peak_kib = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{judge.pid}/status").read_text())[1]
    assert int(peak_kib) < 200 * 1024


def test_checker_that_fails_on_a_shrunk_input_does_not_lose_the_finding(space):
    checker = """#include <stdio.h>
    int first(const char* path) { int n = 0; fscanf(fopen(path, "r"), "%d", &n); return n; }
    int main(int, char** paths) {
        return first(paths[1]) < 100 ? 3 : first(paths[2]) != first(paths[3]);
    }"""
    space.problem(WRONG).write("testdata/sum/checker.cpp", checker)
    space.write("testdata/sum/generate.cpp", program('puts("900 5");'))
    for helper in "reference", "validator":
        space.write(f"testdata/sum/{helper}.cpp", SUM)
    judge_capped(space, *STRESS_AND_SAVE, prelude=FEW_SEEDS).expect(1, "WA")
    assert 100 <= int(space.read(f"{FOUND}.in").split()[0]) < 900
