"""Making users' text safe to show. Every kind of report goes through here."""

import unicodedata
from collections.abc import Container, Iterable, Sequence

from judge.core.model import Evidence, Excerpt, Outcome, Ruling
from judge.core.wording import counted, shortened

_LABEL_WIDTH = 9
_MESSAGE_LINES = 25
_MESSAGE_WIDTH = 500

_UNDECODABLE_BYTES = range(0xDC80, 0xDD00)  # as the error handler "surrogateescape" gives them


def escape(text: str) -> str:
    """Make one line with nothing in it that a terminal or an XML parser would act on."""
    if text.isprintable():
        return text
    return "".join(_escape_character(character) for character in text)


def escape_lines(text: str) -> list[str]:
    if not text:
        return []
    return [escape(line.expandtabs()) for line in text.split("\n")]


def indented(lines: Iterable[str], depth: int = 4) -> list[str]:
    return [" " * depth + line for line in lines]


def message_lines(message: str) -> list[str]:
    """Cut a message, which may be as long as a compiler's, to fit a screen."""
    lines = [shortened(line, _MESSAGE_WIDTH) for line in escape_lines(message)]
    return first_few(lines, _MESSAGE_LINES, "line")


def first_few(lines: list[str], most: int, noun: str) -> list[str]:
    rest = [f"... and {counted(len(lines) - most, f'more {noun}')}"] if len(lines) > most else []
    return lines[:most] + rest


def evidence_lines(evidence: Evidence) -> list[str]:
    excerpts = evidence._asdict()
    return [line for name in excerpts for line in labelled(name.replace("_", " "), excerpts[name])]


def labelled(label: str, excerpt: Excerpt) -> list[str]:
    """Lay an excerpt out beside its label, with its caret on a line of its own."""
    label = f"{label:<{_LABEL_WIDTH}} "
    margin = " " * len(label)
    caret_line, caret_character = excerpt.caret or (None, 0)
    rows = []
    for index, line in enumerate(excerpt.lines):
        rows.append((label if index == 0 else margin) + escape(line))
        if index == caret_line:
            rows.append(margin + " " * screen_width(escape(line[:caret_character])) + "^")
    return rows


def full_message(ruling: Ruling) -> str:
    return "\n".join(escape_lines(ruling.message) + evidence_lines(ruling.evidence))


def blinded(outcome: Outcome) -> Outcome:
    """Drop all that could give a hidden case away."""
    results = []
    for result in outcome.results:
        if not result.case.is_sample:
            ruling = result.ruling._replace(evidence=Evidence())
            result = result._replace(ruling=ruling).without_output()
        results.append(result)
    return outcome._replace(results=tuple(results))


def _escape_character(character: str) -> str:
    if character.isprintable():
        return character
    code = ord(character)
    if code in _UNDECODABLE_BYTES:
        return f"\\x{code & 0xFF:02x}"
    if 0x80 <= code <= 0xFF:  # which \x would pass off as such a byte
        return f"\\u{code:04x}"
    return character.encode("unicode_escape").decode()


def aligned(rows: Sequence[Sequence[str]], to_right: Container[int] = ()) -> list[str]:
    """Set cells that are escaped in columns, of which these are ranged right. Empty ones go."""
    widths = [max(map(screen_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - screen_width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [gaps[n] + cell if n in to_right else cell + gaps[n] for n, cell in enumerate(row)]
        lines.append("  ".join(filter(None, cells)).rstrip())
    return lines


def screen_width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(character) in ("W", "F") for character in text)
    combining = sum(unicodedata.combining(character) > 0 for character in text)
    return len(text) + wide - combining
