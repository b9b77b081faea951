"""Finding the files that seem to be meant for the judge, and that it does not use.

A run only names them. `audit` gives the reason for each.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from judge.core.build.languages import helper_file_names
from judge.core.errors import JudgeError
from judge.core.files.digests import digest
from judge.core.files.walk import listing, natural_order
from judge.core.model import Case, Problem
from judge.core.problem.cases import CASE_SUFFIXES, FoundCases, find_cases, looks_like_data
from judge.core.problem.layout import DEFAULTS, MARKERS, RECIPE, STATEMENT, WHOLE_SET, Layout
from judge.core.problem.naming import name_hint
from judge.core.problem.programs import program_folders
from judge.core.wording import hint, listed, unused_name

# What Polygon, oj, DMOJ, CMS, the ICPC's format and contestants call each helper.
_HELPER_NAMES = {
    "checker": ("check", "chk", "spj", "judge", "output_validator", "output_validators"),
    "interactor": ("interact", "interactive", "manager"),
    "validator": ("validate", "val", "verifier", "input_validator", "input_validators"),
    "reference": ("ref", "brute", "bruteforce", "brute_force", "naive"),
    "generate": ("gen", "generator", "generators"),
}
_SETTINGS_NAME = r"(?i)(problem|recipe|defaults?)\.toml(\.txt)?"
_PAIRS = "a case is a pair such as 1.in and 1.out"

Unused = list[tuple[Path, str]]  # each file, with why it has no effect


def unused_files(problem: Problem, stored: FoundCases) -> Unused:
    """List those in a problem's own folder and in its test data, which `stored` describes."""
    testdata, folders = problem.testdata, program_folders(stored.cases)
    unused = dict(_unused_beside_solution(problem) + unread_settings(testdata, testdata / RECIPE))
    for path in stored.passed_over:
        if _top_name(path, testdata) not in folders:
            unused.setdefault(path, _PAIRS)
    for path in stored.code:
        role = helper_role(path.relative_to(testdata))
        if role and _top_name(path, testdata) not in folders:
            in_use = problem.helpers.in_role(role)
            # Beside a checker.py, a check.py may be its module, but a checker.cc is its rival.
            if not in_use or (path.stem.casefold() == role and path not in in_use):
                unused[path] = _advice_on_helper(problem, role)
    if problem.helpers.interactor and not problem.settings.interactive:
        unused[problem.helpers.interactor] = "an interactor needs `interactive = true`"
    return list(unused.items())


def loose_files(layout: Layout, problems: Iterable[Problem], private: Path | None) -> Unused:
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
        loose += no_cases(_loose_data_in(folder)) + unread_settings(folder)
    return loose


def notes_on_unused(problems: Iterable[Problem]) -> list[str]:
    """Write the one note that names the unused files of these problems, if they have any."""
    paths = [path for problem in problems for path, _ in problem.unused]
    return [f"not used: {listed(paths)}; `audit` says why"] if paths else []


def no_cases(paths: Iterable[Path]) -> Unused:
    return [(path, _PAIRS) for path in paths]


def unread_settings(folder: Path, read: Path | None = None) -> Unused:
    """List the folder's files that are named like settings, but for the one that is `read`."""
    why = (
        f"settings go in {MARKERS[-1]} beside the solution, {RECIPE} in its test data,"
        f" or {DEFAULTS} in problems/ or a collection"
    )
    names = [name for name in sorted(listing(folder)[1]) if re.fullmatch(_SETTINGS_NAME, name)]
    return [(folder / name, why) for name in names if folder / name != read]


def helper_role(path: Path) -> str:
    """Name the helper that some part of a relative path is named for; "" if there is none."""
    names = {part.partition(".")[0].casefold() for part in path.parts}
    return next((role for role, usual in _HELPER_NAMES.items() if names & {role, *usual}), "")


def _advice_on_helper(problem: Problem, role: str) -> str:
    if in_use := problem.helpers.in_role(role):
        return f"the helper `{role}` is {in_use[0]}"
    return f"the helper `{role}` must be {helper_file_names(role)} in {problem.testdata}"


def _unused_beside_solution(problem: Problem) -> Unused:
    folder = problem.solution.parent
    try:
        found = find_cases(folder)
    except JudgeError:  # it is no test data, and so need not keep to the limits of that
        return []
    unused = [(source, _why_unused(problem, source)) for source in found.code]
    if pairs := [case for case in found.cases if case.answer]:  # as oj saves them
        stored = {_content(case) for case in problem.cases} - {None}
        name = unused_name("moved", {path.name for path in problem.testdata.glob("hidden/*")})
        unstored = [case for case in pairs if _content(case) not in stored]
        for case in unstored:
            how = hint("add", problem.name, name, "--from", os.path.commonpath(case.files))
            unused.append((case.input, f"to store such cases in {problem.testdata}, run {how}"))
    unused = [(path, why) for path, why in unused if why and _top_name(path, folder) != STATEMENT]
    return unused + unread_settings(folder, problem.settings_file)


def _why_unused(problem: Problem, source: Path) -> str:
    """Give "" for a source beside the solution that is the solution, or the solver's own."""
    inner, is_written = source.relative_to(problem.solution.parent), problem.solution.exists()
    if source.name == problem.solution.name and source != problem.solution:
        is_older_version = is_written and not (problem.testdata / inner.parent).is_dir()
        return "" if is_older_version else "a problem's folder holds no others"
    role = helper_role(inner)
    is_solvers_own = role in ("reference", "generate") and source.stem != role  # as gen.py is
    if role and not is_solvers_own and not problem.helpers.in_role(role):
        return _advice_on_helper(problem, role)
    return "" if is_written or problem.cases else f"the solution must be {problem.solution}"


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
                advice = name_hint(layout, str(folder.relative_to(private)))
                raise JudgeError(f"{folder} holds cases, but names no problem; {advice}")
    if not any(has_cases(private / name) for name in names):
        raise JudgeError(f"{private} has no cases; lay it out as {private}/PROBLEM/NAME.in")
