"""The ICPC notation for a dialogue: `<` is sent to the solution, and `>` is expected back."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.files.text import read_clean


class Line(NamedTuple):
    number: int
    is_reply: bool
    text: bytes  # with its line end


def read_dialogue(path: Path) -> Iterator[Line]:
    expects_reply = False
    for number, row in enumerate(BytesIO(b"".join(read_clean(path))), 1):
        if row.startswith(b"<"):
            yield Line(number, is_reply=False, text=row[1:])
        elif row.startswith(b">"):
            expects_reply = True
            yield Line(number, is_reply=True, text=row[1:])
        elif row.strip():
            raise JudgeError(f"{path}: line {number} must start with < (sent) or > (expected)")
    if not expects_reply:
        raise JudgeError(f"{path} expects no reply; add a line that starts with >")
