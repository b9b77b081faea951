"""Listing every program that a student has handed in."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from judge.core.build.base import read_source
from judge.core.build.cpp.language import CPP
from judge.core.build.languages import is_in_foreign_language, is_source, language_of, suffix_of
from judge.core.build.python import PYTHON, imported_neighbours

_UNOPENED = ("", ".pyw", ".ipynb", ".html", ".rar", ".7z", ".tar", ".gz", ".zip")
# Each alternative ends at the end of the text if not before, so the time is linear.
_COMMENT_OR_STRING = rb"""(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"?|'\\?.'"""


class Candidate(NamedTuple):
    """A program, with the sources that it may need if it does not link alone."""

    source: Path
    others: tuple[Path, ...] = ()


def find_programs(files: list[Path]) -> list[Candidate]:
    """Take each script, and each C++ source with a `main`. The outermost come first."""
    sources = sorted(filter(is_source, files), key=lambda path: len(path.parts))
    in_cpp = [path for path in sources if language_of(path) is CPP]
    parts = [path for path in in_cpp if not _has_main(path)]
    if parts == in_cpp:  # then the compiler can say what is amiss
        parts = []
    by_folder = defaultdict(list)
    for part in parts:
        by_folder[part.parent].append(part)
    return [
        Candidate(source, tuple(by_folder[source.parent]) if language_of(source) is CPP else ())
        for source in sources
        if source not in by_folder[source.parent]
    ]


def may_hold_program(name: str) -> bool:
    """Tell whether a file that is not judged might be a program, or hide one."""
    is_disguised = suffix_of(name) == ".txt" and is_source(name.rpartition(".")[0])
    return is_disguised or suffix_of(name) in _UNOPENED or is_in_foreign_language(name)


def modules_among(sources: list[Path]) -> set[Path]:
    """List the scripts that others import, and so need not be programs themselves."""
    scripts = [path for path in sources if language_of(path) is PYTHON]
    imported: set[Path] = set()
    for path in scripts:
        imported |= set(imported_neighbours(path.parent, read_source(path))) - {path}
    return {path for path in scripts if any(map(path.is_relative_to, imported))}


def _has_main(source: Path) -> bool:
    code = re.sub(_COMMENT_OR_STRING, b" ", read_source(source))
    return re.search(rb"\b(?:_t|w)?main\s*+\(", code) is not None  # Visual Studio has those too
