"""Finding the problems. Paths are relative to the current folder, as messages show them."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge.disk.cases import SUFFIXES, find_cases, is_stray, natural_order
from judge.formats import settings
from judge.model import Helpers, JudgeError, Problem, UnknownProblemError, explain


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


def load_problems(root: Path, wanted: Sequence[str], private: Path | None = None) -> list[Problem]:
    """The problems named, or else all. One that cannot be judged has an `error`."""
    names = sorted({*_folders(root / "problems"), *_folders(root / "testdata")}, key=natural_order)
    if not names:
        raise JudgeError(f"{root / 'problems'} is empty; start a problem with `judge new NAME`")
    chosen = dict.fromkeys(_resolve(name, names) for name in wanted) or names
    _refuse_loose_cases(root / "testdata")
    if private:
        _check_private(private, names)
    return [_load(root, name, private) for name in chosen]


def load_problem(root: Path, name: str) -> Problem:
    [problem] = load_problems(root, [name])
    if problem.error:
        raise JudgeError(problem.error)
    return problem


def _folders(parent: Path) -> list[str]:
    children = parent.iterdir() if parent.is_dir() else ()
    return [child.name for child in children if child.is_dir() and not is_stray(child.name)]


def _resolve(typed: str, names: list[str]) -> str:
    """Also takes what a shell completes: problems/ants/ and problems/ants/solution.cpp."""
    path = Path(os.path.abspath(typed))
    name = path.parent.name if path.name == "solution.cpp" else path.name
    if not typed or name not in names:
        hint = settings.suggestion(name if typed else "", names, "problems")
        raise UnknownProblemError(typed, hint)
    return name


def _check_private(private: Path, names: list[str]) -> None:
    """Cases that would be skipped in silence must not pass for cases that were run."""
    if not private.is_dir():
        raise JudgeError(f"--testdata {private}: no such folder")
    for name in _folders(private):
        if name not in names and find_cases(private / name):
            hint = settings.suggestion(name, names, "problems")
            raise JudgeError(f"{private / name} holds cases, but names no problem; {hint}")
    if not any(find_cases(private / name) for name in names):
        raise JudgeError(f"{private} has no cases; lay it out as {private}/PROBLEM/NAME.in")
    _refuse_loose_cases(private)


def _refuse_loose_cases(folder: Path) -> None:
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if path.suffix.lower() in SUFFIXES and not is_stray(path.name) and path.is_file():
            raise JudgeError(f"{path} belongs to no problem; move it into {folder}/PROBLEM/")


def _load(root: Path, name: str, private: Path | None) -> Problem:
    folder, testdata = root / "problems" / name, root / "testdata" / name
    try:
        if not folder.is_dir():
            raise JudgeError(f"{testdata} has no {folder}; add the problem, or remove the data")
        cases = find_cases(testdata) + (find_cases(private / name, "private/") if private else [])
        chosen = settings.load(folder / "problem.toml")
        helpers = Helpers(*(_helper(testdata, stem) for stem in Helpers._fields))
        return Problem(name, folder, testdata, chosen, tuple(cases), helpers)
    except (JudgeError, OSError) as error:
        return Problem(name, folder, testdata, error=explain(error))


def _helper(testdata: Path, stem: str) -> Path | None:
    paths = [testdata / f"{stem}{suffix}" for suffix in (".py", ".cpp")]
    found = [path for path in paths if os.path.lexists(path)]
    if len(found) == 2:
        raise JudgeError(f"both {found[0]} and {found[1]} exist; remove one")
    return found[0] if found else None
