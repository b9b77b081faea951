"""The ICPC notation for a dialogue: `<` is sent to the solution, and `>` is expected back."""

from pathlib import Path
from typing import NamedTuple

from judge.disk.text import MAX_CASE_BYTES, Text, clean, write_scratch
from judge.model import Case, JudgeError


class Line(NamedTuple):
    number: int
    is_reply: bool
    text: bytes  # with its line end


def read_dialogue(path: Path) -> list[Line]:
    with Text(path, MAX_CASE_BYTES) as file:
        rows = b"".join(clean(file.chunks(), path)).splitlines(keepends=True)
    lines = []
    for number, row in enumerate(rows, 1):
        if row.startswith((b"<", b">")):
            lines.append(Line(number, row.startswith(b">"), row[1:]))
        elif row.strip():
            raise JudgeError(f"{path}: line {number} must start with < (sent) or > (expected)")
    if not any(line.is_reply for line in lines):
        raise JudgeError(f"{path} expects no reply; add a line that starts with >")
    return lines


def flatten(dialogue: list[Line], scratch: Path) -> tuple[Path, Path]:
    """Write all that is sent, and all that is expected, as an input and an answer."""
    sent = (line.text for line in dialogue if not line.is_reply)
    replies = (line.text for line in dialogue if line.is_reply)
    return write_scratch(scratch / "sent", sent), write_scratch(scratch / "replies", replies)


def case_files(case: Case, scratch: Path) -> tuple[Path, Path, list[Line]]:
    """A case's input, its answer, and its dialogue if it is one."""
    if case.fault:
        raise JudgeError(case.fault)
    if case.answer:
        return case.input, case.answer, []
    dialogue = read_dialogue(case.input)
    return *flatten(dialogue, scratch), dialogue
