"""The solution talks to the problem's interactor. Whoever failed first is to blame."""

from judge.execute.worker import Worker
from judge.grade import excerpt
from judge.grade.checkers import CONVENTIONS, check
from judge.grade.faults import solution_fault
from judge.grade.jury import Jury
from judge.model import Case, Program, Ruling, Run, Verdict


def play(worker: Worker, jury: Jury, program: Program, case: Case) -> tuple[Run, Ruling]:
    convention = CONVENTIONS[jury.settings.convention]
    run, interactor, ruling, log = convention.interact(worker, jury, program, case)
    fault = solution_fault(run, program)
    if fault and interactor.stopped_for == "partner":  # it was cut short, and has no opinion
        ruling = fault
        if run.stopped_for == "wall":
            advice = "end each line with a newline, and flush it"
            ruling = Ruling(Verdict.TLE, f"it and the interactor were both waiting; {advice}")
    elif fault and interactor.raised and not run.outlived_partner:
        ruling = fault  # few Python interactors expect the silence of a solution that has crashed
    elif ruling.verdict is Verdict.JE or (ruling.share == 0 and run.outlived_partner):
        pass  # the interactor broke, or had already rejected the solution
    elif fault:
        ruling = fault._replace(share=ruling.share * jury.credits_faults(case))
    elif (
        ruling.verdict is Verdict.AC
        and log
        and (jury.checker or _has_both(case, log.stat().st_size))
    ):
        ruling = check(worker, jury, case, log)
    if ruling.verdict is not Verdict.AC:
        ruling = ruling.showing(dialogue=excerpt.conversation(interactor.output))
    return run._replace(output=interactor.output), ruling


def _has_both(case: Case, logged_bytes: int) -> bool:
    """With no checker, a log is compared with the answer where there are both."""
    return bool(logged_bytes and case.answer and case.answer.stat().st_size)
