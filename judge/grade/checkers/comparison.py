"""The built-in checker, which compares the output with the answer."""

from pathlib import Path

from judge.execute.worker import Worker
from judge.formats.text import Text
from judge.grade.compare import Rule, first_difference
from judge.grade.jury import Jury
from judge.model import ACCEPTED, Case, Ruling


def check(worker: Worker, jury: Jury, case: Case, output: Path) -> Ruling:
    assert case.answer
    got = Text(output, None)
    answer, rule = jury.read(worker, case.answer), Rule.of(jury.settings)
    offsets = first_difference(got, answer, rule)
    if offsets is None:
        return ACCEPTED
    from judge.grade.difference import describe

    ruling = describe(got, answer, offsets, rule)
    if rule.mode == "tokens" or first_difference(got, answer, rule._replace(mode="tokens")):
        return ruling
    return ruling._replace(message=f"{ruling.message}; only the layout differs")
