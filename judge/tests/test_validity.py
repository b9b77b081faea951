"""Validators, labelled submissions, and shrinking that never makes an invalid input."""

import subprocess
import sys

import pytest

from judge.tests.workspace import SPIN, SUM, WRONG, adder, program

VALIDATOR = """import sys
a, b = map(int, input().split())
assert a <= int(sys.argv[1] if sys.argv[1:] else 999), "a is too large"
"""
TREES = """import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(2, 80)
edges = [(random.randint(1, child - 1), child) for child in range(2, n + 1)]
random.shuffle(edges)
print(n)
for a, b in edges:
    print(*((b, a) if random.random() < 0.1 else (a, b)))
"""
LAX_HEIGHT = """import sys
n, *ends = map(int, sys.stdin.read().split())
edges = list(zip(ends[::2], ends[1::2]))
seen, level, height = {1}, {1}, -1
while level:
    level = {b for x, y in edges for a, b in ((x, y), (y, x)) if a in level} - seen
    seen, height = seen | level, height + 1
print(height)
"""
PARENT_THEN_CHILD = program(
    """int n, best = 0, parent[99] = {}; scanf("%d", &n);
    for (int a, b; scanf("%d %d", &a, &b) == 2;) parent[b] = a;
    for (int v = 1; v <= n; ++v) {
        int depth = 0, at = v;
        for (; at > 1 && depth < n; ++depth) at = parent[at];
        if (at == 1 && depth > best) best = depth;
    }
    printf("%d\\n", best);"""
)
LOCAL_FILES = '#ifndef ONLINE_JUDGE\nfreopen("output.txt", "w", stdout);\n#endif'
FEW_SEEDS = "import judge.hunt.shrinker as shrinker; shrinker.MORE_SEEDS = 60"


@pytest.mark.parametrize("seed", ["1", "500", "9000"])
def test_tree_is_shrunk_through_the_generators_draws_and_stays_a_tree(space, seed):
    space.problem(PARENT_THEN_CHILD, cases={}).helpers(LAX_HEIGHT, TREES)
    space.judge("stress", "sum", "--seed", seed, "--save", "tree").expect(1, "a validator would")
    [n], *edges = (
        list(map(int, row.split()))
        for row in space.read("testdata/sum/hidden/tree.in").splitlines()
    )
    assert n <= 5
    assert sorted(map(max, edges)) == list(range(2, n + 1))
    assert all(1 <= min(edge) < max(edge) for edge in edges)


def test_seed_gives_the_same_input_as_by_hand(space):
    generator = """import random, sys
from random import randrange, choice
random.seed(sys.argv[1])
own, items = random.Random(7), list(range(9))
random.shuffle(items)
print(items, randrange(-50, 50), random.randint(-10**30, 10**30), randrange(3, 99, 7))
print(random.sample(range(10**6), 3), random.choices("ab", [1, 3], k=5), random.getrandbits(70))
print(own.uniform(1, 2), own.gauss(0, 1), own.randbytes(3), own.randrange(10))
print(choice("abc"), list({"x", "y", "z"}))
"""
    space.problem(WRONG).helpers("print(0)", generator)
    never = "import judge.hunt.shrinker as shrinker; shrinker.SHRINK_SECONDS = 0"
    space.judge("stress", "sum", "--seed", "5", "--save", "x", prelude=never).expect(1)
    by_hand = subprocess.check_output(
        [sys.executable, "-c", generator, "5"], env={"PYTHONHASHSEED": "0"}
    )
    assert space.read("testdata/sum/hidden/x.in") == by_hand


def test_negative_range_is_shrunk_towards_zero(space):
    generator = "import random\nprint(random.randint(-10**9, 10**9), random.randint(-10**9, 10**9))"
    space.problem(adder("a + b + (a < -5)")).helpers(
        "print(sum(map(int, input().split())))", generator
    )
    space.judge("stress", "sum").expect(1, "input     -6 0\n")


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


def test_generator_that_breaks_the_rules_is_blamed(space):
    space.problem().helpers(generator="print(5000, 1)").write(
        "testdata/sum/validator.py", VALIDATOR
    )
    space.judge("stress", "sum").expect(2, "the validator or the generator", "a is too large")


def test_stress_takes_sanitizers_and_python(space):
    space.problem(adder(before="volatile int big = 2147483647; big = big + int(a);")).helpers()
    space.judge("stress", "sum", "--sanitize").expect(
        1, "undefined behaviour", "input     1 0", "--sanitize"
    )
    space.write("mine.py", "print(sum(map(int, input().split())))")
    space.judge("stress", "sum", "--solution", "mine.py", "--seconds", "0").expect(
        0, "mine.py agrees"
    )


def test_add_and_audit_ask_the_validator_with_each_set_of_flags(space):
    space.problem().case("hidden/small/1", "50 1", "51").write(
        "testdata/sum/validator.py", VALIDATOR
    )
    space.write("nine", "9")
    space.judge("add", "sum", "x", "--answer", "nine", stdin="1000 1").expect(
        2, "rejected", "a is too large"
    )
    space.judge("audit").expect(0, "no answer was checked")
    flags = '[[flags]]\nvalidator = ["99"]\n[[flags]]\ncases = ["hidden/small"]\nvalidator = ["10"]'
    space.write("problems/sum/problem.toml", flags)
    space.judge("audit").expect(1, "1 fault", "small/1.in is not valid", "validator.py 10")


