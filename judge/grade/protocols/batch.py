"""The usual protocol: the whole input goes in, and then the whole output is checked."""

from judge.execute.worker import Worker
from judge.grade.checkers import check
from judge.grade.faults import solution_fault
from judge.grade.jury import Jury
from judge.model import Case, Program, Ruling, Run


def play(worker: Worker, jury: Jury, program: Program, case: Case) -> tuple[Run, Ruling]:
    run = worker.run(program, stdin=case.input)
    return run, solution_fault(run, program) or check(worker, jury, case, run.output)
