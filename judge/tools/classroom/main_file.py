"""Telling which of a student's sources make up the program."""

import os
import re
from pathlib import Path

from judge.core.build.base import MAX_SOURCE_BYTES, Language
from judge.core.build.cpp.language import CPP
from judge.core.build.python import imported_neighbours
from judge.core.errors import JudgeError
from judge.core.files.text import read_small
from judge.tools.common.tokens import tokens

_READS_INPUT = rb"input\(|stdin|open\(0"
_PYTHON_2 = rb"\A#!.*(python2|pypy2)|\braw_input\("


def find_program(language: Language, sources: list[Path]) -> list[Path]:
    """Choose which of the sources to build, the main one first; none if in doubt."""
    return _cpp_program(sources) if language is CPP else _python_program(sources)


def _cpp_program(sources: list[Path]) -> list[Path]:
    """Take the one with a `main`, and those without one that no other source includes."""
    mains, included = [], set()
    for source in sources:
        code = os.fsdecode(read_small(source, MAX_SOURCE_BYTES))
        words = " ".join(token[0] for token in tokens(code) if not token["inert"])
        if re.search(r"\bmain \(", words):
            mains.append(source)
        included |= set(re.findall(r'(?m)^\s*#\s*include\s*"(?:[^"]*/)?([^"]+)"', code))
    if len(sources) == 1:
        return sources
    if len(mains) != 1:
        return []
    return mains + [path for path in sources if path not in mains and path.name not in included]


def _python_program(sources: list[Path]) -> list[Path]:
    """Take the one script that is no test and that no other imports, or else main.py."""
    sources = [path for path in sources if "test" not in path.stem.lower().split("_")] or sources
    codes = {path: read_small(path, MAX_SOURCE_BYTES) for path in sources}
    imports = {
        path: set(imported_neighbours(path.parent, codes[path])) - {path} for path in sources
    }
    imported = [module for modules in imports.values() for module in modules]
    scripts = [path for path in sources if not any(map(path.is_relative_to, imported))]
    if len(scripts) > 1:  # an IDE makes a main.py for every project, which may do nothing
        mains = [path for path in scripts if path.stem.lower() in ("main", "__main__")]
        scripts = [path for path in mains if imports[path] or re.search(_READS_INPUT, codes[path])]
    if len(scripts) == 1 and re.search(_PYTHON_2, codes[scripts[0]]):
        raise JudgeError(f"{scripts[0]} is in Python 2")
    return scripts if len(scripts) == 1 else []
