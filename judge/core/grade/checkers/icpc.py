"""The ICPC's convention: status 42 accepts, 43 rejects, and all else is in a feedback folder."""

from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.text import read_start
from judge.core.grade.checkers.convention import (
    MOST_MESSAGE_BYTES,
    Feedback,
    Interaction,
    read_number,
    rule_on_feedback,
    scored_feedback,
)
from judge.core.grade.helpers import read_ending, run_helper
from judge.core.grade.jury import Jury
from judge.core.model import Case, Command, Program, Ruling, Run
from judge.core.run.worker import Worker

VALID_STATUS = 42
_WRONG_STATUS = 43
_REJECTION = "sys.exit(43)"


def check(worker: Worker, jury: Jury, case: Case, output: Path) -> Ruling:
    assert jury.checker
    folder = worker.scratch_folder()
    checker, arguments = _call(worker, jury, jury.checker, case, folder)
    ended = run_helper(worker, checker, arguments, output, accepting_status=VALID_STATUS)
    feedback = _read_feedback(jury, case, ended.run, folder)
    return rule_on_feedback(ended, "checker", feedback, _REJECTION)


def interact(worker: Worker, jury: Jury, program: Program, case: Case) -> Interaction:
    assert jury.interactor
    folder = worker.scratch_folder()
    interactor, arguments = _call(worker, jury, jury.interactor, case, folder)
    rejecting = range(_WRONG_STATUS, _WRONG_STATUS + 1)
    solution_run, run = worker.run_pair(program, interactor, arguments, rejecting)
    feedback = _read_feedback(jury, case, run, folder)
    ended = read_ending(jury.interactor, run, VALID_STATUS)
    ruling = rule_on_feedback(ended, "interactor", feedback, _REJECTION)
    return Interaction(solution_run, run, ruling)


def _call(
    worker: Worker, jury: Jury, helper: Program, case: Case, feedback_folder: Path
) -> tuple[Program, Command]:
    """Hand a helper its files, and give its arguments."""
    files = jury.input_and_answer(worker, case)
    arguments = (*files, f"{feedback_folder}/", *jury.checker_flags(case))
    return helper.handed(files + case.side_files, writes=[feedback_folder]), arguments


def feedback_files(folder: Path) -> dict[str, bytes]:
    """Read the start of each. A link is left alone, as it could lead where the helper may not."""
    files = [path for path in folder.iterdir() if path.is_file() and not path.is_symlink()]
    return {path.name: read_start(path, MOST_MESSAGE_BYTES) for path in files}


def _read_feedback(jury: Jury, case: Case, run: Run, folder: Path) -> Feedback:
    files = feedback_files(folder)
    if "nextpass.in" in files:
        raise JudgeError("the checker asks for another pass, which this judge does not run")
    message = files.get("judgemessage.txt", b"") + files.get("teammessage.txt", b"")
    if run.raised or not message:
        message = run.stderr

    if run.exit_status == _WRONG_STATUS:
        return Feedback(message, share=0)
    if run.exit_status != VALID_STATUS:
        return Feedback(message, share=None)
    full_score = jury.full_score(case)
    if "score_multiplier.txt" in files:
        score = read_number(files["score_multiplier.txt"]) * (full_score or 1)
        return scored_feedback(jury, case, message, score)
    if "score.txt" in files and (full_score or jury.groups_of(case)):
        return scored_feedback(jury, case, message, read_number(files["score.txt"]))
    return Feedback(message, share=1)
