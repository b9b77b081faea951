"""`judge generate`: make the cases of a recipe, and write its lock."""

from argparse import ArgumentParser, Namespace

from judge.core.errors import JudgeError
from judge.core.model import Status
from judge.core.problem.layout import RECIPE, Layout
from judge.core.report.console import Console
from judge.core.run.pool import Pool
from judge.tools.cases.loading import load_problem
from judge.tools.cases.new_cases import find_repeats, notes_on_repeats
from judge.tools.cases.oracle import refusing
from judge.tools.cases.recipes.generation import Generation, doubts
from judge.tools.cases.recipes.maker import sole_use
from judge.tools.cases.recipes.missing import advice_on_files
from judge.tools.cases.recipes.recipe import read_recipe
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
        with refusing("nothing was stored: "), sole_use(pool, problem) as folder:
            console.say("\n".join(Generation(pool, problem, recipe, folder).run()))
        twins = notes_on_repeats(find_repeats(problem.cases, problem.settings))
        console.print(*note_lines([*doubts(problem, recipe), *advice_on_files(problem), *twins]))
    return Status.OK
