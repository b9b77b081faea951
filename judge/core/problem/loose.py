"""Files that belong to no problem, being in a collection's folder or in a misnamed one."""

from collections.abc import Iterable
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.walk import listing, natural_order
from judge.core.model import Problem
from judge.core.problem.cases import CASE_SUFFIXES, find_cases, looks_like_data
from judge.core.problem.layout import WHOLE_SET, Layout
from judge.core.problem.naming import name_hint
from judge.core.problem.unused import unread_settings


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
