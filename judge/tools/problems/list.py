"""`judge list`: list the problems, or write an index of them."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Sequence

from judge.core import options
from judge.core.model import Problem, Status
from judge.core.problem.index import read_index
from judge.core.problem.layout import Layout
from judge.core.problem.naming import resolve
from judge.core.report.console import Console
from judge.core.report.plain import aligned, escape
from judge.tools.common.markdown import as_link, as_markdown, file_link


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
        console.print(*_markdown_lines(layout, problems))
    elif sys.stdout.isatty():
        console.print(*aligned([_fields(problem, between_tags=", ") for problem in problems]))
    else:
        console.print(*("\t".join(_fields(problem, between_tags=",")) for problem in problems))
    for error in errors:
        console.say(f"judge: {error}", to_stderr=True)
    return Status.CANNOT_JUDGE if errors else Status.OK


def _markdown_lines(layout: Layout, problems: Sequence[Problem]) -> list[str]:
    by_collection = defaultdict(list)
    for problem in problems:
        by_collection[layout.collections_above(problem.name)[-1]].append(problem)
    lines = ["# Problems"]
    # Those in no collection come first, since they have no heading of their own.
    for collection in sorted(by_collection, key=bool):
        if collection:
            lines += ["", f"## {as_markdown(collection)}"]
        lines += ["", "| problem | title | statement | tags | files |", "|---|---|---|---|---|"]
        lines += [_markdown_row(layout, problem) for problem in by_collection[collection]]
    return lines


def _fields(problem: Problem, between_tags: str) -> list[str]:
    settings = problem.settings
    draft = "draft" if settings.draft else ""
    fields = problem.name, settings.title, between_tags.join(settings.tags), draft
    return [escape(field) for field in fields]


def _markdown_row(layout: Layout, problem: Problem) -> str:
    settings = problem.settings
    name = as_markdown(problem.name.rpartition("/")[2])
    files = {"notes": layout.notes(problem.name), "solution": problem.solution}
    links = [file_link(text, path) for text, path in files.items() if os.path.isfile(path)]
    cells = [
        f"{name} (draft)" if settings.draft else name,
        as_markdown(settings.title),
        as_link(settings.url),
        as_markdown(", ".join(settings.tags)),
        ", ".join(links),
    ]
    return f"| {' | '.join(cells)} |"
