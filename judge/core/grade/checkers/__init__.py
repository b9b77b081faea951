"""A checker rules on one output: the built-in comparison, or a program in some convention."""

import json
from itertools import zip_longest
from pathlib import Path

from judge.core.files.text import MAX_CASE_BYTES, read_chunks
from judge.core.grade import excerpt
from judge.core.grade.checkers import icpc, testlib
from judge.core.grade.checkers.convention import Convention
from judge.core.grade.jury import Jury
from judge.core.model import ACCEPTED, Case, Ruling, Settings, Verdict
from judge.core.run.worker import Worker

CONVENTIONS: dict[str, Convention] = {"testlib": testlib, "icpc": icpc}

_FULL_ACCOUNT_LINES = 4  # a checker that says this much has shown the output itself


def convention_of(jury: Jury) -> Convention:
    return CONVENTIONS[jury.settings.convention]


def check(worker: Worker, jury: Jury, case: Case, output: Path) -> Ruling:
    """Rule on an output for a prepared case."""
    trusts_answer = jury.checker is None or jury.settings.check_only_differences
    if trusts_answer and case.answer and _is_identical(output, case.answer):
        return ACCEPTED  # the usual way out, which reads the answer only once
    if jury.checker is None:
        assert case.answer
        return compare(output, jury.cleaned(worker, case.answer), jury.settings)
    ruling = convention_of(jury).check(worker, jury, case, output)
    if ruling.verdict is Verdict.AC or len(ruling.evidence.checker.lines) >= _FULL_ACCOUNT_LINES:
        return ruling
    return ruling.with_evidence(got=excerpt.opening(output))


def compare(output: Path, answer: Path, settings: Settings, may_stop_short: bool = False) -> Ruling:
    """Rule on an output as the settings say: by lines, by tokens or exactly."""
    from judge.core.grade.comparison.difference import rule_on_files  # most runs never need it

    return rule_on_files(output, answer, settings, may_stop_short)


def _is_identical(output: Path, answer: Path) -> bool:
    """Tell whether the output is the stored answer, and cleaning that could change no verdict."""
    for ours, theirs in zip_longest(read_chunks(output), read_chunks(answer, MAX_CASE_BYTES)):
        if ours != theirs or b"\r" in theirs or json.detect_encoding(theirs) != "utf-8":
            return False
    return True
