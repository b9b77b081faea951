"""`judge play`: compile a solution, then hand it the terminal."""

from argparse import ArgumentParser, Namespace

from judge.commands import options
from judge.execute.foreground import become, with_stopwatch
from judge.execute.pool import Pool
from judge.languages.build import build
from judge.languages.profile import solver_profile
from judge.model import Status
from judge.problem.catalog import load_problem
from judge.problem.layout import Layout
from judge.report.console import Console


def configure(parser: ArgumentParser) -> None:
    options.add_problem(parser)
    options.add_solution(parser)
    options.add_switch(parser, "--measure", "afterwards, show its CPU time and peak memory")


def execute(arguments: Namespace) -> Status:
    layout = Layout.find()
    problem = load_problem(layout, arguments.problem)
    source = options.chosen_solution(arguments, problem)
    with Console() as console, Pool(layout.cache, console.progress) as pool:
        program = build(pool.worker, source, solver_profile(problem.settings))
        if arguments.measure:
            program = with_stopwatch(pool.worker, program)
    become(program)
