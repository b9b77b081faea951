"""`judge export`: write a problem as an ICPC package, for a contest system."""

from argparse import ArgumentParser, Namespace

from judge.core import options
from judge.core.model import Status
from judge.core.problem.layout import Layout
from judge.core.problem.unused import notes_on_unused
from judge.core.report.console import Console
from judge.core.report.plain import escape
from judge.core.run.pool import Pool
from judge.tools.cases.loading import load_problem
from judge.tools.cases.recipes.missing import with_cases_made
from judge.tools.common.arguments import add_problem
from judge.tools.common.names import check_new_outside
from judge.tools.packages.exporting.exporter import export


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("target", metavar="TARGET", type=options.path, help="a new .zip or folder")
    options.add_testdata(parser)


def execute(arguments: Namespace) -> Status:
    layout = Layout.find()
    problem = load_problem(layout, arguments.problem, arguments.testdata)
    check_new_outside(layout, arguments.target)
    with Console() as console, Pool(layout, console, private=[arguments.testdata]) as pool:
        problem = with_cases_made(pool, problem)
        held, notes = export(pool, layout, problem, arguments.target)
        console.say(f"Wrote {arguments.target}, with {held}.")
        console.print(*(escape(f"Note: {note}") for note in (*notes, *notes_on_unused([problem]))))
    return Status.OK
