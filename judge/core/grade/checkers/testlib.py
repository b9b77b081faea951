"""testlib's convention: status 0 accepts, 1 and 2 reject, and 7 gives `points SHARE`."""

import re
from pathlib import Path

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
from judge.core.model import Case, Program, Ruling, Run
from judge.core.run.worker import Worker

_OK, _WRONG_ANSWER, _PRESENTATION_ERROR, _FAIL, _POINTS, _UNEXPECTED_EOF = 0, 1, 2, 3, 7, 8
_SHARES = {_OK: 1, _WRONG_ANSWER: 0, _PRESENTATION_ERROR: 0, _UNEXPECTED_EOF: 0}

# _pc(K) exits with K, so only its words tell it. They follow whatever the checker printed before.
_PARTLY_CORRECT = rb"(?m)\Apartially correct|^(?!ok ).*partially correct \(-?[0-9]+\)"
_POINTS_GIVEN = rb"(?m)^points\s+(\S+)\s?"

VALID_STATUS = _OK
_REJECTION = 'sys.exit("the reason")'


def check(worker: Worker, jury: Jury, case: Case, output: Path) -> Ruling:
    assert jury.checker
    given, answer = jury.input_and_answer(worker, case)
    files = given, str(output.absolute()), answer
    checker = jury.checker.handed(files + case.side_files)
    ended = run_helper(worker, checker, jury.checker_flags(case) + files)
    message = ended.run.stderr or read_start(ended.run.output, MOST_MESSAGE_BYTES)
    feedback = _read_feedback(jury, case, ended.run, message)
    return rule_on_feedback(ended, "checker", feedback, _REJECTION)


def interact(worker: Worker, jury: Jury, program: Program, case: Case) -> Interaction:
    assert jury.interactor
    given, answer = jury.input_and_answer(worker, case)
    log = worker.scratch_file()
    arguments = (*jury.checker_flags(case), given, str(log), answer)
    giving_up = range(_WRONG_ANSWER, _FAIL + 1)
    interactor = jury.interactor.handed([given, answer, *case.side_files], writes=[log])
    solution_run, run = worker.run_pair(program, interactor, arguments, giving_up)
    feedback = _read_feedback(jury, case, run, run.stderr)
    ruling = rule_on_feedback(read_ending(jury.interactor, run), "interactor", feedback, _REJECTION)
    return Interaction(solution_run, run, ruling, log)


def _read_feedback(jury: Jury, case: Case, run: Run, message: bytes) -> Feedback:
    if re.search(_PARTLY_CORRECT, message):  # which has no agreed worth
        return Feedback(message, share=0)
    if run.exit_status == _POINTS and (found := list(re.finditer(_POINTS_GIVEN, message))):
        points = found[-1]
        without_points = message[: points.start()] + message[points.end() :]
        return scored_feedback(jury, case, without_points, read_number(points[1]))
    is_unread = run.exit_status == _PRESENTATION_ERROR
    return Feedback(message, _SHARES.get(run.exit_status), is_unread=is_unread)