def test_every_validator_must_accept_in_the_problems_convention(space):
    space.problem(convention="icpc").helpers().write("testdata/sum/validators/a.py", "exit(42)")
    space.judge("audit").expect(0)
    space.write("testdata/sum/validators/b/check.cpp", "int main() { return 0; }")
    space.judge("audit").expect(1, "1.in is not valid", "check.cpp exited with status 0")


def test_answer_may_come_from_a_trusted_program(space):
    space.problem().helpers("while True: pass").write("fast.cc", adder(before=LOCAL_FILES))
    space.write("testdata/sum/validator.py", VALIDATOR)
    space.judge("add", "sum", "big", "--answer-from", "fast.cc", stdin="40 2").expect(
        0, "The answer is from fast.cc"
    )
    assert space.read("testdata/sum/hidden/big.out") == b"42\n"
    space.judge("add", "sum", "bad", "--answer-from", "fast.cc", stdin="4000 2").expect(
        2, "too large"
    )
    space.judge("add", "sum", "bad", "--answer-from", "absent.py", stdin="4 2").expect(
        2, "absent.py"
    )


def test_each_label_demands_its_verdict(space):
    on_two = "if (a == 2) {{ {} }}".format
    programs = {
        "right": SUM,
        "wrong": adder(before=on_two("++a;")),
        "hopeless": WRONG,
        "slow": adder(before=on_two(SPIN)),
        "crash": adder(before=on_two("abort();")),
        "wrong-and-slow": adder("0", before=on_two(SPIN)),
    }
    fitting = {
        "accepted": {"right"},
        "wrong_answer": {"wrong", "hopeless"},
        "time_limit_exceeded": {"slow", "wrong-and-slow"},
        "run_time_error": {"crash"},
        "partially_accepted": {"wrong", "slow", "crash"},
        "rejected": programs.keys() - {"right"},
        "brute_force": {"slow", "crash"},
    }
    space.problem(time_limit=0.02).helpers().case("2", "2 2", "4")
    for label in fitting:
        for name, source in programs.items():
            space.write(f"testdata/sum/submissions/{label}/{name}.cpp", source)
    unlimited = "import judge.commands.audit as audit; audit._REMARKS_SHOWN = 99"
    shown = space.judge("audit", prelude=unlimited).expect(1, "right.cpp passes every case").out
    assert {
        label: {name for name in programs if f"/{label}/{name}.cpp" not in shown}
        for label in fitting
    } == fitting


def test_partially_accepted_needs_some_marks_but_not_all(space):
    space.problem().helpers().case("2", "2 2", "4")
    group = '[[group]]\nname = "g"\ncases = ["2"]\npoints = 8'
    space.write("problems/sum/problem.toml", group)
    for answer in 3, 4:
        space.write(f"testdata/sum/submissions/partially_accepted/{answer}.py", f"print({answer})")
    space.judge("audit").expect(1, "3.py gets 0 of 8 marks", "4.py gets 8 of 8 marks")


def test_submission_that_cannot_be_judged_is_named(space):
    space.problem().helpers().write("testdata/sum/submissions/accepted/ok/main.py", "print(3)")
    space.judge("audit").expect(0, "1 submission as labelled")
    space.write("testdata/sum/submissions/accepted/Main.java", "")
    space.judge("audit").expect(0, "not all was checked", "Main.java")
    space.write("testdata/sum/submissions/runtime_error/a.py", "")
    space.write("testdata/sum/submissions/rejected/b.py", "def")
    space.judge("audit").expect(1, "did you mean run_time_error?", "b.py does not compile")


@pytest.mark.parametrize(
    ("draws", "shrunk"),
    [
        ("random.randint(1, 10**9), random.randint(1, 10**9)", "1 2"),
        ("*(math.ceil(random.random() * 100) for _ in 'ab')", "1 1"),
    ],
    ids=["distinct", "never zero"],
)
def test_shrinking_keeps_what_a_generator_may_count_on(space, draws, shrunk):
    generator = f"import math, random, sys\nrandom.seed(sys.argv[1])\nprint({draws})"
    space.problem(WRONG).helpers(generator=generator)
    space.judge("stress", "sum", "--seed", "1").expect(1, f"input     {shrunk}\n")


def test_generator_that_repeats_its_draws_is_not_replayed(space):
    twice = "random.seed(sys.argv[1])\nprint(random.randint(100, 999), end=' ')\n" * 2
    space.problem(WRONG).helpers(generator=f"import random, sys\n{twice}")
    space.judge("stress", "sum", "--save", "x", prelude=FEW_SEEDS).expect(1)
    assert len(set(space.read("testdata/sum/hidden/x.in").split())) == 1


def test_validator_with_a_typo_is_blamed_and_not_the_data(space):
    space.problem().write("testdata/sum/validator.py", "asert(True)")
    assert "not valid" not in space.judge("audit").expect(2, "NameError").out
