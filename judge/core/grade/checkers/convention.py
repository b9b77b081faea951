"""A convention is a way of calling checkers, interactors and validators. This is what all share."""

import math
from pathlib import Path
from typing import NamedTuple, Protocol

from judge.core.grade import excerpt
from judge.core.grade.helpers import Ending, HelperRun
from judge.core.grade.jury import Jury
from judge.core.model import ACCEPTED, Case, Evidence, Program, Ruling, Run, Verdict
from judge.core.run.worker import Worker

MOST_MESSAGE_BYTES = 8192


class Feedback(NamedTuple):
    """What a checker or an interactor has said, once its convention is undone."""

    message: bytes
    share: float | None  # None if its exit status means nothing in the convention
    score: float | None = None  # with scored_answers, in place of a share
    is_unread: bool = False


class Interaction(NamedTuple):
    solution: Run
    interactor: Run
    ruling: Ruling  # the interactor's
    log: Path | None = None  # what it left for a checker to judge


class Convention(Protocol):
    VALID_STATUS: int  # with which a validator accepts

    def check(self, worker: Worker, jury: Jury, case: Case, output: Path) -> Ruling: ...

    def interact(self, worker: Worker, jury: Jury, program: Program, case: Case) -> Interaction: ...


def rule_on_feedback(ended: HelperRun, role: str, feedback: Feedback, rejection: str) -> Ruling:
    """Turn the feedback of a "checker" or an "interactor" into a ruling, unless it is broken.

    `rejection` is the call with which a helper in Python rejects.
    """
    run, share = ended.run, feedback.share
    said = (excerpt.last_words if run.raised else excerpt.checker_message)(feedback.message)
    evidence = Evidence(checker=said) if role == "checker" else Evidence(reason=said)

    def broken(what: str) -> Ruling:
        return Ruling(Verdict.JE, f"{ended.helper.source} {what}", evidence)

    if run.raised == "EOFError" and role == "interactor":  # how Python's input() meets the end
        return Ruling(Verdict.WA, "the solution ended before the interactor was done")
    match ended.ending:
        case Ending.REJECTED if run.raised:
            return broken(f"{ended.how}, which is its own fault; to reject, call {rejection}")
        case Ending.CRASHED | Ending.OVER_LIMIT:
            return broken(ended.how)
    if share is None:
        return broken(f"{ended.how}, which its convention does not allow")
    if feedback.score is not None:
        is_number = math.isfinite(feedback.score)
        return ACCEPTED._replace(score=feedback.score) if is_number else broken("gave a bad score")
    if not 0 <= share <= 1:
        return broken(f"gave a share of {share:g}; give 0 to 1, or set full_score")
    if share == 1:
        return ACCEPTED
    if feedback.is_unread:
        return Ruling(Verdict.WA, f"the {role} could not read the output", evidence, is_unread=True)
    what = f"gave {share * 100:.4g}% of the marks" if share else "rejected the output"
    return Ruling(Verdict.WA, f"the {role} {what}", evidence, share)


def scored_feedback(jury: Jury, case: Case, message: bytes, score: float) -> Feedback:
    """Take a score as it is with scored_answers, and otherwise as a share of the full one."""
    if jury.settings.scored_answers:
        return Feedback(message, share=1, score=score)
    full_score = jury.full_score(case)
    share = score / (full_score or 1)
    is_full = full_score and abs(share - 1) < 1e-9  # a printed score may have been rounded
    return Feedback(message, 1 if is_full else share)


def read_number(text: bytes) -> float:
    """What is no number gives NaN, and so JE."""
    try:
        return float(text)
    except ValueError:
        return math.nan
