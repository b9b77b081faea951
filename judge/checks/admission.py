"""What a new case must pass before it is stored."""

from collections.abc import Sequence
from pathlib import Path

from judge.errors import JudgeError
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.files.text import Text, clean, require_utf8
from judge.grade.oracle import HelperError, HelperFailure, Oracle, build_oracle, preserve_case
from judge.model import Case, Evidence, Problem, Verdict
from judge.problem.new_cases import Candidate, store_cases


class RefusedError(JudgeError):
    """A new case may not be stored."""

    def __init__(self, message: str, evidence: Evidence | None = None) -> None:
        super().__init__(message)
        self.evidence = evidence or Evidence()


def add_cases(
    pool: Pool, problem: Problem, candidates: Sequence[Candidate], trusted_solution: Path | None
) -> tuple[list[Case], list[str]]:
    """Check the candidates, and store all of them or none.

    It returns the stored cases, and notes on what could not be checked.
    """
    oracle = build_oracle(pool.worker, problem, trusted_solution)

    def admit_candidate(worker: Worker, candidate: Candidate) -> tuple[Case, str]:
        case = _clean_copy(worker, candidate, exact=problem.settings.compare == "exact")
        try:
            case, note = _admit(worker, oracle, case)
        except RefusedError as error:
            raise RefusedError(f"{candidate.message_prefix}{error}", error.evidence) from None
        return preserve_case(worker, case), note

    admitted = pool.map(admit_candidate, candidates, "checking")
    originals, notes = {}, []
    for candidate, (case, note) in zip(candidates, admitted, strict=True):
        originals[candidate.target] = case
        if note:
            notes.append(candidate.message_prefix + note)
    return store_cases(originals), notes


def _clean_copy(worker: Worker, candidate: Candidate, exact: bool) -> Case:
    def copy_as_utf8(path: Path, label: str) -> Path:
        return worker.scratch_file(require_utf8(clean(Text(path).chunks(), label), label))

    given = copy_as_utf8(candidate.input, candidate.input_label)
    answer = None
    if candidate.answer:
        answer = copy_as_utf8(candidate.answer, candidate.answer_label)
        if exact:  # it had to be text, but its own line ends are part of it
            answer = worker.scratch_file(Text(candidate.answer).chunks())
    return Case(candidate.target.name, given, answer)


def _admit(worker: Worker, oracle: Oracle, case: Case) -> tuple[Case, str]:
    """Return the case with its answer, and a note on what could not be checked.

    The answer is the reference's, or the one given if the reference has nothing against it.
    """
    try:
        oracle.validate(worker, case)
        if oracle.reference is None:
            return case, ""
        if case.answer is None:
            solved = oracle.solve(worker, case)
            return solved, "" if solved.has_answer_text else "the answer is empty"
        ruling = oracle.check_answer(worker, case)
    except HelperError as error:
        if reason := _reason_to_refuse(oracle, case, error):
            raise RefusedError(reason) from None
        return case, f"the answer was not checked, since {error}"

    if ruling.verdict is Verdict.AC:
        return case, ""
    message = ruling.message
    if ruling.verdict is Verdict.WA:
        message = f"the reference contradicts the answer given: {message}"
    raise RefusedError(message, ruling.evidence)


def _reason_to_refuse(oracle: Oracle, case: Case, error: HelperError) -> str:
    """Return "" only if the reference exceeded a limit, and the user has given the answer."""
    if error.failure is HelperFailure.REJECTED_INPUT:
        return f"the input was rejected: {error}"
    if error.helper in oracle.validators:
        return f"the validator gave no verdict: {error}"
    if error.failure is HelperFailure.CRASHED:
        return f"the reference failed on the input: {error}"
    if case.answer is None:
        return f"give --answer FILE or --answer-from PROGRAM, since {error}"
    return ""
