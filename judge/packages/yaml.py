"""The part of YAML that contests' files hold: maps, lists and scalars, each scalar on one line.

A scalar stays text, so that `01` and `no` can be names. An empty value or a null is None.
"""

import re
from typing import NamedTuple

from judge.errors import JudgeError

Value = str | list["Value"] | dict[str, "Value"] | None


def _scalar_pattern(stops: str) -> re.Pattern[str]:
    """Match a quoted or a plain scalar. `stops` are further characters that end a plain one."""
    double_quoted = r'"(?:[^"\\]|\\.)*"'
    single_quoted = r"'(?:[^']|'')*'"
    # A plain scalar cannot start with an indicator, or hold `: ` or ` #`, or end with a blank.
    goes_on = rf"(?=[^ \t{stops}])"
    first = rf"""[^ \t\-?:,\[\]{{}}#&*!|>'"%@`]|[-?:]{goes_on}"""
    inner_blanks = rf"[ \t]++(?=[^#:{stops}]|:{goes_on})"
    later = rf"[^ \t:{stops}]|:{goes_on}|{inner_blanks}"
    # The last * is not possessive, because Python 3.11.2 gets that wrong after a group.
    return re.compile(f"{double_quoted}|{single_quoted}|(?:{first})(?:{later})*")


_SCALAR = _scalar_pattern(stops="")
_FLOW_SCALAR = _scalar_pattern(stops=r",\[\]{}")  # inside [a, b] or {a: b}
_KEY = re.compile(rf"({_SCALAR.pattern})[ \t]*:(?:[ \t]+|$)")
_DASH = re.compile(r"-(?: +|$)")
_DOCUMENT_START = re.compile(r"---([ \t]+#.*)?")
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)")
_NAMED_ESCAPES = dict(zip('0abtnvfre "/\\', '\0\a\b\t\n\v\f\r\x1b "/\\', strict=True))
_NULLS = ("~", "null", "Null", "NULL")
_BLANKS = " \t"
_NOT_READ = "this judge reads no anchors, tags, or values that span lines"


class _Line(NamedTuple):
    number: int
    indent: int
    text: str


def parse(text: str, source: object) -> dict[str, Value]:
    """Return the map that a file holds."""
    reader = _BlockReader(text)
    try:
        return reader.document()
    except ValueError as error:
        raise JudgeError(f"{source}: line {reader.line_number}: {error}") from None
    except RecursionError:
        raise JudgeError(f"{source}: line {reader.line_number}: it is nested too deeply") from None


class _BlockReader:
    """Reads the maps and lists that are laid out by indentation. A fault is a ValueError."""

    def __init__(self, text: str) -> None:
        lines = []
        for number, row in enumerate(text.split("\n"), 1):
            if not _is_blank(row):
                unindented = row.lstrip(" ")
                lines.append(_Line(number, len(row) - len(unindented), unindented.rstrip(_BLANKS)))
        if lines and lines[0].indent == 0 and _DOCUMENT_START.fullmatch(lines[0].text):
            del lines[0]
        self._unread = lines[::-1]  # a stack, with the next line on top
        self.line_number = 1  # of the last line that was taken

    def document(self) -> dict[str, Value]:
        top = self._block(least_indent=0)
        if self._unread:
            self._take()
            raise ValueError(f"it does not line up with the lines above; {_NOT_READ}")
        if top is not None and not isinstance(top, dict):
            raise ValueError("the file must hold lines of the form `key: value`")
        return top or {}

    def _take(self) -> str:
        line = self._unread.pop()
        self.line_number = line.number
        if line.text.startswith("\t"):
            raise ValueError("indent with spaces, not tabs")
        return line.text

    def _match_next(self, pattern: re.Pattern[str], indent: int) -> re.Match[str] | None:
        if self._unread and self._unread[-1].indent == indent:
            return pattern.match(self._unread[-1].text)
        return None

    def _block(self, least_indent: int) -> Value:
        if not self._unread or self._unread[-1].indent < least_indent:
            return None
        line = self._unread[-1]
        if _DASH.match(line.text):
            return self._list(line.indent)
        if _KEY.match(line.text):
            return self._map(line.indent)
        return _whole_value(self._take())

    def _list(self, indent: int) -> list[Value]:
        items = []
        while dash := self._match_next(_DASH, indent):
            rest = self._take()[dash.end() :]
            if not _is_blank(rest):  # it is read as if it began a line of its own
                self._unread.append(_Line(self.line_number, indent + dash.end(), rest))
            items.append(self._block(indent + 1))
        return items

    def _map(self, indent: int) -> dict[str, Value]:
        pairs: dict[str, Value] = {}
        while start := self._match_next(_KEY, indent):
            rest = self._take()[start.end() :]
            key = _new_key(start[1], pairs)
            if not _is_blank(rest):
                pairs[key] = _whole_value(rest)
            elif self._match_next(_DASH, indent):  # a list may stand level with its key
                pairs[key] = self._list(indent)
            else:
                pairs[key] = self._block(indent + 1)
        return pairs


