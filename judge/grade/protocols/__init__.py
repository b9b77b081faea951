"""A protocol runs one program on one case. Each is a module with a `play` like the one here."""

from importlib import import_module

from judge.execute.worker import Worker
from judge.grade.jury import Jury
from judge.grade.protocols import batch
from judge.model import Case, Program, Ruling, Run


def play(worker: Worker, jury: Jury, program: Program, case: Case) -> tuple[Run, Ruling]:
    other = "dialogue" if case.dialogue else "interactive" if jury.interactor else None
    chosen = import_module(f"{__name__}.{other}").play if other else batch.play
    return chosen(worker, jury, program, case)
