"""Cases that are made on the spot, and that something vouches for."""

import marshal
from pathlib import Path
from typing import NamedTuple

from judge.execute.build import build_helper
from judge.execute.worker import Worker
from judge.formats.text import Text, clean
from judge.grade.contestant import Contestant
from judge.grade.judging import trusted
from judge.grade.oracle import HelperError, Oracle, Refusal, kept, load_oracle, require_success
from judge.hunt.shrink_draws import Draws
from judge.model import Case, JudgeError, Problem, Program, Result, Start


class Example(NamedTuple):
    case: Case
    seed: int
    record: Path | None = None  # of the generator's random draws

    def draws(self) -> Draws:
        """There are none unless the generator is in Python, and ended in the usual way."""
        try:
            draws: Draws = marshal.loads(self.record.read_bytes()) if self.record else {}
        except EOFError:
            return {}
        return draws

    def kept(self, worker: Worker) -> "Example":
        case = kept(worker, self.case)
        record = self.record and self.record.rename(case.input.with_name("record"))
        return Example(case, self.seed, record)


class Failure(NamedTuple):
    example: Example
    result: Result


class Maker(NamedTuple):
    oracle: Oracle
    generator: Program
    name: str  # that the case would be stored under, which decides its [[flags]]

    def generate(self, worker: Worker, seed: int, replay: Draws | None = None) -> Example:
        """An input, as yet with no answer."""
        record = worker.write() if self.generator.start is not Start.PLAIN else None
        draws = str(worker.write([marshal.dumps(replay)]) if replay else ""), str(record or "")
        run = worker.run(self.generator, (str(seed),), draws=draws)
        require_success(run, self.generator, (str(seed),))
        text = Text(run.output)
        given = (
            run.output
            if text.is_clean()
            else worker.write(clean(text.chunks(), self.generator.source))
        )
        return Example(Case(self.name, given), seed, record)

    def complete(self, worker: Worker, example: Example) -> Example:
        """With its answer. Raises HelperError if the input is refused."""
        self.oracle.validate(worker, example.case)
        return example._replace(case=self.oracle.solve(worker, example.case))

    def example(self, worker: Worker, seed: int) -> Example:
        """Any refusal of what the generator printed is a helper's fault."""
        example = self.generate(worker, seed)
        try:
            return self.complete(worker, example)
        except HelperError as error:
            if error.helper in self.oracle.validators:
                culprit = "the validator or the generator is broken"
            elif error.refusal is Refusal.REJECTED:
                culprit = "the reference or the generator is broken"
            else:
                culprit = "the reference failed"
            raise JudgeError(f"{culprit}: on `{self.generator.source} {seed}`, {error}") from None


def load_maker(worker: Worker, problem: Problem, name: str = "hidden/found") -> Maker:
    helpers, where = problem.helpers, problem.testdata
    if problem.settings.interactive:
        if any(case.answer and case.answer.stat().st_size for case in problem.cases):
            what = "have answer files, which nothing can make for a new input"
            raise JudgeError(f"the interactor's cases in {where} {what}")
    elif not helpers.reference:
        advice = "write one that is slow and obviously right"
        raise JudgeError(f"{where} has no reference.py or reference.cpp; {advice}")
    if not helpers.generate:
        advice = "write one that takes a seed and prints one valid input"
        raise JudgeError(f"{where} has no generate.py or generate.cpp; {advice}")
    return Maker(
        load_oracle(worker, problem), build_helper(worker, helpers.generate, problem.settings), name
    )


def failure_on(worker: Worker, contestant: Contestant, example: Example) -> Failure | None:
    result = trusted(contestant.judge(worker, example.case))
    return Failure(example.kept(worker), result._replace(output=None)) if result.failed else None
