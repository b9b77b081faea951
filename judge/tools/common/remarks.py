"""What a tool has to say: the remarks of `audit` and `preflight`, and any command's notes."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from judge.core.model import Evidence, Status, Verdict
from judge.core.report.plain import evidence_lines, first_few, indented, message_lines

_NOTES_SHOWN = 10


class Level(StrEnum):
    PASSED = "passed"
    WARNING = "warning"
    SKIPPED = "skipped"
    FAILED = "failed"
    ERROR = "error"  # the check itself could not be made

    @staticmethod
    def of_failure(verdict: Verdict) -> "Level":
        return Level.ERROR if verdict is Verdict.JE else Level.FAILED

    @property
    def status(self) -> Status:
        if self is Level.ERROR:
            return Status.CANNOT_JUDGE
        if self is Level.FAILED:
            return Status.FAULT_FOUND
        return Status.OK


class Remark(NamedTuple):
    level: Level
    summary: str
    details: str = ""
    evidence: Evidence = Evidence()

    @property
    def is_fault(self) -> bool:
        return self.level.status is not Status.OK


def detail_lines(remark: Remark) -> list[str]:
    return message_lines(remark.details) + indented(evidence_lines(remark.evidence))


def note_lines(notes: Sequence[str]) -> list[str]:
    shown = first_few([f"Note: {note}" for note in notes], _NOTES_SHOWN, "note")
    return [line for note in shown for line in message_lines(note)]
