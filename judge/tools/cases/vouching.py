"""Having the oracle vouch for a new case, or refuse it with the reason."""

from collections.abc import Iterator
from contextlib import contextmanager

from judge.core.errors import JudgeError
from judge.core.grade import excerpt
from judge.core.model import Case, Evidence, Verdict
from judge.core.report.plain import evidence_lines, indented
from judge.core.run.worker import Worker
from judge.tools.cases.oracle import HelperError, HelperFailure, Oracle


class RefusedError(JudgeError):
    """A new case may not be stored."""

    def __init__(self, message: str, evidence: Evidence | None = None) -> None:
        super().__init__(message)
        self.evidence = evidence or Evidence()


@contextmanager
def refusing(prefix: str) -> Iterator[None]:
    """Begin the message of a refusal with words that say which case it is about."""
    try:
        yield
    except RefusedError as error:
        raise RefusedError(f"{prefix}{error}", error.evidence) from None


def validate(worker: Worker, oracle: Oracle, case: Case) -> None:
    try:
        oracle.validate(worker, case)
    except HelperError as error:
        if error.failure is HelperFailure.REJECTED_INPUT:
            raise RefusedError(f"the input was rejected: {error}") from None
        raise RefusedError(f"the validator gave no verdict: {error}") from None


def solve(worker: Worker, oracle: Oracle, case: Case) -> Case:
    with _refusing_if_reference_fails():
        return oracle.solve(worker, case)


def confirm_answer(worker: Worker, oracle: Oracle, case: Case, whose: str = "given") -> None:
    with _refusing_if_reference_fails():
        ruling = oracle.check_answer(worker, case)
    evidence = ruling.evidence._replace(input=excerpt.case_input(case.input))
    if ruling.verdict is Verdict.WA:
        raise RefusedError(
            f"the reference contradicts the answer {whose}: {ruling.message}", evidence
        )
    if ruling.verdict is not Verdict.AC:
        raise RefusedError(ruling.message, evidence)


@contextmanager
def _refusing_if_reference_fails() -> Iterator[None]:
    """An exceeded limit says nothing of the case, and so is left to the caller."""
    try:
        yield
    except HelperError as error:
        if error.failure is HelperFailure.REJECTED_INPUT:
            raise RefusedError(f"the input was rejected: {error}") from None
        if error.failure is HelperFailure.CRASHED:
            raise RefusedError(f"the reference failed on the input: {error}") from None
        raise


def refusal_message(reason: str, evidence: Evidence) -> str:
    return "\n".join([f"nothing was stored: {reason}", *indented(evidence_lines(evidence))])
