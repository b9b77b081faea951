"""The solution talks to the problem's interactor.

No ruling depends on which of the two ended first. If the solution fails, the interactor still gets
all that it printed, and a rejection counts unless the interactor had to wait for more.
"""

from judge.core.grade import checkers, excerpt
from judge.core.grade.checkers.convention import Interaction
from judge.core.grade.faults import solution_fault
from judge.core.grade.jury import Jury
from judge.core.model import Case, Program, Ruling, Run, Verdict
from judge.core.run.worker import Worker


def run_case(worker: Worker, jury: Jury, program: Program, case: Case) -> tuple[Run, Ruling]:
    interaction = checkers.convention_of(jury).interact(worker, jury, program, case)
    if fault := solution_fault(interaction.solution, program):
        ruling = _assign_blame(worker, jury, case, interaction, fault)
    else:
        ruling = _check_log(worker, jury, case, interaction)
    transcript = interaction.interactor.output
    if ruling.verdict is not Verdict.AC:
        ruling = ruling.with_evidence(dialogue=excerpt.conversation(transcript))
    return interaction.solution._replace(output=transcript), ruling


def _assign_blame(
    worker: Worker, jury: Jury, case: Case, interaction: Interaction, fault: Ruling
) -> Ruling:
    """Choose between the solution's fault and the interactor's ruling."""
    solution, interactor, ruling = interaction.solution, interaction.interactor, interaction.ruling
    if interactor.stopped_for == "partner":  # it was cut short, and has no opinion
        return _rule_on_deadlock(solution) if solution.stopped_for == "wall" else fault
    if interactor.raised and not solution.outlived_partner:
        return fault  # few Python interactors expect the silence of a solution that has crashed
    had_already_rejected = ruling.share == 0 and solution.outlived_partner
    if ruling.verdict is Verdict.JE or had_already_rejected:
        return ruling
    if not jury.credits_faults(case):
        return fault
    checked = _check_log(worker, jury, case, interaction)
    if checked.verdict is Verdict.JE:
        return checked
    return fault.with_credit(checked)


def _rule_on_deadlock(solution: Run) -> Ruling:
    if solution.left_input_unread:
        return Ruling(Verdict.TLE, "it does not read what the interactor prints, so both waited")
    advice = "end each line with a newline, and flush it"
    return Ruling(Verdict.TLE, f"it and the interactor were both waiting; {advice}")


def _check_log(worker: Worker, jury: Jury, case: Case, interaction: Interaction) -> Ruling:
    """Let the interactor's ruling stand, unless it accepts and leaves a log to be checked."""
    log = interaction.log
    if interaction.ruling.verdict is not Verdict.AC or log is None:
        return interaction.ruling
    if jury.checker or (log.stat().st_size > 0 and case.has_answer_text):
        return checkers.check(worker, jury, case, log)
    return interaction.ruling
