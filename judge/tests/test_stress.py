"""judge stress"""

import re

import pytest

from judge.tests.workspace import SPIN, WRONG, adder, program

SEEDED = ("stress", "sum", "--seed", "1", "--seconds", "60")


def test_right_solution_agrees(space):
    space.problem().helpers()
    space.judge("stress", "sum", "--seconds", "0.2").expect(0, "agrees with the reference")


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [("++b;", "WA"), ("abort();", "RE"), (SPIN, "TLE")],
    ids=["WA", "RE", "TLE"],
)
def test_failure_is_shrunk_and_saved(space, fault, verdict):
    space.problem(adder(before=f"if (a >= 7) {{ {fault} }}"), time_limit=0.02).helpers()
    found = space.judge(*SEEDED, "--save", "seven")
    assert "output" not in found.expect(1, f"{verdict:<3} seed 1:", "input     7 0").out
    assert space.read("testdata/sum/hidden/seven.in") == b"7 0\n"
    assert space.read("testdata/sum/hidden/seven.out") == b"7\n"


def test_shrinking_keeps_the_verdict(space):
    space.problem(adder("a + b + 1", before="if (a >= 5) abort();")).helpers()
    space.judge(*SEEDED).expect(1, "RE  seed 1:", "input     5 0")


def test_input_that_is_slow_but_in_time_does_not_replace_a_hang(space):
    delay = f"if (a) {SPIN} while (clock() < CLOCKS_PER_SEC / 7) continue;"
    space.problem(adder(before=delay, above="#include <time.h>"), time_limit=0.3)
    space.helpers(generator="import random; random.seed(0); print(random.randrange(2), 0)")
    space.judge(*SEEDED).expect(1, "TLE seed 1:", "input     1 0")


def test_generators_line_ends_are_cleaned_as_a_stored_cases_are(space):
    space.problem(WRONG).helpers(
        generator=r"import random; print(random.randint(1, 1), 2, end='\r\n')"
    )
    space.judge(*SEEDED, "--save", "new").expect(1, "WA  seed 1:")
    assert space.read("testdata/sum/hidden/new.in") == b"1 2\n"


def test_list_is_shrunk_together_with_its_count(space):
    largest = """int count, best = 0; scanf("%d", &count);
        for (int i = 0, x; i < count && i < 2; ++i) if (scanf("%d", &x) && x > best) best = x;
        printf("%d\\n", best);"""
    reference = (
        "n = int(input()); xs = input().split(); assert len(xs) == n; print(max(map(int, xs)))"
    )
    space.problem(program(largest), cases={}, reference_validates=True).helpers(
        reference, "print(40); print(*range(40))"
    )
    space.judge(*SEEDED, "--save", "third").expect(1)
    assert space.read("testdata/sum/hidden/third.in") == b"3\n0 0 1\n"


def test_printed_command_reproduces_the_failure_and_nothing_is_stored(space):
    space.problem().helpers().write("attempt.cpp", adder("a + b + (a > 800)"))
    before = space.files()
    found = space.judge(*SEEDED, "--solution", "attempt.cpp").expect(1, "input     801 0")
    again = space.execute("sh", "-c", re.search("rerun +(.*)", found.out)[1]).expect(1)
    assert again.out.startswith("Input 1 failed") and not found.out.startswith("Input 1 failed")
    assert again.out.splitlines()[1:] == found.out.splitlines()[1:]
    assert space.files() == before


@pytest.mark.parametrize(
    ("helper", "complaint"),
    [
        ({"generator": "1 / 0"}, "generate.py 1 exited with status 1"),
        ({"generator": "print('one two')"}, "the reference or the generator is broken"),
        ({"reference": "1 / 0"}, "ZeroDivisionError"),
        ({"reference": "def"}, "reference.py does not compile"),
    ],
)
def test_broken_helper_is_not_the_solutions_fault(space, helper, complaint):
    space.problem().helpers(**helper).judge(*SEEDED).expect(2, complaint)


def test_lowest_seed_decides_whichever_ends_first(space):
    slow_then_broken = "import sys, time; assert sys.argv[1] == '1'; time.sleep(0.5); print(1, 2)"
    space.problem(WRONG).helpers(generator=slow_then_broken)
    space.judge(*SEEDED).expect(1, "WA  seed 1:")


def test_reference_that_hangs_on_invalid_input_does_not_end_the_shrinking(space):
    reference = "a, b = map(int, input().split())\nwhile a == 0: pass\nprint(a + b)"
    space.problem(adder("a + b + (a > 50)"), reference_validates=True).helpers(
        reference, "print(900, 0)"
    )
    space.judge(*SEEDED).expect(1, "input     51 0")


def test_shrunk_input_is_shown_whole_and_its_twin_is_pointed_out(space):
    given = "".join(f"{letter}\n" for letter in "abcdefghi")
    reference = f"import sys; assert sys.stdin.read() == {given!r}"
    space.problem(cases={"old": (given, "")}).helpers(reference, f"print(end={given!r})")
    found = space.judge(*SEEDED, "--save", "new").expect(1, "old has the same input")
    assert "input a b c d e f g h i" in " ".join(found.out.split())


def test_missing_helper_is_named(space):
    space.problem().judge(*SEEDED).expect(2, "has no reference.py")
    space.write("testdata/sum/reference.py", "")
    space.judge(*SEEDED).expect(2, "has no generate.py")
