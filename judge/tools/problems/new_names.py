"""Naming a new problem."""

import os

from judge.core.errors import JudgeError
from judge.core.problem.layout import CASE_FOLDERS, MARKERS, Layout, name_in
from judge.core.wording import unused_name
from judge.tools.common.names import check_name

_RESERVED_PARTS = (*MARKERS, *CASE_FOLDERS)


def new_name(layout: Layout, typed: str) -> str:
    """Tidy a name that a shell has begun to complete, as problems/codeforces/1900 may be."""
    name = typed.removesuffix("/")
    if not os.path.isdir(layout.folder(layout.all_problems.name)):
        name = name.removeprefix(f"{layout.all_problems.name}/")
    return name


def check_collection(layout: Layout, collection: str) -> None:
    """Raise unless new problems can go there."""
    _check_parts(collection, "a collection")
    for name in [*layout.collections_above(collection)[1:], collection]:
        if layout.is_marked_as_problem(name):
            raise JudgeError(f"{name} is a problem, and so cannot hold another")


def check_free(layout: Layout, name: str) -> None:
    _check_parts(name, "a problem")
    if collection := name.rpartition("/")[0]:
        check_collection(layout, collection)
    for folder in layout.folder(name), layout.testdata(name):
        if os.path.lexists(folder):
            raise JudgeError(f"{folder} exists already; choose another name")


def free_name(layout: Layout, collection: str, last_part: str) -> str:
    """Name a problem in the collection, with a number added if it is taken in any case."""
    neighbours = [*layout.folder(collection).glob("*"), *layout.testdata(collection).glob("*")]
    taken = {path.name.lower() for path in neighbours}
    if collection:
        taken.update(_RESERVED_PARTS)
    return name_in(collection, unused_name(last_part, taken))


def _check_parts(name: str, what: str) -> None:
    check_name(name, what)
    if reserved := [part for part in name.split("/")[1:] if part in _RESERVED_PARTS]:
        why = f"'{reserved[0]}' would make a problem of the folder that holds it"
        raise JudgeError(f"'{name}' cannot name {what}, since {why}")
