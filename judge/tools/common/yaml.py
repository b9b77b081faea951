"""The part of YAML that contests' files hold: maps, lists and scalars, with no anchors or tags.

A scalar stays text, so that `01` and `no` can be names. An empty value or a null is None.
"""

import re
import textwrap
from itertools import takewhile
from typing import NamedTuple

from judge.core.errors import JudgeError

Value = str | list["Value"] | dict[str, "Value"] | None


def _scalar_pattern(stops: str) -> re.Pattern[str]:
    """Match a quoted or a plain scalar. `stops` are further characters that end a plain one."""
    double_quoted = r'"(?:[^"\\]|\\[\s\S])*"'
    single_quoted = r"'(?:[^']|'')*'"
    # A plain scalar cannot start with an indicator, or hold `: ` or ` #`, or end with a blank.
    goes_on = rf"(?=[^ \t{stops}])"
    first = rf"""[^ \t\n\-?:,\[\]{{}}#&*!|>'"%@`]|[-?:]{goes_on}"""
    inner_blanks = rf"[ \t]++(?=[^#:{stops}]|:{goes_on})"
    later = rf"[^ \t:{stops}]|:{goes_on}|{inner_blanks}"
    # The last * is not possessive, because Python 3.11.2 gets that wrong after a group.
    return re.compile(f"{double_quoted}|{single_quoted}|(?:{first})(?:{later})*")


_SCALAR = _scalar_pattern(stops=r"\n")
_FLOW_SCALAR = _scalar_pattern(stops=r",\[\]{}\n")  # inside [a, b] or {a: b}
_KEY = re.compile(rf"({_SCALAR.pattern})[ \t]*:(?:[ \t]+|$)")
_DASH = re.compile(r"-(?: +|$)")
_DOCUMENT_START = re.compile(r"---(?:[ \t]+|$)")
_DOCUMENT_END = "..."
_BLOCK_SCALAR = re.compile(r"(?P<style>[|>])[1-9]?(?P<chomping>[+-]?)[1-9]?(?:[ \t]+#.*)?")
_LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*\n(?P<blank_lines>(?:[ \t]*\n)*)[ \t]*")
_MOST_WRAPPED_LINES = 1000  # of one value in quotes or brackets
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)")
_NAMED_ESCAPES = dict(zip('0abtnvfre "/\\', '\0\a\b\t\n\v\f\r\x1b "/\\', strict=True))
_NULLS = ("~", "null", "Null", "NULL")
_BLANKS = " \t"
_NOT_READ = "this judge reads no anchors or tags"


class _Line(NamedTuple):
    number: int
    indent: int
    text: str


class Document(NamedTuple):
    values: dict[str, Value]
    repeated_keys: list[str]  # of each, the last value counts, as in the ICPC's tools


def parse(text: str, source: object) -> Document:
    """Read the map that a file holds."""
    reader = _Reader(text)
    try:
        return Document(reader.document(), reader.repeated_keys)
    except ValueError as error:
        raise JudgeError(f"{source}: line {reader.line_number}: {error}") from None
    except RecursionError:
        raise JudgeError(f"{source}: line {reader.line_number}: it is nested too deeply") from None


