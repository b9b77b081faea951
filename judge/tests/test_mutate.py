"""judge mutate"""

from judge.hunt.mutants import find_mutants
from judge.tests.workspace import WRONG

FEW_INPUTS = "import judge.hunt.mutate as mutate; mutate.POOL_INPUTS = 8"

# The sample, 1 2, never takes the shortcut, whose `>` is harmless as `>=`. `--a` as `++a` runs
# away. A pointer's `*` makes a mutant that does not compile.
COUNTING = """#include <stdio.h>
int main() {
    int a, b, *total = &b;
    scanf("%d %d", &a, &b);  // 1 + 2
    if (a > 500) b += a, a -= a;
    while (a) --a, ++b;
    printf("%d\\n", total[0]);
}
"""


def test_finds_what_the_cases_miss_and_saves_cases_that_catch_it(space):
    before = space.problem(COUNTING).helpers().files()
    first = space.judge("mutate", "sum", prelude=FEW_INPUTS).expect(1, "Add --save")
    caught, unexposed, missed, total = first.out.split("\n\n")
    assert "6   2 in  while (a) --a, ++b;" in caught
    assert "column 11: > becomes >=" in unexposed
    assert "5  if (a > 500) b += a, a -= a;" in missed
    assert "+= becomes -=\n           input     501 0" in missed
    assert "9 mutants, 3 caught, 2 missed, 4 with no exposing input found" in total
    assert space.files() == before

    space.judge("mutate", "sum", "--save", prelude=FEW_INPUTS).expect(1, "mutant-line-5.in")
    assert space.read("testdata/sum/hidden/mutant-line-5.out") == b"501\n"
    space.judge("mutate", "sum", prelude=FEW_INPUTS).expect(0, "5 caught, 0 missed")


def test_solution_must_be_right_to_begin_with(space):
    space.problem(WRONG).helpers().judge("mutate", "sum").expect(2, "fails sample/1 (WA)")
    space.problem(WRONG, cases={"sample/1": ("1 0", "1")})
    space.judge("mutate", "sum").expect(2, "itself fails a generated input", "--seed")


def test_comments_strings_and_templates_are_left_alone():
    source = r"""#include <a-1.h>
    // 1 + 2 \
       3 + 4
    /* 1 < 2 */ vector<pair<int, int>> v = {"1 + \" 2", '+', '\'', R"x(1 )" + 2)x", 1.5e+3};
    bool operator<(T t) { return t <= 1'000LL; }
    """
    changes = [(mutant.line, mutant.old, mutant.new) for mutant in find_mutants(source)]
    assert changes == [(5, "<=", "<"), (5, "1'000LL", "1001LL"), (5, "1'000LL", "999LL")]
