"""The part of YAML that contests' files hold: maps, lists and scalars, each scalar on one line.

A scalar stays text, so that `01` and `no` can be names. An empty value or a null is None.
"""

import re
from typing import NamedTuple

from judge.model import JudgeError

Value = str | list["Value"] | dict[str, "Value"] | None

_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'"""
_FIRST = r"""(?:[^ \t\-?:,\[\]{}#&*!|>'"%@`]|[-?:](?=[^ \tSTOP]))"""
# The last * is not possessive, because Python 3.11.2 gets that wrong after a group.
_PLAIN = _FIRST + r"(?:[^ \t:STOP]|:(?=[^ \tSTOP])|[ \t]++(?=[^#:STOP]|:[^ \tSTOP]))*"
_SCALAR = re.compile(f"{_QUOTED}|{_PLAIN.replace('STOP', '')}")
_FLOW_SCALAR = re.compile(_QUOTED + "|" + _PLAIN.replace("STOP", r",\[\]{}"))
_KEY = re.compile(rf"({_SCALAR.pattern})[ \t]*:(?:[ \t]+|$)")
_ITEM = re.compile(r"-(?: +|$)")
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)")
_ESCAPED = dict(zip('0abtnvfre "/\\', '\0\a\b\t\n\v\f\r\x1b "/\\', strict=True))
_UNREAD = "this judge reads no anchors, tags, or values that span lines"


class _Line(NamedTuple):
    number: int
    indent: int
    text: str


def parse(text: str, source: object) -> dict[str, Value]:
    """The map that a file holds."""
    reader = _Reader(text)
    try:
        top = reader.block(0)
        if reader.lines:
            reader.take()
            raise ValueError(f"it does not line up with the lines above; {_UNREAD}")
        if top is not None and not isinstance(top, dict):
            raise ValueError("the file must hold lines of the form `key: value`")
    except (ValueError, RecursionError) as error:
        reason = error if isinstance(error, ValueError) else "it is nested too deeply"
        raise JudgeError(f"{source}: line {reader.number}: {reason}") from None
    return top or {}


class _Reader:
    def __init__(self, text: str) -> None:
        lines = [
            _Line(number, len(row) - len(row.lstrip(" ")), row.lstrip(" ").rstrip(" \t"))
            for number, row in enumerate(text.split("\n"), 1)
            if not _is_blank(row)
        ]
        if lines and not lines[0].indent and re.fullmatch(r"---([ \t]+#.*)?", lines[0].text):
            del lines[0]
        self.lines, self.number = lines[::-1], 1  # the next line is last

    def take(self) -> str:
        self.number, _, text = self.lines.pop()
        if text.startswith("\t"):
            raise ValueError("indent with spaces, not tabs")
        return text

    def block(self, least_indent: int) -> Value:
        if not self.lines or self.lines[-1].indent < least_indent:
            return None
        _, indent, text = self.lines[-1]
        if _ITEM.match(text):
            return self.items(indent)
        return self.pairs(indent) if _KEY.match(text) else _inline(self.take())

    def next_is(self, pattern: re.Pattern[str], indent: int) -> re.Match[str] | None:
        in_line = self.lines and self.lines[-1].indent == indent
        return pattern.match(self.lines[-1].text) if in_line else None

    def items(self, indent: int) -> list[Value]:
        found = []
        while dash := self.next_is(_ITEM, indent):
            if not _is_blank(rest := self.take()[dash.end() :]):
                self.lines.append(_Line(self.number, indent + dash.end(), rest))
            found.append(self.block(indent + 1))
        return found

    def pairs(self, indent: int) -> dict[str, Value]:
        found: dict[str, Value] = {}
        while start := self.next_is(_KEY, indent):
            rest = self.take()[start.end() :]
            key = _new_key(start[1], found)
            if not _is_blank(rest):
                found[key] = _inline(rest)
            else:  # a list may stand level with its key
                found[key] = self.block(indent if self.next_is(_ITEM, indent) else indent + 1)
        return found


def _is_blank(text: str) -> bool:
    return text.lstrip(" \t")[:1] in ("", "#")


def _inline(text: str) -> Value:
    value, rest = _value(text, _SCALAR)
    if rest.startswith("#") or not _is_blank(rest):
        raise ValueError(f"'{rest.strip()[:20]}' is out of place; put the whole value in quotes")
    return value


def _value(text: str, scalar: re.Pattern[str]) -> tuple[Value, str]:
    """The value that starts the text, and what follows it."""
    if text.startswith(("[", "{")):
        return _flow(text)
    if not (found := scalar.match(text)):
        raise ValueError(f"expected a value; {_UNREAD}")
    is_null = found[0] in ("~", "null", "Null", "NULL")
    return None if is_null else _unquoted(found[0]), text[found.end() :]


def _flow(text: str) -> tuple[Value, str]:
    """[a, b] or {a: b}."""
    end, rest = "]" if text[0] == "[" else "}", text[1:]
    items: list[Value] = []
    pairs: dict[str, Value] = {}
    while not (rest := rest.lstrip(" \t")).startswith(end):
        if end == "]":
            item, rest = _value(rest, _FLOW_SCALAR)
            items.append(item)
        else:
            start = _FLOW_SCALAR.match(rest)
            if not start or not (rest := rest[start.end() :].lstrip(" \t")).startswith(":"):
                raise ValueError(f"expected `key: value`; {_UNREAD}")
            key, rest = _new_key(start[0], pairs), rest[1:].lstrip(" \t")
            pairs[key], rest = (None, rest) if rest[:1] in ",}" else _value(rest, _FLOW_SCALAR)
        if not (rest := rest.lstrip(" \t")).startswith((",", end)):
            raise ValueError(f"expected a comma or {end} on this line")
        rest = rest.removeprefix(",")
    return items if end == "]" else pairs, rest[1:]


def _new_key(written: str, so_far: dict[str, Value]) -> str:
    if (key := _unquoted(written)) in so_far:
        raise ValueError(f"the key {key} is given twice; remove one")
    return key


def _unquoted(written: str) -> str:
    if written.startswith("'"):
        return written[1:-1].replace("''", "'")
    return _ESCAPE.sub(_character, written[1:-1]) if written.startswith('"') else written


def _character(escape: re.Match[str]) -> str:
    if escape[1] in _ESCAPED:
        return _ESCAPED[escape[1]]
    code = int(escape[1][1:] or "-1", 16)
    if not 0 <= code <= 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        raise ValueError(f"{escape[0]} stands for no character")
    return chr(code)
