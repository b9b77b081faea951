"""Checking the test data itself."""

from typing import NamedTuple

from judge.disk.interaction import case_files
from judge.disk.text import digest
from judge.engine.helpers import BrokenHelperError, HelperError
from judge.engine.launch import Launcher
from judge.engine.oracle import Oracle, load_oracle
from judge.engine.pool import Pool
from judge.model import Case, Excerpt, JudgeError, Problem, Status, Verdict, explain


class Remark(NamedTuple):
    status: Status  # OK for a note on what could not be checked
    message: str
    evidence: tuple[Excerpt, ...] = ()


def audit(pool: Pool, problem: Problem) -> list[Remark]:
    try:
        if problem.fault:
            raise JudgeError(problem.fault)
        oracle = load_oracle(pool, problem) if problem.reference else None
        examined = pool.map(
            lambda launcher, case: _examine(launcher, problem, oracle, case),
            problem.cases,
            problem.name,
        )
    except (JudgeError, OSError) as error:
        return [Remark(Status.CANNOT_JUDGE, explain(error))]

    remarks = []
    if not any(case.is_sample for case in problem.cases):
        advice = "add the statement's own case with `judge add --sample`"
        remarks.append(Remark(Status.FAULT_FOUND, f"{problem.testdata} has no sample; {advice}"))
    first_with: dict[bytes, Case] = {}
    for case, (content, remark) in zip(problem.cases, examined, strict=True):
        remarks += [remark] if remark else []
        if content and (twin := first_with.setdefault(content, case)) is not case:
            message = f"{case.input} repeats {twin.input}; remove one of the two cases"
            remarks.append(Remark(Status.FAULT_FOUND, message))
    if oracle is None:
        unchecked = "so no input or answer was checked against one"
        remarks.append(Remark(Status.OK, f"{problem.testdata} has no reference, {unchecked}"))
    return remarks


def _examine(
    launcher: Launcher, problem: Problem, oracle: Oracle | None, case: Case
) -> tuple[bytes | None, Remark | None]:
    """The digest of a case's input, and what is wrong with the case.

    A dialogue's digest is of its whole file: it tests more than a plain case with its input.
    """
    content = None
    try:
        given, answer, _ = case_files(case, launcher.scratch)
        content = digest(case.input, exact=problem.settings.compare == "exact")
        if oracle is None:
            digest(answer)  # it must at least be readable
            return content, None
        ruling = oracle.check(launcher, given, answer)
    except HelperError as error:
        if error.out_of_reach:
            return content, Remark(Status.OK, f"{case.input} was not checked: {error}")
        return content, Remark(Status.FAULT_FOUND, f"{case.input} is not valid: {error}")
    except BrokenHelperError:
        raise
    except JudgeError as error:
        return content, Remark(Status.FAULT_FOUND, str(error))
    except OSError as error:
        return content, Remark(Status.CANNOT_JUDGE, explain(error))
    if ruling.verdict is Verdict.AC:
        return content, None
    what = "disagrees with the reference" if ruling.verdict is Verdict.WA else "was not checked"
    message = f"{case.answer or case.input} {what}: {ruling.message}"
    return content, Remark(ruling.verdict.status, message, ruling.evidence)
