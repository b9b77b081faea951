"""The small bugs that can be planted in a C++ source."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.tools.common.tokens import tokens

_INTEGER = re.compile(r"(0|[1-9][0-9']{0,25}|0[xX][0-9a-fA-F']{1,25})([uUlL]*)")

_SWAPS = {
    "<": ("<=", ">"),
    "<=": ("<",),
    ">": (">=", "<"),
    ">=": (">",),
    "==": ("!=",),
    "!=": ("==",),
    "&&": ("||",),
    "||": ("&&",),
    "!": ("",),
    "+": ("-",),
    "-": ("+",),
    "*": ("+",),
    "/": ("*",),
    "%": ("/",),
    "+=": ("-=",),
    "-=": ("+=",),
    "*=": ("+=",),
    "/=": ("*=",),
    "%=": ("/=",),
    "++": ("--",),
    "--": ("++",),
    "min": ("max",),
    "max": ("min",),
    "true": ("false",),
    "false": ("true",),
}

# The brackets after these are no comparisons; skipping them saves compiling in vain.
_TEMPLATE = re.compile(
    r"template|\w+_cast|vector|array|pair|tuple|deque|bitset|function|greater|numeric_limits"
    r"|(priority_)?queue|(unordered_)?(multi)?(map|set)"
)


class Mutant(NamedTuple):
    start: int  # in the source
    old: str
    new: str
    line: int
    column: int

    def planted_in(self, source: str) -> str:
        # The spaces keep the change from fusing with a neighbour, as in a+-b.
        return f"{source[: self.start]} {self.new} {source[self.start + len(self.old) :]}"


def find_mutants(source: str) -> Iterator[Mutant]:
    previous = ""
    open_templates = 0
    for token in tokens(source):
        if token["inert"]:
            continue
        old, start = token[0], token.start()
        if old == "<" and _TEMPLATE.fullmatch(previous):
            open_templates += 1
        elif old in (">", ">>") and open_templates:
            open_templates = max(open_templates - len(old), 0)
        elif previous != "operator":
            line = source.count("\n", 0, start) + 1
            column = start - source.rfind("\n", 0, start)
            for new in _replacements(old):
                yield Mutant(start, old, new, line, column)
        if old in (";", "{", "}"):  # so that one wrong guess does not last
            open_templates = 0
        previous = old


def _replacements(token: str) -> tuple[str, ...]:
    integer = _INTEGER.fullmatch(token)
    if not integer:
        return _SWAPS.get(token, ())
    digits, suffix = integer.groups()
    value = int(digits.replace("'", ""), base=0)
    return tuple(f"{neighbour}{suffix}" for neighbour in (value + 1, value - 1) if neighbour >= 0)
