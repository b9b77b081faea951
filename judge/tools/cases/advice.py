"""Saying why each of a problem's unused files has no effect, and what to do about it."""

import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from judge.core.build.languages import helper_file_names, is_source_in_any_language
from judge.core.errors import JudgeError
from judge.core.model import Problem
from judge.core.problem.cases import find_cases
from judge.core.problem.layout import DEFAULTS, GENERATED, RECIPE
from judge.core.problem.unused import helper_role, unread_settings
from judge.core.wording import hint, listed, unused_name
from judge.tools.cases.recipes.recipe import read_recipe

_NAMED = 30
_MOVE_TO_HIDDEN = "move such cases to hidden/, or delete them"


def advice_on_files(problem: Problem) -> list[str]:
    """Give one note for each kind of mistake, with the files that it is about."""
    on_pairs = _advice_on_pairs(problem)
    by_advice = defaultdict(list)
    for path in problem.unused:
        by_advice[on_pairs.get(path) or _advice_on(problem, path)].append(path)
    notes = [f"not used: {listed(paths, _NAMED)}; {advice}" for advice, paths in by_advice.items()]

    if not problem.error and (recipe := read_recipe(problem.testdata)):
        in_folder = [case.name for case in problem.cases if case.name.startswith(f"{GENERATED}/")]
        if others := [name for name in in_folder if name not in recipe.commands]:
            notes.append(f"run, though in no recipe: {listed(others)}; {_MOVE_TO_HIDDEN}")
    return notes


def _advice_on_pairs(problem: Problem) -> dict[Path, str]:
    """Give the command that stores each pair that lies beside the solution, by its input."""
    name = unused_name("moved", {path.name for path in problem.testdata.glob("hidden/*")})
    advice = {}
    with suppress(JudgeError):  # then `unused_files` has named none
        for case in find_cases(problem.solution.parent).cases:
            if case.answer:
                folder = os.path.commonpath([case.input.parent, case.answer.parent])
                command = hint("add", problem.name, name, "--from", folder)
                advice[case.input] = f"to store such cases in {problem.testdata}, run {command}"
    return advice


def _advice_on(problem: Problem, path: Path) -> str:
    own_folder, own_name = problem.solution.parent, problem.solution.name
    if path == problem.helpers.interactor:
        return "an interactor needs `interactive = true`"
    if path in unread_settings(path.parent):
        return _advice_on_settings(problem, path)
    if path.is_relative_to(own_folder):
        if path.name == own_name:
            return "a folder with a solution, settings or cases is a problem, and holds no others"
        return _advice_on_source(problem, path.relative_to(own_folder))
    if path.is_relative_to(problem.testdata / GENERATED) and path.suffix == ".in":
        return f"their recipe is gone; {_MOVE_TO_HIDDEN}"
    if path.is_relative_to(problem.testdata) and is_source_in_any_language(path):
        return _advice_on_source(problem, path.relative_to(problem.testdata))
    return "a case is a pair such as 1.in and 1.out"


def _advice_on_settings(problem: Problem, path: Path) -> str:
    stem = path.name.casefold().partition(".")[0]
    for wanted in problem.settings_file, problem.testdata / RECIPE:
        if stem == wanted.stem:
            return f"only {wanted} is read"
    return f"defaults go in a file named {DEFAULTS}, in problems/ or in a collection there"


def _advice_on_source(problem: Problem, inner_path: Path) -> str:
    role = helper_role(inner_path)
    if not role:
        return f"the solution must be {problem.solution}"
    if in_use := problem.helpers.in_role(role):
        return f"the helper `{role}` is {in_use[0]}"
    return f"the helper `{role}` must be {helper_file_names(role)} in {problem.testdata}"
