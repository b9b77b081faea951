"""Listing every program that a student has handed in."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from judge.core.build.base import read_source
from judge.core.build.cpp.language import CPP
from judge.core.build.languages import is_source, language_of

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


def _has_main(source: Path) -> bool:
    code = re.sub(_COMMENT_OR_STRING, b" ", read_source(source))
    return re.search(rb"\b(?:_t|w)?main\s*+\(", code) is not None  # Visual Studio has those too
