"""Running a helper, and telling how it ended."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.grade.faults import fault_of
from judge.core.model import Command, Program, Run, Verdict
from judge.core.run.confinement import HOW_TO_LIFT, misses_a_module, tells_of_refusal
from judge.core.run.worker import NO_INPUT, Worker


class Ending(Enum):
    ACCEPTED = auto()
    REJECTED = auto()  # by any other exit status, or by Python's assert
    CRASHED = auto()  # C++'s assert too, whose signal is that of an uncaught exception
    OVER_LIMIT = auto()


class HelperRun(NamedTuple):
    helper: Program
    run: Run
    ending: Ending
    how: str  # such as "exited with status 3"


def run_helper(
    worker: Worker,
    helper: Program,
    arguments: Command = (),
    stdin: Path = NO_INPUT,
    folder: Path | None = None,
    accepting_status: int = 0,
) -> HelperRun:
    return read_ending(helper, worker.run(helper, arguments, stdin, folder), accepting_status)


def read_ending(helper: Program, run: Run, accepting_status: int = 0) -> HelperRun:
    """Tell how a helper's run ended. It raises if the machine is to blame."""
    ending, how = _ending_of(helper, run, accepting_status)
    if tells_of_refusal(run) or misses_a_module(run):
        how += f" (it is confined; {HOW_TO_LIFT})"
    return HelperRun(helper, run, ending, how)


def _ending_of(helper: Program, run: Run, accepting_status: int) -> tuple[Ending, str]:
    fault = fault_of(run, helper)
    if fault and fault.verdict is Verdict.JE:
        raise JudgeError(f"{helper.source} {fault.message}")
    if fault and fault.verdict is not Verdict.RE:
        return Ending.OVER_LIMIT, fault.message
    if run.raised == "AssertionError":
        return Ending.REJECTED, "failed an assert"
    if run.raised:
        return Ending.CRASHED, "raised an exception"
    if run.signal:
        return Ending.CRASHED, fault.message if fault else "was stopped"
    ending = Ending.ACCEPTED if run.exit_status == accepting_status else Ending.REJECTED
    return ending, f"exited with status {run.exit_status}"
