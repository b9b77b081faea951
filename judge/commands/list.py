"""`judge list`: list the problems, or write an index of them."""

import sys
from argparse import ArgumentParser, Namespace

from judge.commands import options
from judge.model import Status
from judge.problem.index import read_index
from judge.problem.layout import Layout
from judge.problem.naming import resolve
from judge.report import index
from judge.report.console import Console


def configure(parser: ArgumentParser) -> None:
    options.add_problems(parser)
    options.add_tags(parser)
    options.add_switch(parser, "--markdown", "an index, with links that work from this folder")


def execute(arguments: Namespace) -> Status:
    layout = Layout.find()
    problems = read_index(layout, resolve(layout, arguments.problems), arguments.tag)
    errors = dict.fromkeys(problem.error for problem in problems if problem.error)
    problems = [each for each in problems if each.name not in layout.contents.orphans]

    console = Console()
    if arguments.markdown:
        console.print(*index.markdown_lines(layout, problems))
    elif sys.stdout.isatty():
        console.print(*index.aligned_lines(problems))
    else:
        console.print(*index.tabbed_lines(problems))
    for error in errors:
        console.say(f"judge: {error}", to_stderr=True)
    return Status.CANNOT_JUDGE if errors else Status.OK
