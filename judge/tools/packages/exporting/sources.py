"""A program's files, in a form that builds on another machine."""

import os
import re
from pathlib import Path

from judge.core.build.base import read_source
from judge.core.build.cpp.headers import OWN_FOLDER
from judge.core.build.cpp.language import CPP
from judge.core.build.languages import is_code, language_of
from judge.core.build.python import imported_neighbours
from judge.core.errors import JudgeError
from judge.core.files.walk import is_inside, walk
from judge.core.files.writing import Content
from judge.core.model import Program
from judge.tools.packages.exporting.parts import allowed_name, is_allowed_path

_INCLUDE = rb'(?m)^([ \t]*#[ \t]*include[ \t]*)["<]([^">\n]+)[">]'


def portable_files(source: Path, program: Program) -> dict[str, Content]:
    """Gather a source with the headers or modules that it needs. A lone source comes first."""
    language = language_of(program.source)
    needed = _headers_of(program) if language is CPP else _modules_of(program)
    if source.is_dir():
        names = [name for name in sorted(walk(source).files) if not name.endswith("~")]
        files = {name: source / name for name in names}
        needed = [path for path in needed if not is_inside(path, source)]
    else:
        files = {allowed_name(source.stem) + language.suffixes[0]: source}
    for path in needed:
        name = path.name if language is CPP else os.path.relpath(path, source.resolve().parent)
        if not files.setdefault(name, path).samefile(path):
            raise JudgeError(f"{source} needs two files named {name}; rename one")
    for name in filter(is_code, files):
        if not is_allowed_path(name):
            raise JudgeError(f"{source} needs {name}, a name that the format forbids; rename it")
    if language is not CPP:
        return dict(files)
    moved = {path.name for path in needed}
    return {name: _with_includes_moved(name, path, moved) for name, path in files.items()}


def _headers_of(program: Program) -> list[Path]:
    others = set(map(Path, filter(os.path.isfile, program.headers))) - {program.source.absolute()}
    return sorted(path for path in others if not path.is_relative_to(OWN_FOLDER))


def _modules_of(program: Program) -> list[Path]:
    folder = program.source.resolve().parent
    found = [program.source.resolve()]
    for module in found:  # which grows as it is read
        for neighbour in imported_neighbours(folder, read_source(module)):
            parts = sorted(neighbour.rglob("*.py")) if neighbour.is_dir() else [neighbour]
            found += [part for part in parts if part not in found]
    return found[1:]


def _with_includes_moved(name: str, path: Path, moved: set[str]) -> Content:
    """Point each include of one of these headers to the top of the folder, where it now lies."""

    def redirected(include: re.Match[bytes]) -> bytes:
        header = os.path.basename(os.fsdecode(include[2]))
        if header not in moved:
            return include[0]
        return b'%b"%b"' % (include[1], os.fsencode("../" * name.count("/") + header))

    if moved and (is_code(path) or path.name in moved):
        return re.sub(_INCLUDE, redirected, path.read_bytes())
    return path
