"""A protocol runs one program on one case. Each is a module with a `play` like the one here."""

from judge.execute.worker import Worker
from judge.grade.jury import Jury
from judge.grade.protocols import batch, dialogue, interactive
from judge.model import Case, Program, Ruling, Run


def play(worker: Worker, jury: Jury, program: Program, case: Case) -> tuple[Run, Ruling]:
    if case.dialogue:
        return dialogue.play(worker, jury, program, case)
    if jury.interactor:
        return interactive.play(worker, jury, program, case)
    return batch.play(worker, jury, program, case)
