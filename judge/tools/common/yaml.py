"""The part of YAML that contests' files hold: maps, lists and scalars, with no anchors or tags.

A scalar stays text, so that `01` and `no` can be names. An empty value or a null is None.
"""

import re
import textwrap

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
_KEY = re.compile(rf"({_SCALAR.pattern})[ \t]*:(?=\s|\Z)")
_DASH = re.compile(r"-(?=\s|\Z)")
_GAP = re.compile(r"(?a)(?:\s|(?<!\S)#.*)*")  # blanks, line ends and comments
_DIRECTIVE, _START = re.compile("%.*"), re.compile(r"---(?=\s|\Z)")
_BLOCK_SCALAR = re.compile(r"(?P<style>[|>])[1-9]?(?P<chomping>[+-]?)[1-9]?(?:[ \t]+#.*)?[ \t]*\n")
_LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*\n(?P<blank_lines>(?:[ \t]*\n)*)[ \t]*")
_REST_OF_LINE = re.compile(r"(?m).+?(?=[ \t]+#|[ \t]*$)")
_NULLS = ("~", "null", "Null", "NULL")
_NOT_READ = "this judge reads no anchors or tags"


def parse(text: str, source: object) -> tuple[dict[str, Value], list[str]]:
    """Read the map that a file holds, and name the keys that it repeats. The last value counts."""
    reader = _Reader(text)
    try:
        return reader.document(), reader.repeated_keys
    except (ValueError, RecursionError) as error:
        line = text.count("\n", 0, min(reader.at, len(text.rstrip()))) + 1
        fault = error if isinstance(error, ValueError) else "it is nested too deeply"
        raise JudgeError(f"{source}: line {line}: {fault}") from None


class _Reader:
    """After each step, `at` is past any gap that follows. A fault is a ValueError."""

    def __init__(self, text: str) -> None:
        self._text = re.sub(r"\n\.\.\.\s*\Z", "\n", text)
        self.at = 0
        self.repeated_keys: list[str] = []

    def document(self) -> dict[str, Value]:
        for opening in _GAP, _DIRECTIVE, _START:
            self._take(opening)
        top = self._block(least_indent=0)
        if self._column >= 0:
            raise ValueError(f"it does not line up, or needs quotes; {_NOT_READ}")
        if top is not None and not isinstance(top, dict):
            raise ValueError("the file must hold lines of the form `key: value`")
        return top or {}

    def _take(self, pattern: re.Pattern[str] | str) -> re.Match[str] | None:
        found = re.compile(pattern).match(self._text, self.at)
        if found and (gap := _GAP.match(self._text, found.end())):
            self.at = gap.end()
        return found

    @property
    def _before(self) -> str:
        return self._text[self._text.rfind("\n", 0, self.at) + 1 : self.at]

    @property
    def _column(self) -> int:
        """It is -1 at the end of the text."""
        if self.at < len(self._text) and re.match(r" *\t", self._before):
            raise ValueError("indent with spaces, not tabs")
        return len(self._before) if self.at < len(self._text) else -1

    def _is_at(self, pattern: re.Pattern[str], indent: int) -> bool:
        """Tell whether an item or a key comes next, where one may start."""
        may_start = self._column == indent and not self._before.strip(" -")
        return may_start and pattern.match(self._text, self.at) is not None

    def _block(self, least_indent: int) -> Value:
        indent = self._column
        if indent < least_indent:
            return None
        if self._is_at(_DASH, indent):
            items = []
            while self._is_at(_DASH, indent) and self._take(_DASH):
                items.append(self._block(indent + 1))
            return items
        pairs: dict[str, Value] = {}
        while self._is_at(_KEY, indent) and (key := self._take(_KEY)):
            is_level_list = self._is_at(_DASH, indent)  # which may stand level with its key
            self._put(pairs, key[1], self._block(indent if is_level_list else indent + 1))
        return pairs or self._lone_value(least_indent)

    def _lone_value(self, least_indent: int) -> Value:
        if header := _BLOCK_SCALAR.match(self._text, self.at):
            self.at = header.end()
            rows = self._take(rf"(?:(?: {{{least_indent}}}.*|[ \t]*)(?:\n|\Z))*")
            text = textwrap.dedent(rows[0] if rows else "").rstrip("\n")
            text = _folded(text) if header["style"] == ">" else text
            return text if header["chomping"] == "-" else f"{text}\n"
        is_plain = not self._text.startswith(("'", '"', "[", "{"), self.at)
        value = self._inline(_SCALAR)
        while is_plain and self._column >= least_indent and not self._before.strip():
            if _KEY.match(self._text, self.at):
                break
            value = f"{value or 'null'} {self._require(_REST_OF_LINE, 'text')}"
        return value

    def _inline(self, scalar: re.Pattern[str]) -> Value:
        if self._take(r"\["):
            items = []
            while not self._take("]"):
                items.append(self._inline(_FLOW_SCALAR))
                self._require(r",|(?=\])", "a comma or ]")
            return items
        if self._take(r"\{"):
            pairs: dict[str, Value] = {}
            while not self._take("}"):
                key = self._require(_FLOW_SCALAR, f"a key; {_NOT_READ}")
                self._require(":", "`key: value`")
                value = None if self._take("(?=[,}])") else self._inline(_FLOW_SCALAR)
                self._put(pairs, key, value)
                self._require(",|(?=})", "a comma or }")
            return pairs
        written = self._require(scalar, f"a value; {_NOT_READ}")
        return None if written in _NULLS else _unquoted(written)

    def _require(self, pattern: re.Pattern[str] | str, what: str) -> str:
        if found := self._take(pattern):
            return found[0]
        raise ValueError(f"expected {what}")

    def _put(self, pairs: dict[str, Value], written_key: str, value: Value) -> None:
        key = _unquoted(written_key)
        if key in pairs:
            self.repeated_keys.append(key)
        pairs[key] = value


def _folded(text: str) -> str:
    """Join wrapped lines with a space. Only a blank line stands for a line end."""
    return _LINE_BREAK.sub(lambda found: "\n" * found["blank_lines"].count("\n") or " ", text)


def _unquoted(written: str) -> str:
    if written.startswith("'"):
        return _folded(written[1:-1]).replace("''", "'")
    if not written.startswith('"'):
        return written
    # A backslash at the end of a line joins it to the next with no space.
    joined = _folded(re.sub(r"(\\\\)|\\\n[ \t]*", r"\1", written[1:-1]))
    return re.sub(r"\\(x\w{2}|u\w{4}|U\w{8}|.)", _escaped_character, joined)


def _escaped_character(escape: re.Match[str]) -> str:
    named = dict(zip('0abtnvfre "/\\', '\0\a\b\t\n\v\f\r\x1b "/\\', strict=True))
    code = int(escape[1][1:] or "-1", 16)
    if 0 <= code < 0xD800 or 0xDFFF < code <= 0x10FFFF:
        return chr(code)
    if escape[1] in named:
        return named[escape[1]]
    raise ValueError(f"{escape[0]} stands for no character")
