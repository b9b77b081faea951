"""Making cases on the spot: the generator gives the input, and the oracle checks and answers it."""

import json
import shlex
from functools import partial
from pathlib import Path
from typing import NamedTuple

from judge.core.build.building import build_helper
from judge.core.build.languages import helper_file_names, language_of
from judge.core.build.python import PYTHON
from judge.core.errors import JudgeError
from judge.core.files.text import clean, is_clean, read_chunks
from judge.core.grade import checkers
from judge.core.grade.contestant import Contestant
from judge.core.grade.helpers import run_helper
from judge.core.grade.jury import build_jury
from judge.core.model import Case, Command, Problem, Program, Result, each_standard
from judge.core.run.worker import Worker
from judge.tools.cases.oracle import (
    Oracle,
    RefusedError,
    build_oracle,
    preserve_case,
    raise_on_judge_error,
    require_accepted,
)
from judge.tools.stress.shrink_draws import Draws

SEED = "{}"

_DRAWS_SCRIPT = str(Path(__file__).with_name("draws.py"))


class GeneratedCase(NamedTuple):
    case: Case
    seed: int  # once the case is shrunk, this alone no longer gives its input
    draws_file: Path | None = None  # where the generator's random draws were to be recorded

    def read_draws(self) -> Draws:
        """Read the draws. There are none unless the generator is in Python, and ended as usual."""
        draws = json.loads((self.draws_file and self.draws_file.read_bytes()) or b"{}")
        return {place: [int(record, 16) for record in draws[place]] for place in draws}

    def preserve(self, worker: Worker) -> "GeneratedCase":
        """Move its files to a folder of their own, so that they outlast the work that made them."""
        case = preserve_case(worker, self.case)
        draws_file = self.draws_file and self.draws_file.rename(case.input.with_name("draws"))
        return GeneratedCase(case, self.seed, draws_file)


class Failure(NamedTuple):
    """A generated case on which a contestant fails."""

    generated: GeneratedCase
    result: Result

    @property
    def case(self) -> Case:
        return self.generated.case


class StandIns(NamedTuple):
    """What a contestant has at hand, to take the place of a problem's own helpers."""

    generator: Path | None = None
    arguments: Command = ()  # the generator's, in which SEED stands for the seed
    reference: Path | None = None
    no_reference: bool = False  # the checker alone decides
    is_for_attempt: bool = False


_NONE = StandIns()


class CaseGenerator(NamedTuple):
    program: Program
    arguments: Command  # in which SEED stands for the seed
    oracle: Oracle
    case_name: str  # that the case would be stored under, which decides its [[flags]]

    def generate(self, worker: Worker, seed: int) -> GeneratedCase:
        """Make a whole case. If the oracle refuses the input, some helper is at fault."""
        generated = self.generate_input(worker, seed)
        try:
            return self.add_answer(worker, generated)
        except RefusedError as error:
            command = shlex.join([str(self.program.source), *self._arguments_for(seed)])
            what = "the generator or a helper is broken"
            raise JudgeError(f"{what}: on `{command}`, {error}") from None

    def generate_input(
        self, worker: Worker, seed: int, replay: Draws | None = None
    ) -> GeneratedCase:
        """Make a case with no answer yet. Draws in `replay` take the place of the seed's own."""
        draws_file = worker.scratch_file()
        program, arguments = self.program, self._arguments_for(seed)
        if language_of(program.source) is PYTHON:
            replay_file = str(_draws_as_file(worker, replay)) if replay else ""
            prelude = "--prelude", _DRAWS_SCRIPT, str(draws_file), replay_file
            program = program.handed(filter(None, [_DRAWS_SCRIPT, replay_file]), [draws_file])
            program = program._replace(command=prelude + program.command)
        given = require_accepted(run_helper(worker, program, arguments), arguments).output
        if not is_clean(given):
            given = worker.scratch_file(clean(read_chunks(given), self.program.source))
        return GeneratedCase(Case(self.case_name, given), seed, draws_file)

    def add_answer(self, worker: Worker, generated: GeneratedCase) -> GeneratedCase:
        """Validate the input and solve it. It raises RefusedError if either cannot be done."""
        self.oracle.validate(worker, generated.case)
        return generated._replace(case=self.oracle.solve(worker, generated.case))

    def with_time_limit(self, seconds: float) -> "CaseGenerator":
        """Return it with this limit on each run of the generator, a validator or the reference."""
        limited = partial(with_time_limits, cpu_s=seconds, wall_s=seconds)
        validators = [(limited(program), folder) for program, folder in self.oracle.validators]
        reference = self.oracle.reference and limited(self.oracle.reference)
        oracle = self.oracle._replace(reference=reference, validators=tuple(validators))
        return self._replace(program=limited(self.program), oracle=oracle)

    def _arguments_for(self, seed: int) -> Command:
        if any(SEED in word for word in self.arguments):
            return tuple(word.replace(SEED, str(seed)) for word in self.arguments)
        return (*self.arguments, str(seed))


