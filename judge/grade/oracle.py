"""The reference and the generator as a source of cases."""

from pathlib import Path
from typing import NamedTuple

from judge.execute.build import build_helper
from judge.execute.worker import NOTHING, Worker
from judge.formats.text import Text, clean
from judge.grade.checkers import check
from judge.grade.excerpt import last_words
from judge.grade.faults import fault_of
from judge.grade.jury import Jury, summon
from judge.model import Case, Excerpt, JudgeError, Problem, Program, Ruling, Verdict


class HelperError(JudgeError):
    """A helper gave no output to use. For a reference, that is how it rejects an input."""

    def __init__(self, message: str, out_of_reach: bool) -> None:
        super().__init__(message)
        self.out_of_reach = out_of_reach  # it passed a limit, and so said nothing of the input


class BrokenHelperError(JudgeError):
    """A helper cannot run on any input."""


class Oracle(NamedTuple):
    jury: Jury
    reference: Program

    def solve(self, worker: Worker, given: Path) -> Case:
        """Raises HelperError if the reference rejects the input."""
        answer = produce(worker, self.reference, stdin=given)
        return Case("found", given, self.jury.read(worker, answer).path)

    def generate(self, worker: Worker, generator: Program, seed: int) -> Case:
        output = Text(produce(worker, generator, str(seed)))
        try:
            return self.solve(worker, worker.write(clean(output.chunks(), generator.source)))
        except HelperError as error:
            culprits = f"the reference or the generator is broken: on `{generator.source} {seed}`,"
            raise JudgeError(f"{culprits} {error}") from None

    def check(self, worker: Worker, case: Case) -> Ruling:
        """Judge an opened case's answer as if a solution had printed it."""
        assert case.answer
        stored = self.jury.read(worker, case.answer).path
        ruling = check(worker, self.jury, self.solve(worker, case.input), stored)
        expected, got = ruling.evidence.expected, ruling.evidence.got
        return ruling.showing(reference=expected, answer=got, expected=Excerpt(), got=Excerpt())


def produce(worker: Worker, helper: Program, *arguments: str, stdin: Path = NOTHING) -> Path:
    run = worker.run(helper, arguments, stdin)
    if fault := fault_of(run, helper):
        said = last_words(run.stderr).lines
        message = "\n  ".join([" ".join([str(helper.source), *arguments, fault.message]), *said])
        if said and said[-1].startswith(("ImportError", "ModuleNotFoundError")):
            raise BrokenHelperError(message)
        raise HelperError(message, out_of_reach=fault.verdict is not Verdict.RE)
    return run.output


def load_oracle(worker: Worker, problem: Problem) -> Oracle:
    reference = _required(worker, problem, "reference", "is slow and obviously right")
    return Oracle(summon(worker, problem), reference)


def load_generator(worker: Worker, problem: Problem) -> Program:
    return _required(worker, problem, "generate", "takes a seed and prints one valid input")


def _required(worker: Worker, problem: Problem, name: str, job: str) -> Program:
    if source := getattr(problem.helpers, name):
        return build_helper(worker, source)
    raise JudgeError(f"{problem.testdata} has no {name}.py or {name}.cpp; write one that {job}")


def kept(worker: Worker, case: Case) -> Case:
    """Move a case out of the scratch files, so that it outlasts the work that found it."""
    assert case.answer
    given = case.input.rename(worker.lasting_path())
    return case._replace(input=given, answer=case.answer.rename(given.with_name("answer")))
