"""The ICPC notation for a dialogue: `<` is sent to the solution, and `>` is expected back."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.formats.text import Text, clean
from judge.model import JudgeError


class Line(NamedTuple):
    number: int
    is_reply: bool
    text: bytes  # with its line end


def read_dialogue(path: Path) -> Iterator[Line]:
    replies = 0
    for number, row in enumerate(lines_of(clean(Text(path).chunks(), path)), 1):
        if row.startswith((b"<", b">")):
            replies += row.startswith(b">")
            yield Line(number, row.startswith(b">"), row[1:])
        elif row.strip():
            raise JudgeError(f"{path}: line {number} must start with < (sent) or > (expected)")
    if not replies:
        raise JudgeError(f"{path} expects no reply; add a line that starts with >")


def lines_of(chunks: Iterator[bytes]) -> Iterator[bytes]:
    begun = bytearray()
    for chunk in chunks:
        for piece in chunk.splitlines(keepends=True):
            begun += piece
            if piece.endswith(b"\n"):
                yield bytes(begun)
                begun.clear()
