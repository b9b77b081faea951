"""A source's preamble: all that it begins with, up to its last leading include of a library."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from judge.languages.cpp.compiling import BITS_HEADER

# These are the only things that may come among the includes, since each can be said twice.
_LEADING = re.compile(
    r"""(?xs) \s* (?:
        (?P<comment> //(?:\\\r?\n|[^\n])* | /\*.*?\*/ )
      | \#[ \t]* (?P<directive> include|define|undef|pragma|if|ifdef|ifndef|elif|else|endif ) \b
        (?P<rest> (?: \\\r?\n | "(?:\\.|[^"\\\n])*" | /(?![/*]) | [^\n/] )* )
        (?= //|\n|/\*[^\n]*?\*/[ \t\r]*\n )
      | (?:using|typedef) \b [\w\s:<>,=*&]* ;
    )"""
)
_HEADER = r'\s*(?P<header>"[^"]+"|<[^>]+>)\s*'
_QUESTION = r'(__has_include\s*\(\s*)("[^"]+")'
# Each means something else in a file of its own.
_DEPENDS_ON_PLACE = r"__(INCLUDE_LEVEL|LINE|COUNTER)__|^\s*(once|(GCC|clang)\s+system_header)"


def preambles(source: Path, code: bytes) -> list[bytes]:
    """List the whole preamble, and then its part up to <bits/stdc++.h>, which more sources share.

    Each has no comments, and means the same in any folder. A source may have none.
    """
    found = list(_up_to_each_library(source, os.fsdecode(code).removeprefix("\ufeff")))
    with_bits = [text for text in found if BITS_HEADER in text]
    return [os.fsencode(text) for text in dict.fromkeys(found[-1:] + with_bits[:1])]


def _up_to_each_library(source: Path, code: str) -> Iterator[str]:
    text, at = "", 0
    open_conditions = 0
    has_new_library = False
    while piece := _LEADING.match(code, at):
        at = piece.end()
        if piece["comment"]:
            continue
        directive, rest = piece["directive"], piece["rest"]
        if not directive:
            text += f"{piece[0].strip()}\n"
            continue
        if directive != "define" and re.search(_DEPENDS_ON_PLACE, rest):
            return

        if directive == "include":
            include = re.fullmatch(_HEADER, rest)
            if not include:
                return
            rest = _from_anywhere(include["header"], source)
            is_library = rest == include["header"]
            if is_library and ".." in rest:  # which must not start from the cache's folder
                return
            has_new_library |= is_library
        elif directive.startswith("if"):
            open_conditions += 1
        elif directive == "endif":
            open_conditions -= 1
        rest = re.sub(_QUESTION, lambda asked: asked[1] + _from_anywhere(asked[2], source), rest)
        text += f"#{directive} {rest.strip()}\n"
        if has_new_library and open_conditions == 0:
            has_new_library = False
            yield text


def _from_anywhere(header: str, source: Path) -> str:
    """Give the whole path of a header that lies beside the source, and leave any other as it is."""
    path = os.path.join(source.absolute().parent, header[1:-1])
    return f'"{path}"' if header.startswith('"') and os.path.isfile(path) else header
