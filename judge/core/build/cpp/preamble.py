"""A source's preamble: all that it begins with, up to its last leading include of a library."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from judge.core.build.cpp.compiling import BITS_HEADER

# These are the only things that may come among the includes, since each can be said twice.
_LEADING = re.compile(
    r"""(?xs) \s* (?:
        (?P<comment> //(?:\\\r?\n|[^\n])* | /\*.*?\*/ )
      | \#[ \t]* (?P<directive> include|define|undef|pragma|if|ifdef|ifndef|elif|else|endif ) \b
        (?P<rest> (?: \\\r?\n | "(?:\\.|[^"\\\n])*" | /\*(?:[^*\n]|\*(?!/))*\*/
                    | /(?![/*]) | [^\n/"] )* )
        (?= // | \n )
      | (?:using|typedef) \b [\w\s:<>,=*&]* ;
    )"""
)
_HEADER = r'\s*(?P<header>"[^"]+"|<[^>]+>)\s*(/\*.*\*/\s*)?'
_QUESTION = r'(__has_include\s*\(\s*)("[^"]+")'
_DEPENDS_ON_PLACE = r"__(INCLUDE_LEVEL|LINE|COUNTER)__"
# Any other may push or pop something, or set what the second reading would then start with.
_REPEATABLE_PRAGMA = (
    r"\s*(GCC\s+(optimize|target|diagnostic\s+ignored(?!.*pragmas))"
    r"|comment|warning|optimize|region|endregion)\b"
)


def preambles(source: Path, code: bytes) -> list[bytes]:
    """List the whole preamble, and then its part up to <bits/stdc++.h>, which more sources share.

    Each has no comments, and means the same in any folder. A source may have none.
    """
    text = os.fsdecode(code).removeprefix("\ufeff")
    # With no library among them, a header of the user's own probably includes the libraries.
    found = list(_up_to_each_include(source, text, only_libraries=True))
    found = found or list(_up_to_each_include(source, text, only_libraries=False))
    with_bits = [each for each in found if BITS_HEADER in each]
    return [os.fsencode(each) for each in dict.fromkeys(found[-1:] + with_bits[:1])]


def leading_line_count(code: bytes) -> int:
    """Count the lines that any of its preambles could reach."""
    text, at = os.fsdecode(code).removeprefix("\ufeff"), 0
    while piece := _LEADING.match(text, at):
        at = piece.end()
    return text.count("\n", 0, at) + 1


def _up_to_each_include(source: Path, code: str, only_libraries: bool) -> Iterator[str]:
    text, at = "", 0
    open_conditions = 0
    has_new_include = False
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
        if directive == "pragma" and not re.match(_REPEATABLE_PRAGMA, rest):
            return

        if directive == "include":
            include = re.fullmatch(_HEADER, rest)
            if not include:
                return
            rest = _from_anywhere(include["header"], source)
            is_library = rest == include["header"]
            if is_library and ".." in rest:  # which must not start from the cache's folder
                return
            has_new_include |= is_library or not only_libraries
        elif directive.startswith("if"):
            open_conditions += 1
        elif directive == "endif":
            open_conditions -= 1
        rest = re.sub(_QUESTION, lambda asked: asked[1] + _from_anywhere(asked[2], source), rest)
        text += f"#{directive} {rest.strip()}\n"
        if has_new_include and open_conditions == 0:
            has_new_include = False
            yield text


def _from_anywhere(header: str, source: Path) -> str:
    """Give the whole path of a header that lies beside the source, and leave any other as it is."""
    path = os.path.join(source.absolute().parent, header[1:-1])
    return f'"{path}"' if header.startswith('"') and os.path.isfile(path) else header
