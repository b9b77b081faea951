"""Short views of texts that may be huge."""

import os

from judge.disk.text import Text
from judge.engine.compare import Offsets
from judge.model import Excerpt, counted

_LINES = 6
_WIDTH = 80
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


def _decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def _cut(line: str, width: int = _WIDTH) -> str:
    return line if len(line) <= width else line[:width] + "..."


def opening(label: str, text: Text) -> Excerpt:
    return _opening(label, text.read(0, 4096), text.size, _LINES, _WIDTH)


def shrunk_input(given: bytes) -> Excerpt:
    """Every line of it matters, so it gets a screen to itself."""
    return _opening("input", given[:4096], len(given), 7 * _LINES, 5 * _WIDTH)


def _opening(label: str, head: bytes, size: int, most_lines: int, width: int) -> Excerpt:
    lines = _decode(head).removesuffix("\n").split("\n") if head else ["(empty)"]
    shown = [_cut(line, width) for line in lines[:most_lines]]
    if len(lines) > most_lines or size > len(head):
        shown.append(f"... ({counted(size, 'byte')} in all)")
    return Excerpt(label, tuple(shown))


def last_words(label: str, stderr: bytes) -> tuple[Excerpt, ...]:
    """The end of a program's standard error, if there is any."""
    lines = _decode(stderr).replace(os.getcwd() + os.sep, "").strip().splitlines()
    if frames := [line.strip() for line in lines if line.startswith('  File "')]:
        lines = [frames[-1], lines[-1]]  # where a Python program failed, and why
    shown = tuple(_cut(line, 3 * _WIDTH) for line in lines[-_LINES:])
    return (Excerpt(label, shown),) if shown else ()


def difference(output: Text, answer: Text, offsets: Offsets) -> tuple[str, tuple[Excerpt, ...]]:
    """Say where two texts part, and show both around that place."""
    got, wanted = offsets
    ended = got >= output.size
    line, column = _position(answer, wanted) if ended else _position(output, got)
    where = f"line {line}, column {column}"
    message = f"the output ends before {where}" if ended else f"first difference at {where}"
    return message, (
        _around("expected", answer, wanted)._replace(caret=None),
        _around("got", output, got),
    )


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


def _around(label: str, text: Text, at: int) -> Excerpt:
    if at >= text.size and text.read(max(at - 1, 0), 1) in (b"", b"\n"):
        return Excerpt(label, ("(end of output)",))
    at -= next((back for back in range(min(at, 3) + 1) if not _continues(text, at - back)), 0)
    behind = min(at, 4 * _WIDTH)
    before = _decode(text.read(at - behind, behind).rpartition(b"\n")[2])
    if len(before) > _WIDTH // 2:
        before = "..." + before[-_WIDTH // 2 :]
    after = _cut(_decode(text.read(at, 4 * _WIDTH).partition(b"\n")[0]), _WIDTH // 2)
    if not before and not after:
        return Excerpt(label, ("(empty line)",))
    return Excerpt(label, (before + after,), len(before))
