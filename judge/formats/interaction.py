"""The ICPC notation for a dialogue: `<` is sent to the solution, and `>` is expected back."""

from pathlib import Path
from typing import NamedTuple

from judge.formats.text import Text, clean
from judge.model import JudgeError


class Line(NamedTuple):
    number: int
    is_reply: bool
    text: bytes  # with its line end


def read_dialogue(path: Path) -> list[Line]:
    rows = b"".join(clean(Text(path).chunks(), path)).splitlines(keepends=True)
    lines = []
    for number, row in enumerate(rows, 1):
        if row.startswith((b"<", b">")):
            lines.append(Line(number, row.startswith(b">"), row[1:]))
        elif row.strip():
            raise JudgeError(f"{path}: line {number} must start with < (sent) or > (expected)")
    if not any(line.is_reply for line in lines):
        raise JudgeError(f"{path} expects no reply; add a line that starts with >")
    return lines
