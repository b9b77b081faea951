"""`judge play`: compile a solution, then hand it the terminal."""

from argparse import ArgumentParser, Namespace

from judge.core import options
from judge.core.build.building import build
from judge.core.build.profile import solver_profile
from judge.core.model import Status
from judge.core.problem.layout import Layout
from judge.core.report.console import Console
from judge.core.run.pool import Pool
from judge.tools.cases.loading import load_problem
from judge.tools.common.arguments import add_problem, add_solution, chosen_solution
from judge.tools.problems.foreground import become, with_stopwatch


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    add_solution(parser)
    options.add_switch(parser, "--measure", "afterwards, show its CPU time and peak memory")


def execute(arguments: Namespace) -> Status:
    layout = Layout.find()
    problem = load_problem(layout, arguments.problem)
    source = chosen_solution(arguments, problem)
    with Console() as console, Pool(layout.cache, console.progress) as pool:
        program = build(pool.worker, source, solver_profile(problem.settings))
        if arguments.measure:
            program = with_stopwatch(pool.worker, program)
    become(program)
