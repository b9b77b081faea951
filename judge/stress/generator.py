"""Making cases on the spot: the generator gives the input, and the oracle vouches for it."""

import marshal
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.execute.worker import Worker
from judge.files.text import Text, clean
from judge.grade.contestant import Contestant
from judge.grade.judging import raise_on_judge_error
from judge.grade.oracle import (
    HelperError,
    HelperFailure,
    Oracle,
    build_oracle,
    preserve_case,
    require_success,
)
from judge.languages.build import build_helper
from judge.languages.table import helper_file_names, language_of
from judge.model import Case, Problem, Program, Result
from judge.stress.shrink_draws import Draws


class GeneratedCase(NamedTuple):
    case: Case
    seed: int  # once the case is shrunk, this alone no longer gives its input
    draws_file: Path | None = None  # where the generator's random draws were to be recorded

    def read_draws(self) -> Draws:
        """There are none unless the generator's language records them, and it ended as usual."""
        if self.draws_file is None:
            return {}
        try:
            draws: Draws = marshal.loads(self.draws_file.read_bytes())
        except EOFError:
            return {}
        return draws

    def preserve(self, worker: Worker) -> "GeneratedCase":
        """Move its files to a folder of their own, so that they outlast the work that made them."""
        case = preserve_case(worker, self.case)
        draws_file = None
        if self.draws_file:
            draws_file = self.draws_file.rename(case.input.with_name("draws"))
        return GeneratedCase(case, self.seed, draws_file)


class Failure(NamedTuple):
    """A generated case on which a contestant fails."""

    generated: GeneratedCase
    result: Result

    @property
    def case(self) -> Case:
        return self.generated.case


class CaseGenerator(NamedTuple):
    program: Program  # the helper `generate`
    oracle: Oracle
    case_name: str  # that the case would be stored under, which decides its [[flags]]

    def generate(self, worker: Worker, seed: int) -> GeneratedCase:
        """Make a whole case. If the oracle refuses the input, some helper is at fault."""
        generated = self.generate_input(worker, seed)
        try:
            return self.add_answer(worker, generated)
        except HelperError as error:
            if error.helper in self.oracle.validators:
                culprit = "the validator or the generator is broken"
            elif error.failure is HelperFailure.REJECTED_INPUT:
                culprit = "the reference or the generator is broken"
            else:
                culprit = "the reference failed"
            raise JudgeError(f"{culprit}: on `{self.program.source} {seed}`, {error}") from None

    def generate_input(
        self, worker: Worker, seed: int, replay: Draws | None = None
    ) -> GeneratedCase:
        """Make a case with no answer yet. Draws in `replay` take the place of the seed's own."""
        draws_file = worker.scratch_file()
        replay_file = worker.scratch_file([marshal.dumps(replay)]) if replay else None
        language = language_of(self.program.source)
        arguments = (str(seed),)
        run = worker.run(language.recording_draws(self.program, draws_file, replay_file), arguments)
        require_success(run, self.program, arguments)
        given = run.output
        if not (text := Text(given)).is_clean():
            given = worker.scratch_file(clean(text.chunks(), self.program.source))
        return GeneratedCase(Case(self.case_name, given), seed, draws_file)

    def add_answer(self, worker: Worker, generated: GeneratedCase) -> GeneratedCase:
        """Validate the input and solve it. It raises HelperError if either cannot be done."""
        self.oracle.validate(worker, generated.case)
        return generated._replace(case=self.oracle.solve(worker, generated.case))

    def with_time_limit(self, seconds: float) -> "CaseGenerator":
        """Return it with this limit on each run of the generator, a validator or the reference."""

        def limited(helper: Program) -> Program:
            return helper.with_time_limits(seconds, seconds)

        oracle = self.oracle._replace(validators=tuple(map(limited, self.oracle.validators)))
        if oracle.reference:
            oracle = oracle._replace(reference=limited(oracle.reference))
        return self._replace(program=limited(self.program), oracle=oracle)


def build_case_generator(
    worker: Worker, problem: Problem, case_name: str | None = None
) -> CaseGenerator:
    helpers, where = problem.helpers, problem.testdata
    if problem.settings.interactive:
        if any(case.has_answer_text for case in problem.cases):
            what = "have answer files, which nothing can make for a new input"
            raise JudgeError(f"the interactor's cases in {where} {what}")
    elif not helpers.reference:
        advice = "write one that is slow and obviously right"
        raise JudgeError(f"{where} has no {helper_file_names('reference')}; {advice}")
    if not helpers.generate:
        advice = "write one that takes a seed and prints one valid input"
        raise JudgeError(f"{where} has no {helper_file_names('generate')}; {advice}")
    oracle = build_oracle(worker, problem)
    program = build_helper(worker, helpers.generate, problem.settings)
    return CaseGenerator(program, oracle, case_name or "hidden/found")


def try_case(worker: Worker, contestant: Contestant, generated: GeneratedCase) -> Failure | None:
    """Judge the contestant on a generated case, and preserve the case if it fails."""
    result = contestant.judge(worker, generated.case)
    raise_on_judge_error(result)
    if not result.failed:
        return None
    preserved = generated.preserve(worker)
    return Failure(preserved, result.without_output()._replace(case=preserved.case))
