"""Files that belong to no problem, being in a collection's folder or under a wrong name."""

import re
from collections.abc import Iterable
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.walk import listing, natural_order
from judge.core.problem.cases import CASE_SUFFIXES, find_cases, looks_like_data
from judge.core.problem.layout import WHOLE_SET, Layout
from judge.core.problem.naming import name_hint

_MEANT_AS_DEFAULTS = r"(?i)defaults?\.toml(\.txt)?"


def check_loose_data(
    layout: Layout, collections: Iterable[str], private: Path | None
) -> list[Path]:
    """Raise for a case that is outside every problem, and list any other data files there."""
    folders = [layout.testdata(collection) for collection in collections]
    if private:
        _check_private(layout, private)
        folders += [layout.private_testdata(each, private) for each in layout.contents.collections]
    return [path for folder in folders for path in _loose_data_in(folder)]


def misplaced_defaults_notes(layout: Layout, collections: Iterable[str]) -> list[str]:
    places = [(layout.root, WHOLE_SET)]
    for collection in collections:
        places += [
            (layout.folder(collection), collection),
            (layout.testdata(collection), collection),
        ]
    notes = []
    for folder, collection in places:
        wanted, (_, files) = layout.defaults_file(collection), listing(folder)
        for name in files:
            if re.fullmatch(_MEANT_AS_DEFAULTS, name) and folder / name != wanted:
                notes.append(f"{folder / name} is not read; save it as {wanted}")
    return notes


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
    known = {layout.private_testdata(name, private) for name in names + collections}
    for collection in collections:
        top = layout.private_testdata(collection, private)
        for folder in [top / subfolder for subfolder in listing(top)[0]]:
            if folder not in known and has_cases(folder):
                hint = name_hint(layout, str(folder.relative_to(private)))
                raise JudgeError(f"{folder} holds cases, but names no problem; {hint}")
    if not any(has_cases(layout.private_testdata(name, private)) for name in names):
        raise JudgeError(f"{private} has no cases; lay it out as {private}/PROBLEM/NAME.in")
