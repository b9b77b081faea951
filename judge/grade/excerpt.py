"""Short views of texts that may be huge."""

import os
from pathlib import Path

from judge.formats.text import Text
from judge.grade.compare import Offsets
from judge.model import Evidence, Excerpt, Ruling, Verdict, counted

_LINES = 6
_WIDTH = 80
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


def _decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def _cut(line: str, width: int = _WIDTH) -> str:
    return line if len(line) <= width else line[:width] + "..."


def opening(path: Path, most_lines: int = _LINES, width: int = _WIDTH) -> Excerpt:
    text = Text(path, None)
    head = text.read(0, 4096)
    lines = _decode(head).removesuffix("\n").split("\n") if head else ["(empty)"]
    shown = [_cut(line, width) for line in lines[:most_lines]]
    if len(lines) > most_lines or text.size > len(head):
        shown.append(f"... ({counted(text.size, 'byte')} in all)")
    return Excerpt(tuple(shown))


def shrunk_input(path: Path) -> Excerpt:
    """Every line of it matters, so it gets a screen to itself."""
    return opening(path, 7 * _LINES, 5 * _WIDTH)


def last_words(stderr: bytes) -> Excerpt:
    """The end of a program's standard error."""
    lines = _decode(stderr).replace(os.getcwd() + os.sep, "").strip().splitlines()
    if frames := [line.strip() for line in lines if line.startswith('  File "')]:
        lines = [frames[-1], lines[-1]]  # where a Python program failed, and why
    return Excerpt(tuple(_cut(line, 3 * _WIDTH) for line in lines[-_LINES:]))


def difference(output: Text, answer: Text, offsets: Offsets) -> Ruling:
    """Say where two texts part, and show both around that place."""
    got, wanted = offsets
    ended = got >= output.size
    line, column = _position(answer, wanted) if ended else _position(output, got)
    where = f"line {line}, column {column}"
    message = f"the output ends before {where}" if ended else f"first difference at {where}"
    expected = _around(answer, wanted)._replace(caret=None)
    return Ruling(Verdict.WA, message, Evidence(expected=expected, got=_around(output, got)))


def _position(text: Text, at: int) -> tuple[int, int]:
    line = column = 1
    for chunk in text.chunks(at):
        if breaks := chunk.count(b"\n"):
            line, column = line + breaks, 1
        column += len(chunk.rpartition(b"\n")[2].translate(None, _CONTINUATION_BYTES))
    inside_character = at > 0 and _continues(text, at) and text.read(at - 1, 1) >= b"\x80"
    return line, column - inside_character


def _continues(text: Text, at: int) -> bool:
    return b"\x80" <= text.read(at, 1) < b"\xc0"


def _around(text: Text, at: int) -> Excerpt:
    if at >= text.size and text.read(max(at - 1, 0), 1) in (b"", b"\n"):
        return Excerpt(("(end of output)",))
    at -= next((back for back in range(min(at, 3) + 1) if not _continues(text, at - back)), 0)
    behind = min(at, 4 * _WIDTH)
    before = _decode(text.read(at - behind, behind).rpartition(b"\n")[2])
    if len(before) > _WIDTH // 2:
        before = "..." + before[-_WIDTH // 2 :]
    after = _cut(_decode(text.read(at, 4 * _WIDTH).partition(b"\n")[0]), _WIDTH // 2)
    if not before and not after:
        return Excerpt(("(empty line)",))
    return Excerpt((before + after,), len(before))
