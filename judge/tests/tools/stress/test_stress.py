"""The arguments of `judge stress`, and what it prints and saves."""

import re

import pytest

from judge.tests.steps import FEW_SEEDS, SEEDED_STRESS
from judge.tests.workspace import SPIN, SUM, WRONG, adder, program


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [("++b;", "WA"), ("abort();", "RE"), (SPIN, "TLE")],
    ids=["WA", "RE", "TLE"],
)
def test_failure_is_shrunk_and_saved(space, fault, verdict):
    space.problem(adder(before=f"if (a >= 7) {{ {fault} }}"), time_limit=0.02).helpers()
    found = space.judge(*SEEDED_STRESS, "--save", "seven")
    assert "output" not in found.expect(1, f"{verdict:<3} seed 1:", "input     7 0").out
    assert space.read("testdata/sum/hidden/seven.in") == b"7 0\n"
    assert space.read("testdata/sum/hidden/seven.out") == b"7\n"


def test_printed_command_reproduces_the_failure_and_nothing_is_stored(space):
    space.problem().helpers().write("attempt.cpp", adder("a + b + (a > 800)"))
    before = space.files()
    found = space.judge(*SEEDED_STRESS, "--solution", "attempt.cpp").expect(1, "input     801 0")
    again = space.execute("sh", "-c", re.search("rerun +(.*)", found.out)[1]).expect(1)
    assert again.out.startswith("Input 1 failed") and not found.out.startswith("Input 1 failed")
    assert again.out.splitlines()[1:] == found.out.splitlines()[1:]
    assert space.files() == before


def test_shrunk_input_is_shown_whole_and_its_twin_is_pointed_out(space):
    given = "".join(f"{letter}\n" for letter in "abcdefghi")
    reference = f"import sys; assert sys.stdin.read() == {given!r}"
    space.problem(cases={"old": (given, "")}).helpers(reference, f"print(end={given!r})")
    found = space.judge(*SEEDED_STRESS, "--save", "new", prelude=FEW_SEEDS)
    found.expect(1, "old has the same input")
    assert "input a b c d e f g h i" in " ".join(found.out.split())


def test_stress_takes_sanitizers_and_python(space):
    space.problem(adder(before="volatile int big = 2147483647; big = big + int(a);")).helpers()
    space.judge("stress", "sum", "--sanitize").expect(
        1, "undefined behaviour", "input     1 0", "--sanitize"
    )
    space.write("mine.py", "print(sum(map(int, input().split())))")
    space.judge("stress", "sum", "--solution", "mine.py", "--seconds", "0").expect(
        0, "mine.py agrees"
    )


def test_stress_drops_no_solution(space):
    space.problem().helpers().write("wrong.cpp", WRONG)
    space.write("right.cpp", SUM)
    both = ("--solution", "wrong.cpp", "--solution", "right.cpp")
    refusal = space.judge("stress", "sum", "--seed", "1", "--seconds", "0", *both)
    refusal.expect(2, "--solution can be given only once")


def stress_with_generator(space, generator):
    space.problem().write("testdata/sum/reference.cpp", SUM)
    space.write("testdata/sum/generate.cpp", generator)
    return space.judge("stress", "sum", "--seed", "1", "--seconds", "0.3").expect(0).text


def test_generator_that_ignores_its_seed_is_pointed_out(space):
    said = stress_with_generator(space, program('puts("1 2");'))
    assert re.search(r"(?<![\d,])1 distinct", said)
    assert re.search("^Warning", said, re.MULTILINE)


def test_generator_that_uses_its_seed_earns_no_warning(space):
    echo = '#include <stdio.h>\nint main(int, char** words) { printf("%s 2\\n", words[1]); }'
    said = stress_with_generator(space, echo)
    assert re.search(r"(?<![\d,])(?!1 )[\d,]+ distinct", said)
    assert "Warning" not in said


def test_contestants_own_programs_are_used_wherever_they_lie(space):
    space.problem(adder("a + b + (a >= 7)"), standard="c++11", reference_validates=True)
    brute = adder("*std::optional<long long>(a + b)", above="#include <optional>")
    space.write("my tools/brute.cpp", brute)
    generator = (
        "import random, sys\nrandom.seed(sys.argv[1])\nprint(random.randint(0, 99), sys.argv[2])"
    )
    space.write("my tools/gen.py", generator)
    flags = "--reference", "my tools/brute.cpp", "--generator", "'my tools/gen.py' seed={} 8"
    found = space.judge("stress", "sum", *flags).expect(1, "input     7 8\n", "Only generated")
    space.execute("sh", "-c", re.search("rerun +(.*)", found.out)[1]).expect(1, "input     7 8\n")


def test_checker_alone_may_decide(space):
    space.problem(adder("a + b + (a >= 7)")).write("gen.py", "import sys; print(*sys.argv[:0:-1])")
    flags = "--no-reference", "--generator", "gen.py 5"
    space.judge(*SEEDED_STRESS, *flags).expect(2, "has no checker")
    checker = (
        "import sys\ngiven, out, answer = (open(path).read().split() for path in sys.argv[1:])"
    )
    space.write("testdata/sum/checker.py", f"{checker}\nsys.exit(out != answer)")
    space.judge(*SEEDED_STRESS, *flags).expect(2, "needs its ANSWER")
    checker += "\nsys.exit(bool(answer) or sum(map(int, given)) != int(out[0]))"
    space.write("testdata/sum/checker.py", checker)
    found = space.judge(*SEEDED_STRESS, *flags, "--save", "x", prelude=FEW_SEEDS)
    found.expect(1, "input     7 5", "--no-reference")
    assert space.report().verdicts == {"sample/1": "WA", "hidden/x": "WA"}
    assert space.read("testdata/sum/hidden/x.out") == b""


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--generator", "sh gen.sh"], "starts with the source file"),
        (["--generator", "absent.py 1"], "absent.py: no such file"),
        (["--reference", "a.cpp", "--no-reference"], "not both"),
    ],
)
def test_unusable_stand_in_is_refused(space, flags, complaint):
    space.problem().helpers().judge("stress", "sum", *flags).expect(2, complaint)


def test_only_an_attempt_has_the_attempt_flags_for_its_generator_and_validator(space):
    fails_from_100 = adder("a + b + (a >= 100)")
    space.problem(fails_from_100, attempt_flags=["99"]).write("mine.cpp", fails_from_100)
    most = "int((sys.argv[{}:] or [999])[0])"
    space.helpers(generator=f"import sys\nprint({most.format(2)}, sys.argv[1])")
    space.write(
        "testdata/sum/validator.py",
        f"import sys\nassert int(input().split()[0]) == {most.format(1)}",
    )
    space.judge("stress", "sum", "--solution=mine.cpp", "--seconds=0").expect(0)
    space.judge(*SEEDED_STRESS, prelude=FEW_SEEDS).expect(1, "999 0")
