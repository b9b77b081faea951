"""Checking the test data itself."""

from functools import partial

from judge.core.errors import JudgeError, explain
from judge.core.grade.judging import require_cases
from judge.core.grade.jury import build_jury
from judge.core.model import Case, Problem, Verdict
from judge.core.problem.layout import CASE_FOLDERS
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.tools.cases.labels import check_labels
from judge.tools.cases.new_cases import find_repeats
from judge.tools.cases.oracle import Oracle, RefusedError, build_oracle
from judge.tools.cases.recipes.recipe import read_recipe
from judge.tools.cases.slow_reference import smallest_first
from judge.tools.common.remarks import Level, Remark


def audit(pool: Pool, problem: Problem) -> list[Remark]:
    try:
        if problem.error or problem.cases:  # having no cases at all gets a remark of its own
            require_cases(problem)
        recipe = read_recipe(problem.testdata)
        for case in problem.cases:
            if case.error and recipe and case.name in recipe.commands:
                raise JudgeError(f"{case.name}: {case.error}")
        if problem.settings.interactive:
            build_jury(pool.worker, problem)  # to see that the interactor is there and compiles
        oracle = build_oracle(pool.worker, problem)
        on_inputs = pool.map(partial(_check_input, oracle), problem.cases, problem.name)
        sound = [case for case, fault in zip(problem.cases, on_inputs, strict=True) if not fault]
        on_answers = _check_answers(pool, oracle, sound, problem.name) if oracle.reference else []
        on_submissions = check_labels(pool, problem) if problem.cases else []
    except (JudgeError, OSError) as error:
        return [Remark(Level.ERROR, explain(error))]
    on_repeats = [
        Remark(Level.FAILED, f"{case.input} repeats {first.input}; remove one of the two cases")
        for case, first in find_repeats(problem.cases, problem.settings).items()
    ]
    return [
        *_check_for_sample(problem),
        *filter(None, on_inputs),
        *on_repeats,
        *on_answers,
        *_what_was_not_checked(problem, oracle),
        *on_submissions,
    ]


def _check_for_sample(problem: Problem) -> list[Remark]:
    if problem.settings.interactive or any(case.is_sample for case in problem.cases):
        return []
    advice = f"put the statement's own case in {problem.testdata / CASE_FOLDERS[0]}"
    return [Remark(Level.FAILED, f"{problem.testdata} has no sample; {advice}")]


def _what_was_not_checked(problem: Problem, oracle: Oracle) -> list[Remark]:
    is_interactive = problem.settings.interactive
    if oracle.validators if is_interactive else oracle.reference:
        return []
    unchecked = "answer" if oracle.validators else "input or answer"
    lack = "validator, so no input" if is_interactive else f"reference, so no {unchecked}"
    return [Remark(Level.SKIPPED, f"{problem.testdata} has no {lack} was checked against one")]


def _check_input(oracle: Oracle, worker: Worker, case: Case) -> Remark | None:
    try:
        prepared = oracle.jury.prepare(worker, case)
        if case.answer:
            oracle.jury.cleaned(worker, case.answer)  # it must at least be readable
    except (JudgeError, OSError) as error:
        return Remark(Level.ERROR if isinstance(error, OSError) else Level.FAILED, explain(error))
    try:
        # In an interactive problem, a dialogue's lines are not the input that the validator knows.
        if not (oracle.jury.settings.interactive and case.dialogue):
            oracle.validate(worker, prepared)
    except RefusedError as error:
        return _remark_on_refusal(case, error)
    return None


def _check_answers(pool: Pool, oracle: Oracle, cases: list[Case], label: str) -> list[Remark]:
    remarks, gave_up = smallest_first(pool, partial(_check_answer, oracle), cases, label)
    skipped = [Remark(Level.SKIPPED, note) for note in gave_up.notes] if gave_up else []
    return [remark for case in cases if (remark := remarks.get(case))] + skipped


def _check_answer(oracle: Oracle, worker: Worker, case: Case) -> Remark | None:
    try:
        ruling = oracle.check_answer(worker, oracle.jury.prepare(worker, case))
    except RefusedError as error:
        if error.is_over_limit:
            raise
        return _remark_on_refusal(case, error)
    if ruling.verdict is Verdict.AC:
        return None
    what = "disagrees with the reference" if ruling.verdict is Verdict.WA else "was not checked"
    summary = f"{case.answer or case.input} {what}: {ruling.message}"
    return Remark(Level.of_failure(ruling.verdict), summary, evidence=ruling.evidence)


def _remark_on_refusal(case: Case, error: RefusedError) -> Remark:
    if error.is_over_limit:
        return Remark(Level.SKIPPED, f"{case.input} was not checked: {error}")
    return Remark(Level.FAILED, f"{case.input}: {error}")
