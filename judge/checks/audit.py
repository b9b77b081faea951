"""Checking the test data itself."""

from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.formats.text import digest
from judge.grade.jury import Jury
from judge.grade.oracle import BrokenHelperError, HelperError, Oracle, load_oracle
from judge.model import Case, JudgeError, Level, Problem, Remark, Verdict, explain


def audit(pool: Pool, problem: Problem) -> list[Remark]:
    try:
        if problem.error:
            raise JudgeError(problem.error)
        oracle = load_oracle(pool.worker, problem) if problem.helpers.reference else None
        examined = pool.map(
            lambda worker, case: _examine(worker, problem, oracle, case),
            problem.cases,
            problem.name,
        )
    except (JudgeError, OSError) as error:
        return [Remark(Level.ERROR, explain(error))]

    remarks = []
    if not any(case.is_sample for case in problem.cases):
        advice = "add the statement's own case with `judge add --sample`"
        remarks.append(Remark(Level.FAILED, f"{problem.testdata} has no sample; {advice}"))
    first_with: dict[bytes, Case] = {}
    for case, (content, remark) in zip(problem.cases, examined, strict=True):
        remarks += [remark] if remark else []
        if content and (twin := first_with.setdefault(content, case)) is not case:
            message = f"{case.input} repeats {twin.input}; remove one of the two cases"
            remarks.append(Remark(Level.FAILED, message))
    if oracle is None:
        unchecked = "so no input or answer was checked against one"
        remarks.append(Remark(Level.SKIPPED, f"{problem.testdata} has no reference, {unchecked}"))
    return remarks


def _examine(
    worker: Worker, problem: Problem, oracle: Oracle | None, case: Case
) -> tuple[bytes | None, Remark | None]:
    """The digest of a case's input, and what is wrong with the case.

    A dialogue's digest is of its whole file: it tests more than a plain case with its input.
    """
    content = None
    try:
        opened = Jury(problem.settings, None).open(worker, case)
        content = digest(case.input, exact=problem.settings.compare == "exact")
        if oracle is None:
            digest(case.answer or case.input)  # it must at least be readable
            return content, None
        verdict, message, evidence = oracle.check(worker, opened)
    except HelperError as error:
        if error.out_of_reach:
            return content, Remark(Level.SKIPPED, f"{case.input} was not checked: {error}")
        return content, Remark(Level.FAILED, f"{case.input} is not valid: {error}")
    except BrokenHelperError:
        raise
    except JudgeError as error:
        return content, Remark(Level.FAILED, str(error))
    except OSError as error:
        return content, Remark(Level.ERROR, explain(error))
    if verdict is Verdict.AC:
        return content, None
    what = "disagrees with the reference" if verdict is Verdict.WA else "was not checked"
    return content, Remark(
        Level.of(verdict), f"{case.answer or case.input} {what}: {message}", "", evidence
    )
