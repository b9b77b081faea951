"""What the arguments of `run` name: problems, attempts and cases."""

import os
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from judge.commands import options
from judge.disk.cases import select
from judge.disk.catalog import load_problems, owner_of, problem_names
from judge.disk.programs import attempts_in
from judge.model import SOURCE_SUFFIXES, JudgeError, Problem, listed


class Selection(NamedTuple):
    problems: list[Problem]
    attempts: list[Path]  # none, for each problem's own solution
    notes: list[str]


def selected(root: Path, arguments: Namespace) -> Selection:
    wanted, named = split_arguments(root, arguments)
    problems = load_problems(root, wanted, arguments.testdata)
    if named and len(problems) * bool(wanted) != 1:
        raise JudgeError(
            f"an attempt needs exactly one PROBLEM, as in `judge run PROBLEM {named[0]}`"
        )

    notes = [note for problem in problems for note in problem.notes]
    attempts: list[Path] = []
    for path in named:
        found, others = attempts_in(path) if path.is_dir() else ([options.attempt(path)], [])
        attempts += found
        notes += [f"passed over, as neither C++ nor Python: {listed(others)}"] * bool(others)
    lacking = [p.name for p in problems if not any(case.is_private for case in p.cases)]
    if arguments.testdata and lacking:
        notes.append(f"no private case was run for {', '.join(lacking)}")
    if arguments.marked:
        problems = _narrowed(problems, [p.marked for p in problems], "no case carries marks")
    if arguments.case:
        problems = _matching(problems, arguments.case)
    return Selection(problems, list(dict.fromkeys(attempts)), notes)


def split_arguments(root: Path, arguments: Namespace) -> tuple[list[str], list[Path]]:
    """The words that name problems, and the attempts' files and folders."""
    names = problem_names(root)
    sources = [word for word in arguments.problems if word not in names and _is_source(word)]
    wanted = [word for word in arguments.problems if word not in sources]
    if not wanted:  # a problem's own solution then names it
        wanted = [word for word in sources if owner_of(root, Path(word))]
    return wanted, [*(Path(word) for word in sources if word not in wanted), *arguments.solution]


def _is_source(word: str) -> bool:
    return word.endswith(SOURCE_SUFFIXES) and not os.path.isdir(word)


def _matching(problems: list[Problem], patterns: list[str]) -> list[Problem]:
    found = [select(problem.cases, patterns) for problem in problems]
    for pattern in patterns:
        if not any(each[pattern] for each in found) and not any(p.error for p in problems):
            raise JudgeError(f"no case matches '{pattern}'; `judge run --verbose` lists the names")
    return _narrowed(
        problems, [{c.name for cases in each.values() for c in cases} for each in found], ""
    )


def _narrowed(problems: list[Problem], names: list[set[str]], complaint: str) -> list[Problem]:
    narrowed = (
        problem._replace(cases=tuple(case for case in problem.cases if case.name in kept))
        for problem, kept in zip(problems, names, strict=True)
    )
    if left := [problem for problem in narrowed if problem.cases or problem.error]:
        return left
    raise JudgeError(complaint)
