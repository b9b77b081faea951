"""A protocol runs one program on one case. Each is a module with a `play` like the one here."""

from judge.execute.worker import Worker
from judge.grade.jury import Jury
from judge.grade.protocols import batch, dialogue
from judge.model import Case, Program, Ruling, Run


def play(worker: Worker, jury: Jury, program: Program, case: Case) -> tuple[Run, Ruling]:
    chosen = dialogue.play if case.dialogue else batch.play
    return chosen(worker, jury, program, case)
