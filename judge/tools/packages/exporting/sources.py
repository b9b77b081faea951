"""A program's files, in a form that builds on another machine."""

import os
from pathlib import Path

from judge.core.build.base import read_source
from judge.core.build.languages import language_of
from judge.core.build.python import PYTHON, imported_neighbours
from judge.core.files.walk import walk
from judge.core.files.writing import Content


def own_files(source: Path) -> dict[str, Content]:
    """Gather a folder's files, or else a source with the modules beside it that it imports."""
    if source.is_dir():
        return {name: source / name for name in sorted(walk(source).files) if name[-1] != "~"}
    folder, modules = source.resolve().parent, [source.resolve()]
    for module in modules if language_of(source) is PYTHON else ():  # which grows as it is read
        for neighbour in imported_neighbours(folder, read_source(module)):
            parts = sorted(neighbour.rglob("*.py")) if neighbour.is_dir() else [neighbour]
            modules += [part for part in parts if part not in modules]
    return {source.name: source, **{os.path.relpath(path, folder): path for path in modules[1:]}}
