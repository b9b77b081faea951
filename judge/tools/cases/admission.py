"""What a new case must pass before it is stored."""

from collections.abc import Sequence
from pathlib import Path

from judge.core.files.text import MAX_CASE_BYTES, clean, read_chunks, require_utf8
from judge.core.model import Case, Problem
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.tools.cases.new_cases import Candidate, store_cases
from judge.tools.cases.oracle import RefusedError, build_oracle, preserve_case, refusing
from judge.tools.cases.slow_reference import smallest_first


def add_cases(
    pool: Pool, problem: Problem, candidates: Sequence[Candidate], trusted_solution: Path | None
) -> tuple[list[Case], list[str]]:
    """Check the candidates, and store all of them or none.

    It returns the stored cases, and notes on what could not be checked.
    """
    oracle = build_oracle(pool.worker, problem, trusted_solution)

    def copy_and_validate(worker: Worker, candidate: Candidate) -> Case:
        case = _clean_copy(worker, candidate, exact=problem.settings.compare == "exact")
        with refusing(candidate.message_prefix):
            oracle.validate(worker, case)
        return preserve_case(worker, case)

    cases = dict(zip(pool.map(copy_and_validate, candidates, "checking"), candidates, strict=True))

    def answer(worker: Worker, case: Case) -> Case:
        with refusing(cases[case].message_prefix):
            if case.answer:
                oracle.confirm_answer(worker, case)
                return case
            solved = oracle.solve(worker, case)
        assert solved.answer
        return solved._replace(answer=solved.answer.rename(worker.lasting_path()))

    attempts = smallest_first(pool, answer, cases if oracle.reference else (), "checking answers")
    notes = [
        f"{cases[case].message_prefix}the answer is empty"
        for case, answered in attempts.products.items()
        if not case.answer and not answered.has_answer_text
    ]
    if gave_up := attempts.gave_up:
        if gave_up.case.answer is None:
            raise RefusedError(f"{gave_up.error}\ngive --answer FILE or --answer-from PROGRAM")
        notes.append(f"the answer was not checked: {gave_up.error}")
        if gave_up.untried:
            notes.append(gave_up.untried_note)
    originals = {each.target: attempts.products.get(case, case) for case, each in cases.items()}
    return store_cases(originals), notes


def _clean_copy(worker: Worker, candidate: Candidate, exact: bool) -> Case:
    def copy_as_utf8(path: Path, label: str) -> Path:
        text = clean(read_chunks(path, MAX_CASE_BYTES), label)
        return worker.scratch_file(require_utf8(text, label))

    given = copy_as_utf8(candidate.input, candidate.input_label)
    answer = None
    if candidate.answer:
        answer = copy_as_utf8(candidate.answer, candidate.answer_label)
        if exact:  # it had to be text, but its own line ends are part of it
            answer = worker.scratch_file(read_chunks(candidate.answer))
    return Case(candidate.target.name, given, answer)