def with_time_limits(program: Program, cpu_s: float, wall_s: float) -> Program:
    return program._replace(limits=program.limits._replace(cpu_s=cpu_s, wall_s=wall_s))


def _draws_as_file(worker: Worker, draws: Draws) -> Path:
    in_hexadecimal = {place: list(map(hex, records)) for place, records in draws.items()}
    return worker.scratch_file([json.dumps(in_hexadecimal).encode()])


def build_case_generator(
    worker: Worker, problem: Problem, case_name: str | None = None, stand_ins: StandIns = _NONE
) -> CaseGenerator:
    settings, helpers = problem.settings, problem.helpers
    _require_answers(problem, stand_ins)
    source = stand_ins.generator or helpers.generate
    if not source:
        advice = "write one that prints an input for a seed, or give `stress` a --generator"
        raise JudgeError(f"{problem.testdata} has no {helper_file_names('generate')}; {advice}")

    # A contestant's own programs may be as modern as either their solutions or the helpers.
    standards = *settings.standards, *each_standard(settings.helper_standard)
    if stand_ins.reference or stand_ins.no_reference:
        # That the problem's own reference validates says nothing of another.
        lenient = settings._replace(standard=standards, reference_validates=False)
        problem = problem._replace(settings=lenient, helpers=helpers._replace(reference=None))
    if stand_ins.no_reference and not settings.interactive:
        _require_no_need_of_answers(worker, problem)
    oracle = build_oracle(worker, problem, trusted_solution=stand_ins.reference)
    if stand_ins.generator:
        settings = settings._replace(helper_standard=standards)
    program = build_helper(worker, source, problem._replace(settings=settings))
    arguments = stand_ins.arguments
    if stand_ins.is_for_attempt and not stand_ins.generator:
        arguments = SEED, *settings.attempt_flags
        oracle = oracle._replace(further_flags=settings.attempt_flags)
    return CaseGenerator(program, arguments, oracle, case_name or "hidden/found")


def _require_answers(problem: Problem, stand_ins: StandIns) -> None:
    """Raise unless a new input can get an answer, or needs none."""
    helpers, where = problem.helpers, problem.testdata
    if problem.settings.interactive:
        if stand_ins.reference:
            raise JudgeError("an interactive problem has no use for a reference")
        if not stand_ins.no_reference and any(case.has_answer_text for case in problem.cases):
            what = "have answer files, which nothing can make for a new input"
            raise JudgeError(f"the interactor's cases in {where} {what}")
    elif stand_ins.no_reference:
        if not helpers.checker:
            lack = f"{where} has no {helper_file_names('checker')}"
            raise JudgeError(f"with no reference a checker must decide, and {lack}")
    elif not helpers.reference and not stand_ins.reference:
        advice = "write one that is slow and obviously right, or give `stress` a --reference"
        raise JudgeError(f"{where} has no {helper_file_names('reference')}; {advice}")


def _require_no_need_of_answers(worker: Worker, problem: Problem) -> None:
    """Raise if the checker accepts a sample's answer only when it is also given it as ANSWER."""
    jury = build_jury(worker, problem)
    for sample in [case for case in problem.cases if case.is_sample and not case.error][:1]:
        case = jury.prepare(worker, sample)
        assert case.answer
        output = jury.cleaned(worker, case.answer)
        without_answer = checkers.check(worker, jury, case._replace(answer=None), output)
        if without_answer.share < checkers.check(worker, jury, case, output).share:
            why = f"with an empty one it does not accept the answer of {sample.name}"
            raise JudgeError(f"{problem.helpers.checker} needs its ANSWER: {why}")


def try_case(worker: Worker, contestant: Contestant, generated: GeneratedCase) -> Failure | None:
    """Judge the contestant on a generated case, and preserve the case if it fails."""
    result = raise_on_judge_error(contestant.judge(worker, generated.case))
    if not result.failed:
        return None
    preserved = generated.preserve(worker)
    return Failure(preserved, result.without_output()._replace(case=preserved.case))
