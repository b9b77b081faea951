"""What a new case must pass before it is stored."""

from judge.execute.worker import Worker
from judge.grade.oracle import HelperError, Oracle, Refusal
from judge.model import Case, Evidence, JudgeError, Verdict


class RefusedError(JudgeError):
    def __init__(self, message: str, evidence: Evidence = Evidence()) -> None:  # noqa: B008
        super().__init__(message)
        self.evidence = evidence


def admit(worker: Worker, oracle: Oracle, case: Case) -> tuple[Case, str]:
    """The case with its answer, and a note on what could not be checked.

    The answer is the reference's, or the one given if the reference has nothing against it.
    """
    try:
        oracle.validate(worker, case)
        if case.answer is None or oracle.reference is None:
            solved = oracle.solve(worker, case)
            is_empty = not case.answer and solved.answer and not solved.answer.stat().st_size
            return solved, "the answer is empty" if is_empty else ""
        ruling = oracle.check(worker, case)
    except HelperError as error:
        if error.refusal is Refusal.REJECTED:
            raise RefusedError(f"the input was rejected: {error}") from None
        if error.helper in oracle.validators:
            raise RefusedError(f"the validator gave no verdict: {error}") from None
        if error.refusal is Refusal.CRASHED:
            raise RefusedError(f"the reference failed on the input: {error}") from None
        if case.answer is None:
            raise RefusedError(
                f"give --answer FILE or --answer-from PROGRAM, since {error}"
            ) from None
        return case, f"the answer was not checked, since {error}"
    if ruling.verdict is Verdict.AC:
        return case, ""
    why = "the reference contradicts the answer given: " * (ruling.verdict is Verdict.WA)
    raise RefusedError(why + ruling.message, ruling.evidence)