class _Reader:
    """A fault is a ValueError."""

    def __init__(self, text: str) -> None:
        self._rows = text.split("\n")
        lines: list[_Line] = []
        for number, row in enumerate(self._rows, 1):
            if not _is_blank(row) and (lines or not row.startswith("%")):
                unindented = row.lstrip(" ")
                lines.append(_Line(number, len(row) - len(unindented), unindented.rstrip(_BLANKS)))
        if lines and (lines[-1].indent, lines[-1].text) == (0, _DOCUMENT_END):
            del lines[-1]
        if lines and lines[0].indent == 0 and (start := _DOCUMENT_START.match(lines[0].text)):
            rest = lines[0].text[start.end() :]
            lines[:1] = [] if _is_blank(rest) else [lines[0]._replace(text=rest)]
        self._unread = lines[::-1]  # a stack, with the next line on top
        self.line_number = 1  # of the last line that was taken
        self.repeated_keys: list[str] = []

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

    def _skip_rows(self, count: int) -> None:
        self.line_number += count
        while self._unread and self._unread[-1].number <= self.line_number:
            self._unread.pop()

    def _match_next(self, pattern: re.Pattern[str], indent: int) -> re.Match[str] | None:
        if self._unread and self._unread[-1].indent == indent:
            return pattern.match(self._unread[-1].text)
        return None

    def _put(self, pairs: dict[str, Value], written_key: str, value: Value) -> None:
        key = _unquoted(written_key)
        if key in pairs:
            self.repeated_keys.append(key)
        pairs[key] = value

    # What is laid out by indentation.

    def _block(self, least_indent: int) -> Value:
        if not self._unread or self._unread[-1].indent < least_indent:
            return None
        line = self._unread[-1]
        if _DASH.match(line.text):
            return self._list(line.indent)
        if _KEY.match(line.text):
            return self._map(line.indent)
        return self._value(self._take(), least_indent)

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
            if not _is_blank(rest):
                value = self._value(rest, indent + 1)
            elif self._match_next(_DASH, indent):  # a list may stand level with its key
                value = self._list(indent)
            else:
                value = self._block(indent + 1)
            self._put(pairs, start[1], value)
        return pairs

    def _value(self, text: str, least_indent: int) -> Value:
        """Read what starts with this text, and may go on in the lines below."""
        if header := _BLOCK_SCALAR.fullmatch(text):
            return self._block_scalar(header, least_indent)
        if text.startswith(("'", '"', "[", "{")):
            below = self._rows[self.line_number : self.line_number + _MOST_WRAPPED_LINES]
            text = "\n".join([text, *below])
        else:
            while (
                _SCALAR.fullmatch(text) and self._unread and self._unread[-1].indent >= least_indent
            ):
                text += f" {self._take()}"
        value, rest = self._leading_value(text, _SCALAR)
        self._skip_rows(text.count("\n") - rest.count("\n"))
        rest = rest.partition("\n")[0]
        if rest.startswith("#") or not _is_blank(rest):  # a comment needs a blank before it
            raise ValueError(
                f"'{rest.strip()[:20]}' is out of place; put the whole value in quotes"
            )
        return value

    def _block_scalar(self, header: re.Match[str], least_indent: int) -> str:
        def is_inside(row: str) -> bool:
            return not row.strip() or row.startswith(" " * least_indent)

        rows = list(takewhile(is_inside, self._rows[self.line_number :]))
        self._skip_rows(len(rows))
        text = textwrap.dedent("\n".join(rows)).rstrip("\n")
        if header["style"] == ">":
            text = _folded(text)
        return text if header["chomping"] == "-" else f"{text}\n"

    # What is written in brackets, or in one piece.

    def _leading_value(self, text: str, scalar: re.Pattern[str]) -> tuple[Value, str]:
        """Read the value that starts the text, and return it with what follows it."""
        if text.startswith("["):
            return self._flow_list(text)
        if text.startswith("{"):
            return self._flow_map(text)
        found = scalar.match(text)
        if not found:
            raise ValueError(f"expected a value; {_NOT_READ}")
        value = None if found[0] in _NULLS else _unquoted(found[0])
        return value, text[found.end() :]

    def _flow_list(self, text: str) -> tuple[Value, str]:
        items: list[Value] = []
        rest = _after("[", text)
        while not rest.startswith("]"):
            item, rest = self._leading_value(rest, _FLOW_SCALAR)
            items.append(item)
            rest = _after_flow_entry(rest, closer="]")
        return items, rest.removeprefix("]")

    def _flow_map(self, text: str) -> tuple[Value, str]:
        pairs: dict[str, Value] = {}
        rest = _after("{", text)
        while not rest.startswith("}"):
            written_key = _FLOW_SCALAR.match(rest)
            if written_key:
                rest = _after(written_key[0], rest)
            if not written_key or not rest.startswith(":"):
                raise ValueError(f"expected `key: value`; {_NOT_READ}")
            value, rest = None, _after(":", rest)
            if rest and not rest.startswith((",", "}")):
                value, rest = self._leading_value(rest, _FLOW_SCALAR)
            self._put(pairs, written_key[0], value)
            rest = _after_flow_entry(rest, closer="}")
        return pairs, rest.removeprefix("}")


def _is_blank(text: str) -> bool:
    content = text.lstrip(_BLANKS)
    return not content or content.startswith("#")


def _after_flow_entry(rest: str, closer: str) -> str:
    rest = _after("", rest)
    if not rest.startswith((",", closer)):
        raise ValueError(f"expected a comma or {closer}")
    return _after(",", rest)


def _after(prefix: str, text: str) -> str:
    """Skip the prefix, and then any blanks, line ends and comments."""
    return re.sub(r"\A(?:\s+(?:#.*)?)+", "", text.removeprefix(prefix), count=1)


def _folded(text: str) -> str:
    """Join wrapped lines with a space. Only a blank line stands for a line end."""
    return _LINE_BREAK.sub(lambda found: "\n" * found["blank_lines"].count("\n") or " ", text)


def _unquoted(written: str) -> str:
    if written.startswith("'"):
        return _folded(written[1:-1]).replace("''", "'")
    if written.startswith('"'):
        # A backslash at the end of a line joins it to the next with no space.
        joined = re.sub(r"(\\\\)|\\\n[ \t]*", r"\1", written[1:-1])
        return _ESCAPE.sub(_escaped_character, _folded(joined))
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
