"""`judge generate`: make the cases of a recipe, and write its lock."""

from argparse import ArgumentParser, Namespace

from judge.core.errors import JudgeError
from judge.core.model import Problem, Status
from judge.core.problem.layout import GENERATED, RECIPE, Layout
from judge.core.report.console import Console
from judge.core.run.pool import Pool
from judge.core.wording import counted
from judge.tools.cases.advice import advice_on_files
from judge.tools.cases.loading import load_problem
from judge.tools.cases.new_cases import find_repeats, notes_on_repeats
from judge.tools.cases.oracle import refusing
from judge.tools.cases.recipes.generation import Generated, generate
from judge.tools.cases.recipes.recipe import Recipe, read_recipe
from judge.tools.common.arguments import add_problem
from judge.tools.common.remarks import note_lines


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)


def execute(arguments: Namespace) -> Status:
    layout = Layout.find()
    problem = load_problem(layout, arguments.problem)
    recipe = read_recipe(problem.testdata)
    if recipe is None:
        example = 'a line "small-{1..10}" = "generate {}" under [cases]'
        raise JudgeError(f"{problem.testdata} has no {RECIPE}; start one with {example}")
    with Console() as console, Pool(layout, console) as pool:
        with refusing("nothing was stored: "):
            generated = generate(pool, problem, recipe)
        console.say(_what_was_made(problem, generated))
        console.say("\n".join(_what_was_checked(problem, recipe, generated)))
        twins = notes_on_repeats(find_repeats(problem.cases, problem.settings))
        console.print(*note_lines([*generated.notes, *advice_on_files(problem), *twins]))
    return Status.OK


def _what_was_made(problem: Problem, generated: Generated) -> str:
    changes = []
    if generated.written:
        changes.append(f"{generated.written:,} written")
    if generated.removed:
        changes.append(f"{generated.removed:,} removed")
    cases = counted(len(generated.digests), "case")
    return f"{problem.testdata / GENERATED}/ has {cases}: {', '.join(changes) or 'none changed'}."


def _what_was_checked(problem: Problem, recipe: Recipe, generated: Generated) -> list[str]:
    lines = ["Every input is valid."]
    if not generated.is_validated:
        lines = ["No validator checked the inputs."]
    if problem.settings.interactive:
        return lines
    if not recipe.answers_from:
        return [*lines, "The answers are the reference's own."]
    if generated.checked is None:
        return [*lines, "There is no reference, so no answer was checked."]
    answers = counted(len(generated.digests), "answer")
    lines.append(f"{generated.checked:,} of {answers} checked against the reference.")
    if generated.too_slow_on:
        lines.append(
            f"It ran out of time or memory on {generated.too_slow_on},"
            " so that and the inputs as large were not checked."
        )
    return lines
