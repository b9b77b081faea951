"""What a new case must pass before it is stored."""

from collections.abc import Sequence
from pathlib import Path

from judge.core.files.text import MAX_CASE_BYTES, clean, read_chunks, require_utf8
from judge.core.model import Case, Problem
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.tools.cases.new_cases import Candidate
from judge.tools.cases.oracle import RefusedError, build_oracle, preserve_case, refusing
from judge.tools.cases.slow_reference import smallest_first


def admit(
    pool: Pool, problem: Problem, candidates: Sequence[Candidate], trusted_solution: Path | None
) -> tuple[list[Case], list[str]]:
    """Check and answer the candidates. Give a case for each, and notes on what is in doubt."""
    oracle = build_oracle(pool.worker, problem, trusted_solution)
    labels = {each.target.name: f"{each.input_label}: " for each in candidates}

    def validate(worker: Worker, candidate: Candidate) -> Case:
        case = Case(candidate.target.name, candidate.input)
        if candidate.input != candidate.target.input:  # as it is for one that was put there by hand
            case = _clean_copy(worker, candidate, exact=problem.settings.compare == "exact")
        with refusing(labels[case.name]):
            oracle.validate(worker, oracle.jury.prepare(worker, case))
        return case

    def answer(worker: Worker, case: Case) -> Case:
        prepared = oracle.jury.prepare(worker, case)
        with refusing(labels[case.name]):
            if case.answer:
                oracle.confirm_answer(worker, prepared)
                return case
            output = oracle.run_reference(worker, prepared).output
        return case._replace(answer=output.rename(worker.lasting_path()))

    cases = pool.map(validate, candidates, "checking")
    answered, gave_up = smallest_first(pool, answer, cases if oracle.reference else (), "answering")
    notes = [
        f"{labels[case.name]}the answer is empty"
        for case in answered
        if not case.answer and not answered[case].has_answer_text
    ]
    if gave_up and gave_up.case.answer is None:
        raise RefusedError(f"{gave_up.error}\ngive --answer FILE or --answer-from PROGRAM")
    return [answered.get(case, case) for case in cases], notes + (gave_up.notes if gave_up else [])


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
    return preserve_case(worker, Case(candidate.target.name, given, answer))
