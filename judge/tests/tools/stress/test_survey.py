"""Finding the mutants that the cases miss, and inputs that catch them."""

from judge.tests.workspace import SUM, WRONG, needs_linux, patch, program

FEW_INPUTS = patch("judge.tools.stress.survey", "GENERATED_INPUTS", "8")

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


def mutate(space, body, sample, generated, above=""):
    """The status of `mutate` on an adder whose only other tokens to change are in `body`."""
    source = f"""#include <stdio.h>
{above}
int main() {{
    int a, b;
    scanf("%d %d", &a, &b);
    {body}
    printf("%d\\n", a + b);
}}
"""
    space.problem(source, cases={"sample/1": sample})
    # Helpers in C++ make the hundreds of generated inputs quickly.
    space.write("testdata/sum/reference.cpp", SUM)
    space.write("testdata/sum/generate.cpp", program(f'puts("{generated}");'))
    return space.judge("mutate", "sum")


def test_mutate_changes_an_operator_written_without_spaces(space):
    mutate(space, "if (a==b) a = b;", sample=("2 2", "4"), generated="0 1").expect(1, "!=")


@needs_linux
def test_mutate_builds_with_the_librarys_assertions(space):
    """Only an assertion can tell `cell[1]` from `cell[0]`, since neither is read."""
    body = "std::array<char, sizeof(char)> cell; if (a) (void)cell[0];"
    found = mutate(space, body, sample=("0 2", "2"), generated="1 0", above="#include <array>")
    found.expect(1, "cell[0]")
