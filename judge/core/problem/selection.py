"""Choosing what a run is to judge: which problems, which attempts and which cases.

An attempt is a source that is judged in place of a problem's own solution.cpp.
"""

import os
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from judge.core.build.languages import NO_KNOWN_LANGUAGE, is_source
from judge.core.errors import JudgeError
from judge.core.model import Problem
from judge.core.problem.cases import select_cases
from judge.core.problem.catalog import ListGenerated, load_catalog
from judge.core.problem.layout import Layout
from judge.core.problem.naming import owner_of
from judge.core.problem.programs import attempts_in, require_attempt_file
from judge.core.problem.unused import notes_on_unused
from judge.core.wording import hint, listed


class Selection(NamedTuple):
    problems: list[Problem]  # each with only the cases that are to run
    attempts: list[Path]  # none, for each problem's own solution
    notes: list[str]
    drafts: list[str]  # the names of those that were passed over


def select(layout: Layout, request: Namespace, list_generated: ListGenerated) -> Selection:
    """`request` holds the arguments of `run`."""
    words, attempt_paths = split_words(layout, request)
    problems, drafts = load_catalog(layout, words, list_generated, request.testdata, request.tag)
    if attempt_paths:
        require_one_problem(words, problems, "run", attempt_paths[0])

    notes = notes_on_unused(problems)
    attempts = []
    for path in attempt_paths:
        if not path.is_dir():
            attempts.append(require_attempt_file(path))
            continue
        found, foreign = attempts_in(path)
        attempts += found
        if foreign:
            notes.append(f"passed over, as {NO_KNOWN_LANGUAGE}: {listed(foreign)}")
    lacking = [each.name for each in problems if not any(case.is_private for case in each.cases)]
    if request.testdata and lacking:
        notes.append(f"no private case was run for {listed(lacking, most=20)}")

    if request.marked and problems:
        problems = _narrowed(problems, [problem.marked_names for problem in problems])
        if not problems:
            raise JudgeError("no case carries marks")
    if request.case and problems:
        problems = _narrowed(problems, _matching_names(problems, request.case))
    return Selection(problems, list(dict.fromkeys(attempts)), notes, drafts)


def split_words(layout: Layout, request: Namespace) -> tuple[list[str], list[Path]]:
    """Return the words that name problems, and the attempts' files and folders."""
    names = layout.contents.names
    problem_words, source_words = [], []
    for word in request.problems:
        if is_source(word) and word not in names and not os.path.isdir(word):
            source_words.append(word)
        else:
            problem_words.append(word)
    if not problem_words:  # a problem's own solution then names it
        problem_words = [word for word in source_words if owner_of(layout, Path(word))]
    attempts = [Path(word) for word in source_words if word not in problem_words]
    return problem_words, attempts + request.solution


def require_one_problem(
    words: list[str], problems: list[Problem], command: str, attempt: Path
) -> None:
    """Refuse an attempt unless the user has named one problem, even in a set that has only one."""
    if not words or len(problems) != 1:
        example = hint(command, "PROBLEM", f"--solution={attempt}")
        raise JudgeError(f"an attempt needs exactly one PROBLEM, as in {example}")


def _matching_names(problems: list[Problem], globs: list[str]) -> list[set[str]]:
    """Name, for each problem, the cases that match any glob. Every glob must match somewhere."""
    matches = [select_cases(problem.cases, globs) for problem in problems]
    all_cases_are_known = not any(problem.error for problem in problems)
    for glob in globs:
        if all_cases_are_known and not any(by_glob[glob] for by_glob in matches):
            raise JudgeError(f"no case matches '{glob}'; {hint('run', '--verbose')} lists them")
    return [{case.name for glob in globs for case in by_glob[glob]} for by_glob in matches]


def _narrowed(problems: list[Problem], names: list[set[str]]) -> list[Problem]:
    """Keep the named cases of each problem. One with none is dropped, unless it failed to load."""
    narrowed = []
    for problem, wanted in zip(problems, names, strict=True):
        cases = tuple(case for case in problem.cases if case.name in wanted)
        if cases or problem.error:
            narrowed.append(problem._replace(cases=cases))
    return narrowed
