"""What a way of calling checkers, interactors and validators must give, and what all ways share."""

from pathlib import Path
from typing import NamedTuple, Protocol

from judge.execute.worker import Worker
from judge.grade import excerpt
from judge.grade.faults import fault_of
from judge.grade.jury import Jury
from judge.model import ACCEPTED, Case, Evidence, Program, Ruling, Run, Verdict


class Interaction(NamedTuple):
    solution: Run
    interactor: Run
    ruling: Ruling  # the interactor's
    log: Path | None = None  # what it left for a checker to judge


class Convention(Protocol):
    VALID: int  # the exit status with which a validator accepts

    def check(self, worker: Worker, jury: Jury, case: Case, output: Path) -> Ruling: ...

    def interact(self, worker: Worker, jury: Jury, program: Program, case: Case) -> Interaction: ...


def ruling_of(helper: Program, role: str, run: Run, said: bytes, share: float | None) -> Ruling:
    """`share` is what the helper's exit status stands for, or None if it stands for nothing."""
    words = excerpt.last_words(said) if run.raised else excerpt.message(said)
    evidence = Evidence(checker=words) if role == "checker" else Evidence(reason=words)
    if run.raised == "EOFError" and role == "interactor":  # how Python's input() meets the end
        return Ruling(Verdict.WA, "the solution ended before the interactor was done")
    if run.raised:
        return Ruling(Verdict.JE, f"{helper.source} raised an exception", evidence)
    fault = fault_of(run, helper)
    if share is None or run.signal or (fault and fault.verdict is not Verdict.RE):
        what = (
            fault.message if fault else "exited with status 0, which its convention does not allow"
        )
        return Ruling(Verdict.JE, f"{helper.source} {what}", evidence)
    if not 0 <= share <= 1:
        return Ruling(
            Verdict.JE,
            f"{helper.source} gave a share of {share:g}; give 0 to 1, or set full_score",
            evidence,
        )
    if share == 1:
        return ACCEPTED
    what = f"gave {share * 100:.4g}% of the marks" if share else "rejected the output"
    return Ruling(Verdict.WA, f"the {role} {what}", evidence, share)


def share_of(score: bytes, full_score: float | None) -> float:
    try:
        share = float(score) / (full_score or 1)
    except ValueError:
        return float("nan")
    return 1 if full_score and abs(share - 1) < 1e-9 else share
