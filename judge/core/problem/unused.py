"""Finding the files that seem to be meant for the judge, and that it does not use.

A run only names them. `audit` says what to do about each.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.digests import digest
from judge.core.files.walk import listing, natural_order
from judge.core.model import Case, Problem
from judge.core.problem.cases import CASE_SUFFIXES, FoundCases, find_cases, looks_like_data
from judge.core.problem.layout import RECIPE, STATEMENT, WHOLE_SET, Layout
from judge.core.problem.naming import name_hint
from judge.core.problem.programs import program_folders
from judge.core.wording import listed

# What Polygon, oj, DMOJ, CMS, the ICPC's format and contestants call each helper.
_HELPER_NAMES = {
    "checker": ("check", "chk", "spj", "judge", "output_validator", "output_validators"),
    "interactor": ("interact", "interactive", "manager"),
    "validator": ("validate", "val", "verifier", "input_validator", "input_validators"),
    "reference": ("ref", "brute", "bruteforce", "brute_force", "naive"),
    "generate": ("gen", "generator", "generators"),
}
_SETTINGS_NAME = r"(?i)(problem|recipe|defaults?)\.toml(\.txt)?"


def unused_files(problem: Problem, stored: FoundCases) -> list[Path]:
    """List those in a problem's own folder and in its test data, which `stored` describes."""
    testdata, folders = problem.testdata, program_folders(stored.cases)
    unused = _unused_beside_solution(problem) + unread_settings(testdata, testdata / RECIPE)
    unused += [path for path in stored.passed_over if _top_name(path, testdata) not in folders]
    for path in stored.code:
        role = helper_role(path.relative_to(testdata))
        if role and _top_name(path, testdata) not in folders:
            in_use = problem.helpers.in_role(role)
            # Beside a checker.py, a check.py may be its module, but a checker.cc is its rival.
            if not in_use or (path.stem.casefold() == role and path not in in_use):
                unused.append(path)
    if problem.helpers.interactor and not problem.settings.interactive:
        unused.append(problem.helpers.interactor)
    return list(dict.fromkeys(unused))


def loose_files(layout: Layout, problems: Iterable[Problem], private: Path | None) -> list[Path]:
    """List the data and unread settings in the collections above these problems.

    It raises for a case that is outside every problem.
    """
    above = (each for problem in problems for each in layout.collections_above(problem.name))
    collections = dict.fromkeys([WHOLE_SET, *above])
    data_folders = [layout.testdata(collection) for collection in collections]
    if private:
        _check_private(layout, private)
        data_folders += [private / collection for collection in layout.contents.collections]
    loose = unread_settings(layout.root)
    for collection in collections:
        loose += unread_settings(layout.folder(collection), layout.defaults_file(collection))
    for folder in data_folders:
        loose += _loose_data_in(folder) + unread_settings(folder)
    return loose


def notes_on_unused(problems: Iterable[Problem]) -> list[str]:
    """Write the one note that names the unused files of these problems, if they have any."""
    paths = [path for problem in problems for path in problem.unused]
    return [f"not used: {listed(paths)}; `audit` says why"] if paths else []


def unread_settings(folder: Path, read: Path | None = None) -> list[Path]:
    """List the folder's files that are named like settings, but for the one that is `read`."""
    _, files = listing(folder)
    paths = [folder / name for name in sorted(files) if re.fullmatch(_SETTINGS_NAME, name)]
    return [path for path in paths if path != read]


def helper_role(path: Path) -> str:
    """Name the helper that some part of a relative path is named for; "" if there is none."""
    names = {part.partition(".")[0].casefold() for part in path.parts}
    return next((role for role, usual in _HELPER_NAMES.items() if names & {role, *usual}), "")


def _unused_beside_solution(problem: Problem) -> list[Path]:
    folder = problem.solution.parent
    try:
        found = find_cases(folder)
    except JudgeError:  # it is no test data, and so need not keep to the limits of that
        return []

    def is_unused(source: Path) -> bool:
        inner = source.relative_to(folder)
        if source.name == problem.solution.name and source != problem.solution:
            is_older_version = not (problem.testdata / inner.parent).is_dir()
            return not (is_older_version and problem.solution.exists())
        role = helper_role(inner)
        is_solvers_own = role in ("reference", "generate") and source.stem != role  # as gen.py is
        return bool(role) and not is_solvers_own and not problem.helpers.in_role(role)

    is_started = problem.solution.exists() or problem.cases
    unused = list(filter(is_unused, found.code)) if is_started else found.code
    if pairs := [case for case in found.cases if case.answer]:  # as oj and editors save them
        stored = {_content(case) for case in problem.cases} - {None}
        unused += [case.input for case in pairs if _content(case) not in stored]
    unused = [path for path in unused if _top_name(path, folder) != STATEMENT]
    return unused + unread_settings(folder, problem.settings_file)


def _top_name(path: Path, folder: Path) -> str:
    return path.relative_to(folder).parts[0]


def _content(case: Case) -> tuple[str, str] | None:
    with suppress(JudgeError, OSError):
        if case.answer:
            return digest(case.input, as_text=True), digest(case.answer, as_text=True)
    return None


def _loose_data_in(folder: Path) -> list[Path]:
    _, files = listing(folder)
    loose = [folder / name for name in sorted(files, key=natural_order) if looks_like_data(name)]
    for path in loose:
        if path.suffix.lower() in CASE_SUFFIXES:
            raise JudgeError(f"{path} belongs to no problem; move it into {folder}/PROBLEM/")
    return loose


def _check_private(layout: Layout, private: Path) -> None:
    """Refuse private cases that would not run, since they could pass for cases that did."""

    def has_cases(folder: Path) -> bool:
        return bool(find_cases(folder).cases)

    if not private.is_dir():
        raise JudgeError(f"--testdata {private}: no such folder")
    names, collections = layout.contents.names, layout.contents.collections
    known = {private / name for name in names + collections}
    for collection in collections:
        top = private / collection
        for folder in [top / subfolder for subfolder in listing(top)[0]]:
            if folder not in known and has_cases(folder):
                hint = name_hint(layout, str(folder.relative_to(private)))
                raise JudgeError(f"{folder} holds cases, but names no problem; {hint}")
    if not any(has_cases(private / name) for name in names):
        raise JudgeError(f"{private} has no cases; lay it out as {private}/PROBLEM/NAME.in")
