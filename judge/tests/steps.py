"""Commands that the tests of several modules run, and ways to read what they leave."""

import tomllib

from judge.tests.workspace import CAT, patch

SEEDED_STRESS = ("stress", "sum", "--seed", "1", "--seconds", "60")
FEW_SEEDS = patch("judge.tools.stress.shrinker", "MORE_SEEDS", "60")  # which saves 3 s


def expect_refusal(space, *arguments, naming, **options):
    """Check that the command is refused, and changes no file."""
    before = space.files()
    finished = space.judge(*arguments, **options)
    assert space.files() == before
    finished.expect(2, naming)


def expect_add_refused(space, *arguments, complaint, stdin="4 5\n", **options):
    expect_refusal(space, "add", "sum", *arguments, naming=complaint, stdin=stdin, **options)


def stored_case(space, name, folder="testdata"):
    return space.read(f"{folder}/sum/{name}.in"), space.read(f"{folder}/sum/{name}.out")


def stored_settings(space):
    return tomllib.loads(space.read("problems/sum/problem.toml").decode())


def problem_verdict(report):
    return report.problems["sum"]["verdict"]


def verdicts_on_pairs(space, pairs, **settings):
    space.problem(CAT, cases={str(n): pair for n, pair in enumerate(pairs)}, **settings)
    return " ".join(space.report().verdicts.values())
