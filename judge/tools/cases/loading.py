"""Loading problems for a tool, with the cases of their recipes listed."""

from collections.abc import Sequence
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.model import Problem
from judge.core.problem.catalog import Catalog, load_catalog
from judge.core.problem.layout import Layout
from judge.core.problem.naming import resolve
from judge.core.wording import listed
from judge.tools.cases.recipes.missing import with_cases_listed


def load_problems(layout: Layout, words: Sequence[str], private: Path | None = None) -> Catalog:
    return load_catalog(layout, words, with_cases_listed, private)


def load_problem(layout: Layout, word: str, private: Path | None = None) -> Problem:
    """Load one problem, or raise if that cannot be done."""
    [name] = resolve(layout, [word])
    if name in layout.contents.collections:
        inside = listed(layout.names_in(name)) or "none yet"
        raise JudgeError(f"{word} is a collection; name one of its problems: {inside}")
    [problem] = load_problems(layout, [word], private).problems
    if problem.error:
        raise JudgeError(problem.error)
    return problem
