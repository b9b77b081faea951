"""Choosing what a run is to judge: which problems, which attempts and which cases.

An attempt is a source that is judged in place of a problem's own solution.cpp.
"""

import os
from collections.abc import Container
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
from judge.core.wording import listed


class Request(NamedTuple):
    """What the user has asked for."""

    words: list[str]  # problems and attempts, mixed
    solutions: list[Path]  # further attempts, and folders of them
    private: Path | None  # a folder of further cases
    only_marked: bool
    case_globs: list[str]
    tags: list[str]

    @property
    def takes_every_case(self) -> bool:
        return not self.only_marked and not self.case_globs


class Selection(NamedTuple):
    problems: list[Problem]  # each with only the cases that are to run
    attempts: list[Path]  # none, for each problem's own solution
    notes: list[str]
    drafts: list[str]  # the names of those that were passed over

    def files(self) -> list[Path]:
        """List the attempts, and the inputs and answers of the cases."""
        cases = [case for problem in self.problems for case in problem.cases]
        answers = [case.answer for case in cases if case.answer]
        return self.attempts + [case.input for case in cases] + answers


def select(layout: Layout, request: Request, list_generated: ListGenerated) -> Selection:
    problem_words, attempt_paths = split_words(layout, request)
    problems, drafts = load_catalog(
        layout, problem_words, list_generated, request.private, request.tags
    )
    if attempt_paths:
        require_one_problem(problem_words, problems, f"judge run PROBLEM {attempt_paths[0]}")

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
    if request.private and (lacking := _names_without_private_cases(problems)):
        notes.append(f"no private case was run for {listed(lacking, most=20)}")

    if request.only_marked and problems:
        problems = _with_marked_cases(problems)
    if request.case_globs and problems:
        problems = _with_matching_cases(problems, request.case_globs)
    return Selection(problems, list(dict.fromkeys(attempts)), notes, drafts)


def split_words(layout: Layout, request: Request) -> tuple[list[str], list[Path]]:
    """Return the words that name problems, and the attempts' files and folders."""
    names = layout.contents.names
    problem_words, source_words = [], []
    for word in request.words:
        if is_source(word) and word not in names and not os.path.isdir(word):
            source_words.append(word)
        else:
            problem_words.append(word)
    if not problem_words:  # a problem's own solution then names it
        problem_words = [word for word in source_words if owner_of(layout, Path(word))]
    attempts = [Path(word) for word in source_words if word not in problem_words]
    return problem_words, attempts + request.solutions


def require_one_problem(words: list[str], problems: list[Problem], example: str) -> None:
    """Refuse an attempt unless the user has named one problem, even in a set that has only one."""
    if not words or len(problems) != 1:
        raise JudgeError(f"an attempt needs exactly one PROBLEM, as in `{example}`")


def _names_without_private_cases(problems: list[Problem]) -> list[str]:
    return [each.name for each in problems if not any(case.is_private for case in each.cases)]


def _with_marked_cases(problems: list[Problem]) -> list[Problem]:
    narrowed = [_keep_cases(problem, problem.marked_names) for problem in problems]
    if left := _drop_emptied(narrowed):
        return left
    raise JudgeError("no case carries marks")


def _with_matching_cases(problems: list[Problem], globs: list[str]) -> list[Problem]:
    narrowed, useful_globs = [], set()
    for problem in problems:
        names = set()
        for glob, cases in select_cases(problem.cases, globs).items():
            if cases:
                useful_globs.add(glob)
                names |= {case.name for case in cases}
        narrowed.append(_keep_cases(problem, names))
    all_cases_are_known = not any(problem.error for problem in problems)
    for glob in globs:
        if glob not in useful_globs and all_cases_are_known:
            raise JudgeError(f"no case matches '{glob}'; `judge run --verbose` lists the names")
    return _drop_emptied(narrowed)


def _keep_cases(problem: Problem, names: Container[str]) -> Problem:
    return problem._replace(cases=tuple(case for case in problem.cases if case.name in names))


def _drop_emptied(problems: list[Problem]) -> list[Problem]:
    """Drop the problems that have no case left. One that failed to load stays, to be reported."""
    return [problem for problem in problems if problem.cases or problem.error]
