"""A protocol is a way to run one program on one case. Each is a module with a `run_case`."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from judge.core.grade.jury import Jury
from judge.core.grade.protocols import batch, dialogue, interactive
from judge.core.model import Case, Program, Ruling, Run
from judge.core.run.worker import Worker

# Runs the program on a prepared case, and rules on the run.
RunCase = Callable[[Worker, Jury, Program, Case], tuple[Run, Ruling]]


def choose_protocol(jury: Jury, case: Case) -> RunCase:
    if case.dialogue:
        return dialogue.run_case
    if jury.interactor:
        return interactive.run_case
    return batch.run_case


def run_tiny_cases(
    worker: Worker, jury: Jury, program: Program, cases: Sequence[Case]
) -> list[Run]:
    """Run the first cases at one go, for as long as inputs are tiny and runs are small.

    The runs are in the order of the cases, and are for `batch.rule_on_stream_run`.
    """

    def can_join(case: Case) -> bool:
        return choose_protocol(jury, case) is batch.run_case and batch.is_tiny_and_plain(jury, case)

    return worker.run_while_small(program, [case.input for case in takewhile(can_join, cases)])
