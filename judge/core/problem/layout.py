"""Which problems there are, and the way from a name to its paths.

A problem's name is its path under problems/. A folder of problems is a collection. No other module
knows how a set is laid out on the disk.
"""

import os
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

from judge.core.errors import JudgeError
from judge.core.files.walk import MAX_DEPTH, MAX_ENTRIES, listing, natural_order, walk
from judge.core.problem.cases import holds_case
from judge.core.wording import hint

CASE_FOLDERS = ("sample", "hidden")
DEFAULTS = "defaults.toml"
GENERATED = "generated"  # the folder in a problem's test data, for the cases of its recipe
LOCK = "recipe.lock"
RECIPE = "recipe.toml"
STATEMENT = "statement"  # the folder in a problem's own, for what its setters published
WHOLE_SET = ""  # the name of the outermost collection

_SOLUTION = "solution.cpp"
_SETTINGS = "problem.toml"
MARKERS = (_SOLUTION, _SETTINGS)  # either file makes a problem of its folder


class Contents(NamedTuple):
    names: list[str]  # of the problems, and of the orphans so that those are reported
    collections: list[str]
    orphans: list[str]  # test data with no problem


class Layout:
    """A set of problems. Its paths are relative to the current folder, as messages show them."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.all_problems = root / "problems"
        self.all_testdata = root / "testdata"
        self.template = self.all_problems / "template.cpp"
        self.cache = root / ".build"

    @classmethod
    def nearest(cls) -> Self:
        """Find the set at or above the current folder. If there is none, it is to start here."""
        here = Path.cwd()
        root = Path()
        for folder in here, *here.parents:
            if os.path.isdir(cls(folder).all_problems):
                return cls(root)
            root /= ".."
        return cls(Path())

    @classmethod
    def find(cls) -> Self:
        """Find the set at or above the current folder, which must exist."""
        layout = cls.nearest()
        if not os.path.isdir(layout.all_problems):
            raise JudgeError(f"no problems/ folder here or above; start with {hint('new', 'NAME')}")
        return layout

    # From a name to its paths.

    def folder(self, name: str) -> Path:
        return self.all_problems / name

    def solution(self, name: str) -> Path:
        return self.folder(name) / _SOLUTION

    def settings_file(self, name: str) -> Path:
        return self.folder(name) / _SETTINGS

    def notes(self, name: str) -> Path:
        return self.folder(name) / "README.md"

    def testdata(self, name: str) -> Path:
        return self.all_testdata / name

    def kept_outputs(self, name: str) -> Path:
        return self.cache / "outputs" / name

    def collections_above(self, name: str) -> list[str]:
        """List the collections that hold a problem, from the whole set inwards."""
        parts = name.split("/")
        return ["/".join(parts[:length]) for length in range(len(parts))]

    def defaults_file(self, collection: str) -> Path:
        return self.folder(collection) / DEFAULTS

    # Which problems there are.

    @cached_property
    def contents(self) -> Contents:
        """What the set held when this was first asked for."""
        contents, _ = _search(self, WHOLE_SET, outer_folders=(), counter=count(1))
        contents.names.sort(key=natural_order)
        return contents

    def names_in(self, collection: str) -> list[str]:
        start = name_in(collection, "")
        return [name for name in self.contents.names if name.startswith(start)]

    def is_marked_as_problem(self, name: str) -> bool:
        """Tell whether a folder is a problem whatever lies below it."""
        # This runs for every problem at every start, where strings are much quicker than paths.
        folder, testdata = f"{self.all_problems}/{name}", f"{self.all_testdata}/{name}"
        if any(os.path.lexists(f"{folder}/{file}") for file in MARKERS):
            return True
        subfolders, files = listing(testdata)
        return any(folder in CASE_FOLDERS for folder in subfolders) or holds_case(files)


def name_in(collection: str, part: str) -> str:
    return f"{collection}/{part}" if collection else part


def _holds_only_generated(folder: Path) -> bool:
    """Tell whether test data is only what git leaves behind of another branch's recipes."""
    return all(f"/{GENERATED}/" in f"/{folder.name}/{file}" for file in walk(folder).files)


def _search(
    layout: Layout, collection: str, outer_folders: tuple[str, ...], counter: Iterator[int]
) -> tuple[Contents, bool]:
    """List a folder as if it were a collection, and tell whether it is one."""
    found = Contents(names=[], collections=[collection], orphans=[])
    real_path = os.path.realpath(layout.folder(collection))
    if real_path in outer_folders or len(outer_folders) > MAX_DEPTH:  # a link leads in a circle
        return found, False
    subfolders, files = listing(real_path)
    if any(next(counter) > MAX_ENTRIES for _ in subfolders):
        raise JudgeError(f"{layout.all_problems} holds over {MAX_ENTRIES:,} folders")

    is_collection = DEFAULTS in files
    for subfolder in subfolders:
        name = name_in(collection, subfolder)
        if layout.is_marked_as_problem(name):
            found.names.append(name)
            is_collection = True
            continue
        inner, is_inner_collection = _search(layout, name, (*outer_folders, real_path), counter)
        if is_inner_collection:
            for ours, theirs in zip(found, inner, strict=True):
                ours.extend(theirs)
            is_collection = True
        else:
            found.names.append(name)  # a problem with no solution

    data_folders, _ = listing(layout.testdata(collection))
    for subfolder in set(data_folders) - set(subfolders):
        name = name_in(collection, subfolder)
        if not _holds_only_generated(layout.testdata(name)):
            found.names.append(name)
            found.orphans.append(name)
    return found, is_collection
