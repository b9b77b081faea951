"""A checker rules on one output: the built-in comparison, or a program in some convention."""

from pathlib import Path

from judge.execute.worker import Worker
from judge.formats.text import Text
from judge.grade import excerpt
from judge.grade.checkers import comparison, icpc, testlib
from judge.grade.checkers.convention import Convention
from judge.grade.compare import is_same
from judge.grade.jury import Jury
from judge.model import ACCEPTED, Case, Ruling, Verdict

CONVENTIONS: dict[str, Convention] = {"testlib": testlib, "icpc": icpc}

_FULL_ACCOUNT_LINES = 4  # a checker that says this much has shown the output itself


def check(worker: Worker, jury: Jury, case: Case, output: Path) -> Ruling:
    trusts_answer = jury.checker is None or jury.settings.check_only_differences
    if trusts_answer and case.answer and is_same(Text(output, None), Text(case.answer)):
        return ACCEPTED  # the usual case, which reads the answer only once
    if jury.checker is None:
        return comparison.check(worker, jury, case, output)
    ruling = CONVENTIONS[jury.settings.convention].check(worker, jury, case, output)
    if ruling.verdict is Verdict.AC or len(ruling.evidence.checker.lines) >= _FULL_ACCOUNT_LINES:
        return ruling
    return ruling.showing(got=excerpt.opening(output))
