"""Shrinking an input through its generator's random draws."""

import pytest

from judge.tests.workspace import WRONG, adder, program
from judge.tools.stress import shrink_draws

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


def test_negative_range_is_shrunk_towards_zero(space):
    generator = "import random\nprint(random.randint(-10**9, 10**9), random.randint(-10**9, 10**9))"
    space.problem(adder("a + b + (a < -5)")).helpers(
        "print(sum(map(int, input().split())))", generator
    )
    space.judge("stress", "sum").expect(1, "input     -6 0\n")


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


def replayed_list(draws):
    """A generator's model: a count from 1 to 40, then that many numbers below 1000."""
    count = draws.get("count", [0])[0] % 40
    items = [value % 1000 for value in draws.get("items", [])][: count + 1]
    return {"count": [count], "items": items + [7] * (count + 1 - len(items))}


def test_draws_shrink_to_the_items_that_matter(chance):
    for _ in range(100):
        best = replayed_list({"count": [39], "items": [chance.randrange(1000) for _ in range(40)]})
        least = chance.randint(8, sorted(best["items"])[-2])

        def first_smaller(proposals, least=least):
            nonlocal best
            for proposal, _ in proposals:
                made = replayed_list(proposal)
                if (
                    list(made.values()) < list(best.values())
                    and sum(x >= least for x in made["items"]) >= 2
                ):
                    best = made
                    return made
            return None

        assert shrink_draws.shrink(best, first_smaller)["items"] == [least, least]
