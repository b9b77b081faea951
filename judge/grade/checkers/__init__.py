"""A checker rules on one output. Each is a module with a `check` like the one here."""

from pathlib import Path

from judge.execute.worker import Worker
from judge.grade.checkers import comparison, testlib
from judge.grade.jury import Jury
from judge.model import Case, Ruling


def check(worker: Worker, jury: Jury, case: Case, output: Path) -> Ruling:
    chosen = testlib.check if jury.checker else comparison.check
    return chosen(worker, jury, case, output)
