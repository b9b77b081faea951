"""Finding the problems. Paths are relative to the current folder, as messages show them."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.disk import programs
from judge.disk.cases import (
    SUFFIXES,
    Found,
    find_cases,
    looks_like_data,
    natural_order,
    select,
)
from judge.formats import settings
from judge.model import (
    Case,
    Group,
    JudgeError,
    Problem,
    UnknownProblemError,
    explain,
    listed,
    unused_name,
)


def nearest_root() -> Path | None:
    here = Path.cwd()
    for depth, folder in enumerate((here, *here.parents)):
        if os.path.isdir(folder / "problems"):
            return Path(*[".."] * depth)
    return None


def find_root() -> Path:
    root = nearest_root()
    if root is None:
        raise JudgeError("no problems/ folder here or above; start one with `judge new NAME`")
    return root


def problem_names(root: Path) -> list[str]:
    return sorted({*_folders(root / "problems"), *_folders(root / "testdata")}, key=natural_order)


def load_problems(root: Path, wanted: Sequence[str], private: Path | None = None) -> list[Problem]:
    """The problems named, or else all. One that cannot be judged has an `error`."""
    names = problem_names(root)
    if not names:
        raise JudgeError(f"{root / 'problems'} is empty; start a problem with `judge new NAME`")
    chosen = dict.fromkeys(_resolve(root, name, names) for name in wanted) or names
    loose = _loose_data(root / "testdata")
    if private:
        _check_private(private, names)
        loose += _loose_data(private)
    first, *others = chosen
    return [
        _load(root, first, private, loose),
        *(_load(root, name, private, []) for name in others),
    ]


def load_problem(root: Path, name: str) -> Problem:
    [problem] = load_problems(root, [name])
    if problem.error:
        raise JudgeError(problem.error)
    return problem


def owner_of(root: Path, source: Path) -> str | None:
    """The problem whose own solution.cpp this is."""
    solutions = ((name, root / "problems" / name / "solution.cpp") for name in problem_names(root))
    owners = [name for name, own in solutions if os.path.realpath(own) == os.path.realpath(source)]
    typed = Path(os.path.abspath(source)).parent.name
    return typed if typed in owners else next(iter(owners), None)


def _folders(parent: Path) -> list[str]:
    return [child.name for child in programs.children(parent) if child.is_dir()]


def _resolve(root: Path, typed: str, names: list[str]) -> str:
    """Also takes what a shell completes: problems/ants/ and problems/ants/solution.cpp."""
    path = Path(os.path.abspath(typed))
    name = path.parent.name if path.name == "solution.cpp" else path.name
    if typed.rstrip("/") in names:
        return typed.rstrip("/")
    if owner := owner_of(root, Path(typed)):
        return owner
    if name not in names and os.path.exists(typed):
        raise UnknownProblemError(typed, f"to judge an attempt, give `PROBLEM --solution {typed}`")
    if not typed or name not in names:
        raise UnknownProblemError(
            typed, settings.suggestion(name if typed else "", names, "problems")
        )
    own = [os.path.realpath(root / folder / name) for folder in ("problems", "testdata")]
    if os.path.realpath(typed) not in own and (path.exists() or path.parent.name != "problems"):
        raise JudgeError(
            f"{typed} is not the problem {name}; to judge it, give `{name} --solution {typed}`"
        )
    return name


def _check_private(private: Path, names: list[str]) -> None:
    """Cases that would be skipped in silence must not pass for cases that were run."""
    if not private.is_dir():
        raise JudgeError(f"--testdata {private}: no such folder")
    for name in _folders(private):
        if name not in names and find_cases(private / name).cases:
            hint = settings.suggestion(name, names, "problems")
            raise JudgeError(f"{private / name} holds cases, but names no problem; {hint}")
    if not any(find_cases(private / name).cases for name in names):
        raise JudgeError(f"{private} has no cases; lay it out as {private}/PROBLEM/NAME.in")


def _loose_data(folder: Path) -> list[Path]:
    loose = [
        path for path in programs.children(folder) if path.is_file() and looks_like_data(path.name)
    ]
    for path in loose:
        if path.suffix.lower() in SUFFIXES:
            raise JudgeError(f"{path} belongs to no problem; move it into {folder}/PROBLEM/")
    return loose


def _load(root: Path, name: str, private: Path | None, loose: list[Path]) -> Problem:
    folder, testdata = root / "problems" / name, root / "testdata" / name
    try:
        if not folder.is_dir():
            raise JudgeError(f"{testdata} has no {folder}; add the problem, or remove the data")
        chosen = settings.load(folder / "problem.toml")
        stored = find_cases(testdata, "", not chosen.interactive)
        extra = (
            find_cases(private / name, "private/", not chosen.interactive)
            if private
            else Found([], [])
        )
        helpers = programs.find_helpers(testdata, chosen, stored.cases)
        cases = (*stored.cases, *_distinct(extra.cases, stored.cases))
    except (JudgeError, OSError) as error:
        return Problem(name, folder, testdata, error=explain(error))

    unused = [
        path for path in stored.passed_over if not _is_with_program(path, testdata, stored.cases)
    ]
    notes = []
    if unused := unused + extra.passed_over + loose:
        notes.append(f"passed over, as no case: {listed(unused)}")
    if helpers.interactor and not chosen.interactive:
        notes.append(f"{helpers.interactor} is not used without `interactive = true`")
    groups = tuple(_with_members(group, cases, bool(extra.cases)) for group in chosen.groups)
    return Problem(
        name, folder, testdata, chosen._replace(groups=groups), cases, helpers, tuple(notes)
    )


def _is_with_program(path: Path, testdata: Path, cases: list[Case]) -> bool:
    top = path.relative_to(testdata).parts[0]
    return top in programs.FOLDERS and not any(case.name.startswith(f"{top}/") for case in cases)


def _distinct(private: list[Case], stored: list[Case]) -> Iterator[Case]:
    """testdata/ may have a folder named private too, and its cases keep their names."""
    stored_names = {case.name for case in stored}
    taken = stored_names | {case.name for case in private}
    for case in private:
        if case.name in stored_names:
            case = case._replace(name=unused_name(case.name, taken, "~"))
        yield case


def _with_members(group: Group, cases: Sequence[Case], has_private: bool) -> Group:
    matched = {
        glob: [case.name for case in found]
        # A private case that was not given is a member that did not run.
        or [glob] * (glob.partition("/")[0] == "private" and not has_private)
        for glob, found in select(cases, group.cases + group.requires).items()
    }
    members, required = (
        tuple(dict.fromkeys(name for glob in globs for name in matched[glob]))
        for globs in (group.cases, group.requires)
    )
    unmatched = tuple(glob for glob, names in matched.items() if not names)
    return group._replace(members=members, required=required, unmatched=unmatched)
