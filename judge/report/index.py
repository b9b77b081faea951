"""The problems of a set: one line each, or a page in Markdown."""

import os
from collections import defaultdict
from collections.abc import Sequence

from judge.model import Problem
from judge.problem.layout import Layout
from judge.problem.markdown import as_link, as_markdown, file_link
from judge.report.plain import escape, screen_width


def tabbed_lines(problems: Sequence[Problem]) -> list[str]:
    return ["\t".join(_fields(problem, between_tags=",")) for problem in problems]


def aligned_lines(problems: Sequence[Problem]) -> list[str]:
    rows = [_fields(problem, between_tags=", ") for problem in problems]
    widths = [max(map(screen_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = [
            field + " " * (width - screen_width(field))
            for field, width in zip(row, widths, strict=True)
            if width
        ]
        lines.append("  ".join(cells).rstrip())
    return lines


def markdown_lines(layout: Layout, problems: Sequence[Problem]) -> list[str]:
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
