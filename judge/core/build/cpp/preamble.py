"""A source's preamble: the system's headers that it begins with, and what bears on them.

The compiler loads them precompiled, and then reads the whole source, unchanged. So a preamble holds
only what has no effect when it is met again: includes of headers that may be included twice,
`using namespace std`, pragmas that set options, and macros that come before any header.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.core.build.cpp.headers import places_to_look
from judge.core.files.text import read_start

_MOST_BYTES = 1 << 16

_CONTINUATION = r"\\[ \t]*\n"
_TRIGRAPH = "??/"  # a backslash, before C++17
_STRING_OR_COMMENT = r'(?s)("[^"\n]*")|//[^\n]*|/\*.*?(?:\*/|\Z)'
_LINE = re.compile(
    r"""(?xa)
      \#\s*include\s* (?: <(?P<angled>[\w+/]+(?:\.h|\.hpp)?)> | "(?P<quoted>[^"\\]+)" )
    | \#\s*define\s+ (?P<macro>\w+) [^"']*
    | \#\s*pragma\s+ GCC\s+(?:optimize|target) \s*\(? (?:\s*"[^"\\]*"\s*,?)+ \)?
    | using\s+namespace\s+std\s*;
    | (?P<nothing> | \#\s*pragma\s+ (?: once | (?:comment|warning)\s*\([\w\s,:]*("[^"\\]*")?\) ) )
    """
)


class Preamble(NamedTuple):
    lines: tuple[str, ...]  # with no comments, and the same in any folder
    macros: tuple[tuple[str, str], ...]  # the name of each that it defines, and the line


def find_preamble(source: Path, folders: list[str]) -> Preamble | None:
    """`folders` are those in which the user has the compiler look for headers."""
    lines: list[str] = []
    macros: list[tuple[str, str]] = []
    preamble = None
    for found in _leading_lines(source, folders):
        if header := found["angled"] or found["quoted"]:
            lines.append(f"#include <{header}>")
            preamble = Preamble(tuple(lines), tuple(macros))
        elif found["macro"] and preamble:  # the headers before it would meet it the second time
            break
        elif found["nothing"] is None:
            lines.append(found[0])
            if found["macro"]:
                macros.append((found["macro"], found[0]))
    return preamble


def _leading_lines(file: Path, folders: list[str], depth: int = 1) -> Iterator[re.Match[str]]:
    """Yield the lines that a preamble may hold. They go on into a first header of the user's."""
    for line in _logical_lines(file):
        found = _LINE.fullmatch(line)
        if not found:
            return
        if header := found["angled"] or found["quoted"]:
            beside = [os.path.dirname(file)] if found["quoted"] else []
            users = list(filter(os.path.isfile, places_to_look(header, beside + folders)))
            if len(users) == 1 and users[0] == str(file.parent / header) and beside and depth:
                yield from _leading_lines(Path(users[0]), folders, depth - 1)
            if users:
                return
        yield found


def _logical_lines(file: Path) -> list[str]:
    """Join continued lines and drop comments, as a compiler does first."""
    text = os.fsdecode(read_start(file, _MOST_BYTES)).removeprefix("\ufeff")
    text = re.sub(r"\r\n?", "\n", text).partition(_TRIGRAPH)[0]
    text = re.sub(_CONTINUATION, "", text)
    text = re.sub(_STRING_OR_COMMENT, lambda found: found[1] or " ", text)
    *lines, _cut_short = text.split("\n")
    return [line.strip(" \t") for line in lines]
