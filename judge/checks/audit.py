"""Checking the test data itself."""

from judge.checks.labels import check_labels
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.formats.text import digest
from judge.grade.judging import require_cases
from judge.grade.jury import summon
from judge.grade.oracle import BrokenHelperError, HelperError, Oracle, Refusal, load_oracle
from judge.model import Case, JudgeError, Level, Problem, Remark, Verdict, explain


def audit(pool: Pool, problem: Problem) -> list[Remark]:
    try:
        if problem.error or problem.cases:
            require_cases(problem)
        if problem.settings.interactive:
            summon(pool.worker, problem)
        oracle = load_oracle(pool.worker, problem)
        examined = pool.map(
            lambda worker, case: _examine(worker, oracle, case), problem.cases, problem.name
        )
        labelled = list(check_labels(pool, problem)) if problem.cases else []
    except (JudgeError, OSError) as error:
        return [Remark(Level.ERROR, explain(error))]

    remarks = []
    if not any(case.is_sample for case in problem.cases) and not problem.settings.interactive:
        advice = "add the statement's own case with `judge add --sample`"
        remarks.append(Remark(Level.FAILED, f"{problem.testdata} has no sample; {advice}"))
    first_with: dict[bytes, Case] = {}
    for case, (content, remark) in zip(problem.cases, examined, strict=True):
        remarks += [remark] if remark else []
        if content and (twin := first_with.setdefault(content, case)) is not case:
            message = f"{case.input} repeats {twin.input}; remove one of the two cases"
            remarks.append(Remark(Level.FAILED, message))
    if unchecked := _unchecked(oracle):
        remarks.append(Remark(Level.SKIPPED, f"{problem.testdata} has {unchecked}"))
    return remarks + labelled + [Remark(Level.WARNING, note) for note in problem.notes]


def _unchecked(oracle: Oracle) -> str:
    if oracle.jury.settings.interactive:
        return "" if oracle.validators else "no validator, so no input was checked"
    if oracle.reference:
        return ""
    what = "answer" if oracle.validators else "input or answer"
    return f"no reference, so no {what} was checked against one"


def _examine(worker: Worker, oracle: Oracle, case: Case) -> tuple[bytes | None, Remark | None]:
    """The digest of a case's input, and what is wrong with the case.

    A dialogue's digest is of its whole file: it tests more than a plain case with its input.
    """
    content, settings = None, oracle.jury.settings
    try:
        opened = oracle.jury.open(worker, case)
        content = digest(case.input, exact=settings.compare == "exact")
        # An interactor, or a checker in the ICPC's convention, may keep its data in the answer.
        if (settings.interactive or settings.convention == "icpc") and case.answer:
            content += digest(case.answer)
        content += repr((oracle.jury.checker_flags(case), oracle.jury.full_score(case))).encode()
        if not (settings.interactive and case.dialogue):  # whose lines are no interactor's input
            oracle.validate(worker, opened)
        if oracle.reference is None:
            digest(case.answer or case.input)  # it must at least be readable
            return content, None
        verdict, message, evidence, _ = oracle.check(worker, opened)
    except HelperError as error:
        level, summary = {
            Refusal.OUT_OF_REACH: (Level.SKIPPED, f"{case.input} was not checked"),
            Refusal.CRASHED: (Level.FAILED, f"the reference failed on {case.input}"),
            Refusal.REJECTED: (Level.FAILED, f"{case.input} is not valid"),
        }[error.refusal]
        return content, Remark(level, f"{summary}: {error}")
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
