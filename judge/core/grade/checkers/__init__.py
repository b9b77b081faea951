"""A checker rules on one output: the built-in comparison, or a program in some convention."""

from pathlib import Path

from judge.core.grade import excerpt
from judge.core.grade.checkers import icpc, testlib
from judge.core.grade.checkers.convention import Convention
from judge.core.grade.comparison.compare import Rule, is_identical, open_text
from judge.core.grade.comparison.difference import rule_on_texts
from judge.core.grade.jury import Jury
from judge.core.model import ACCEPTED, Case, Ruling, Verdict
from judge.core.run.worker import Worker

CONVENTIONS: dict[str, Convention] = {"testlib": testlib, "icpc": icpc}

_FULL_ACCOUNT_LINES = 4  # a checker that says this much has shown the output itself


def convention_of(jury: Jury) -> Convention:
    return CONVENTIONS[jury.settings.convention]


def check(worker: Worker, jury: Jury, case: Case, output: Path) -> Ruling:
    """Rule on an output for a prepared case."""
    trusts_answer = jury.checker is None or jury.settings.check_only_differences
    if trusts_answer and case.answer and is_identical(output, case.answer):
        return ACCEPTED  # the usual way out, which reads the answer only once
    if jury.checker is None:
        assert case.answer
        with open_text(output) as ours, open_text(jury.cleaned(worker, case.answer)) as theirs:
            return rule_on_texts(ours, theirs, Rule.of(jury.settings))
    ruling = convention_of(jury).check(worker, jury, case, output)
    if ruling.verdict is Verdict.AC or len(ruling.evidence.checker.lines) >= _FULL_ACCOUNT_LINES:
        return ruling
    return ruling.with_evidence(got=excerpt.opening(output))
