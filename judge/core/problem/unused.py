"""Naming what the user has put with a problem, and the judge does not use."""

import os
import shlex
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from judge.core.build.languages import helper_file_names
from judge.core.errors import JudgeError
from judge.core.files.digests import digest
from judge.core.model import Case, Helpers, Problem
from judge.core.problem.cases import FoundCases, find_cases
from judge.core.problem.layout import DEFAULTS, STATEMENT
from judge.core.problem.programs import program_folders
from judge.core.problem.recipe import RECIPE
from judge.core.wording import listed, unused_name

# What Polygon, oj, DMOJ, CMS, the ICPC's format and contestants call each helper.
_USUAL_NAMES = {
    "checker": ("check", "chk", "spj", "judge", "output_validator", "output_validators"),
    "interactor": ("interact", "interactive", "manager"),
    "validator": ("validate", "val", "verifier", "input_validator", "input_validators"),
    "reference": ("ref", "brute", "bruteforce", "brute_force", "naive"),
    "generate": ("gen", "generator", "generators"),
}
# Beside a solution, a brute.cpp or a gen.py is the solver's own business, and decides no verdict.
_SOLVERS_OWN_ROLES = ("reference", "generate")


def unused_notes(problem: Problem, stored: FoundCases, other_data: list[Path]) -> list[str]:
    """`stored` is what its test data holds, and `other_data` was passed over elsewhere."""
    own_folder = problem.solution.parent
    in_use = program_folders(stored.cases)
    beside_solution = FoundCases([], [], [])
    with suppress(JudgeError):  # it is no test data, and so need not keep to the limits of that
        beside_solution = find_cases(own_folder)

    data = _outside(stored.passed_over, problem.testdata, in_use)
    code = _outside(stored.code, problem.testdata, in_use)
    code += _outside(beside_solution.code, own_folder, [STATEMENT])
    notes = []
    if data or other_data:
        notes.append(f"passed over, as no case: {listed(data + other_data)}")
    notes += _misplaced_case_notes(problem, beside_solution.cases)
    notes += [note for path in code if (note := _helper_note(problem, path))]
    notes += _misplaced_settings_notes(problem, stored, beside_solution)
    notes += _enclosed_problem_notes(problem, beside_solution.code)
    if problem.helpers.interactor and not problem.settings.interactive:
        notes.append(f"{problem.helpers.interactor} is not used without `interactive = true`")
    return notes


def _outside(paths: list[Path], top: Path, folders: Iterable[str]) -> list[Path]:
    return [path for path in paths if path.relative_to(top).parts[0] not in folders]


def _misplaced_case_notes(problem: Problem, beside_solution: Sequence[Case]) -> list[str]:
    """Name the pairs that oj or an editor has saved with the solution, until they are stored."""
    pairs = [case for case in beside_solution if case.answer]
    pairs = [case for case in pairs if not case.name.startswith(f"{STATEMENT}/")]
    if not pairs:
        return []
    stored = {_content(case) for case in problem.cases} - {None}
    inputs_by_folder: dict[str, list[Path]] = {}
    for case in pairs:
        if case.answer and _content(case) not in stored:
            folder = os.path.commonpath([case.input.parent, case.answer.parent])
            inputs_by_folder.setdefault(folder, []).append(case.input)

    taken = {path.name for path in problem.testdata.glob("hidden/*")}
    notes = []
    for folder, inputs in inputs_by_folder.items():
        name = unused_name("moved", taken)
        taken.add(name)
        command = shlex.join(["judge", "add", problem.name, name, "--from", folder])
        what = f"not run, being outside {problem.testdata}: {listed(inputs, most=2)}"
        notes.append(f"{what}; store such cases with `{command}`")
    return notes


def _content(case: Case) -> tuple[bytes, bytes] | None:
    with suppress(JudgeError, OSError):
        if case.answer:
            return digest(case.input), digest(case.answer)
    return None


def has_helpers_name(path: Path) -> bool:
    """Tell whether any part of a relative path is what some tool calls a helper."""
    names = _names_in(path)
    return any(role in names or names.intersection(usual) for role, usual in _USUAL_NAMES.items())


def _names_in(path: Path) -> set[str]:
    return {part.partition(".")[0].casefold() for part in path.parts}


def _helper_note(problem: Problem, path: Path) -> str:
    """Speak of a program that has a helper's name, and is not that helper."""
    is_in_testdata = path.is_relative_to(problem.testdata)
    top = problem.testdata if is_in_testdata else problem.solution.parent
    names = _names_in(path.relative_to(top))
    for role, usual_names in _USUAL_NAMES.items():
        chosen = _chosen(problem.helpers, role)
        if chosen:
            if path.parent == problem.testdata and role in names and path not in chosen:
                return f"{path} is not used, since {chosen[0]} is"
            continue
        is_solvers_own = role in _SOLVERS_OWN_ROLES and not is_in_testdata
        if role in names or (names.intersection(usual_names) and not is_solvers_own):
            advice = f"save it as {helper_file_names(role)} in {problem.testdata}"
            return f"{path} is not used; if it is the helper `{role}`, {advice}"
    return ""


def _chosen(helpers: Helpers, role: str) -> Sequence[Path]:
    if role == "validator":
        return helpers.validators
    helper = getattr(helpers, role)
    return [helper] if helper else []


def _misplaced_settings_notes(
    problem: Problem, stored: FoundCases, beside_solution: FoundCases
) -> list[str]:
    wanted = problem.settings_file
    defaults = wanted.with_name(DEFAULTS)
    notes = []
    if os.path.lexists(defaults):
        notes.append(f"{defaults} is not read, being in a problem; its keys belong in {wanted}")
    missing = [path for path in (wanted, problem.testdata / RECIPE) if not os.path.lexists(path)]
    meant_as = {path.name + ending: path for path in missing for ending in ("", ".txt")}
    for folder, found in (wanted.parent, beside_solution), (problem.testdata, stored):
        for name in sorted(name for name in found.top_level if name.casefold() in meant_as):
            notes.append(f"{folder / name} is not read; save it as {meant_as[name.casefold()]}")
    return notes


def _enclosed_problem_notes(problem: Problem, code: list[Path]) -> list[str]:
    """Speak up where folders inside a problem seem to be meant as problems themselves."""
    own_folder, own_name = problem.solution.parent, problem.solution.name
    enclosed = [path.parent for path in code if path.name == own_name and path != problem.solution]
    if os.path.lexists(problem.solution):  # then one with no cases is only an older version
        enclosed = [
            path for path in enclosed if (problem.testdata / path.relative_to(own_folder)).is_dir()
        ]
    elif code and not enclosed and not problem.cases:
        advice = f"rename each solution to {own_name}, or move it in with `judge new NAME --from`"
        return [f"not judged, under another name: {listed(code)}; {advice}"]
    if not enclosed:
        return []
    rule = "a collection has no solution, settings or cases of its own"
    return [f"not judged, being inside the problem {problem.name}: {listed(enclosed)}; {rule}"]
