"""Reading C++ source, as far as tokens."""

import re
from collections.abc import Iterator

# A comment, a string, or a directive other than #define is one token, and is `inert`.
_TOKEN = r"""(?xsm)
      (?P<inert>
          //(?:\\\r?\n|[^\n])* | /\*.*?\*/
        | ^[ \t]*\#[ \t]*(?!define\b)[a-z]+(?:\\\r?\n|//[^\n]*|/\*.*?\*/|[^\n])*
        | (?:u8|[uUL])?R"(?P<fence>[^(\s]*)\(.*?\)(?P=fence)"
        | "(?:\\\r?\n|\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' )
    | \.?[0-9](?:[eEpP][+-]|'?[\w.])*
    | \w+
    | <=> | <<= | >>= | -> | \+\+ | -- | && | \|\| | << | >> | :: | [-+*/%&|^<>=!]=
    | \S
    """


def tokens(source: str) -> Iterator[re.Match[str]]:
    return re.finditer(_TOKEN, source)
