"""Shrinking an input as text."""

from judge.tests.steps import FEW_SEEDS, SEEDED_STRESS
from judge.tests.workspace import program
from judge.tools.stress.shrink_text import shrink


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
    space.judge(*SEEDED_STRESS, "--save", "third", prelude=FEW_SEEDS).expect(1)
    assert space.read("testdata/sum/hidden/third.in") == b"3\n0 0 1\n"


def shrunk(given, fails):
    return shrink(given, lambda inputs: next(filter(fails, inputs), None))


def random_rows(chance):
    rows = [[chance.randrange(200) for _ in range(3)] for _ in range(chance.randint(1, 30))]
    return "".join(f"{a} {b} {c}\n" for a, b, c in rows).encode()


def test_shrinker_reaches_the_least_failing_number(chance):
    for _ in range(100):
        given = random_rows(chance)
        least = chance.randint(0, max(map(int, given.split())))
        found = shrunk(given, lambda text, least=least: max(map(int, text.split())) >= least)
        assert found == b"%d\n" % least


def test_shrinker_keeps_failing_and_leaves_no_line_to_drop(chance):
    for _ in range(100):
        given = random_rows(chance)
        residue = sum(given) % 5

        def fails(text, residue=residue):
            return sum(text) % 5 == residue and all(len(r.split()) == 3 for r in text.splitlines())

        found = shrunk(given, fails)
        assert fails(found) and len(found) <= len(given)
        lines = found.splitlines(keepends=True)
        shorter = (b"".join(lines[:row] + lines[row + 1 :]) for row in range(len(lines)))
        assert not any(fails(text) for text in shorter if text)


def test_counts_that_add_up_are_merged():
    assert shrunk(b"40\n" * 9, lambda text: sum(map(int, text.split())) >= 300) == b"300\n"