def _is_blank(text: str) -> bool:
    content = text.lstrip(_BLANKS)
    return not content or content.startswith("#")


def _whole_value(text: str) -> Value:
    value, rest = _leading_value(text, _SCALAR)
    if rest.startswith("#") or not _is_blank(rest):  # a comment needs a blank before it
        raise ValueError(f"'{rest.strip()[:20]}' is out of place; put the whole value in quotes")
    return value


def _leading_value(text: str, scalar: re.Pattern[str]) -> tuple[Value, str]:
    """Read the value that starts the text, and return it with what follows it."""
    if text.startswith("["):
        return _flow_list(text)
    if text.startswith("{"):
        return _flow_map(text)
    found = scalar.match(text)
    if not found:
        raise ValueError(f"expected a value; {_NOT_READ}")
    value = None if found[0] in _NULLS else _unquoted(found[0])
    return value, text[found.end() :]


def _flow_list(text: str) -> tuple[Value, str]:
    items: list[Value] = []
    rest = _after("[", text)
    while not rest.startswith("]"):
        item, rest = _leading_value(rest, _FLOW_SCALAR)
        items.append(item)
        rest = _after_flow_entry(rest, closer="]")
    return items, rest.removeprefix("]")


def _flow_map(text: str) -> tuple[Value, str]:
    pairs: dict[str, Value] = {}
    rest = _after("{", text)
    while not rest.startswith("}"):
        written_key = _FLOW_SCALAR.match(rest)
        if written_key:
            rest = _after(written_key[0], rest)
        if not written_key or not rest.startswith(":"):
            raise ValueError(f"expected `key: value`; {_NOT_READ}")
        key = _new_key(written_key[0], pairs)
        rest = _after(":", rest)
        if not rest or rest.startswith((",", "}")):
            pairs[key] = None
        else:
            pairs[key], rest = _leading_value(rest, _FLOW_SCALAR)
        rest = _after_flow_entry(rest, closer="}")
    return pairs, rest.removeprefix("}")


def _after_flow_entry(rest: str, closer: str) -> str:
    rest = rest.lstrip(_BLANKS)
    if not rest.startswith((",", closer)):
        raise ValueError(f"expected a comma or {closer} on this line")
    return _after(",", rest)


def _after(prefix: str, text: str) -> str:
    return text.removeprefix(prefix).lstrip(_BLANKS)


def _new_key(written: str, so_far: dict[str, Value]) -> str:
    key = _unquoted(written)
    if key in so_far:
        raise ValueError(f"the key {key} is given twice; remove one")
    return key


def _unquoted(written: str) -> str:
    if written.startswith("'"):
        return written[1:-1].replace("''", "'")
    if written.startswith('"'):
        return _ESCAPE.sub(_escaped_character, written[1:-1])
    return written


def _escaped_character(escape: re.Match[str]) -> str:
    after_backslash = escape[1]
    if after_backslash in _NAMED_ESCAPES:
        return _NAMED_ESCAPES[after_backslash]
    if digits := after_backslash[1:]:
        code = int(digits, 16)
        is_surrogate = 0xD800 <= code <= 0xDFFF
        if code <= 0x10FFFF and not is_surrogate:
            return chr(code)
    raise ValueError(f"{escape[0]} stands for no character")
