"""The built-in checker, which compares the output with the answer."""

from pathlib import Path

from judge.execute.worker import Worker
from judge.formats.text import Text
from judge.grade import excerpt
from judge.grade.compare import first_difference, is_same
from judge.grade.jury import Jury
from judge.model import ACCEPTED, Case, Ruling


def check(worker: Worker, jury: Jury, case: Case, output: Path) -> Ruling:
    assert case.answer
    settings, got = jury.settings, Text(output, None)
    if is_same(got, Text(case.answer)):  # the usual case, which reads the answer only once
        return ACCEPTED
    answer = jury.read(worker, case.answer)
    offsets = first_difference(got, answer, settings.compare, settings.tolerance)
    if offsets is None:
        return ACCEPTED
    ruling = excerpt.difference(got, answer, offsets)
    if settings.compare == "tokens" or first_difference(got, answer, "tokens", settings.tolerance):
        return ruling
    return ruling._replace(message=f"{ruling.message}; only the layout differs")
