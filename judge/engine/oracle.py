"""The reference and the generator as a source of cases."""

from pathlib import Path
from typing import NamedTuple

from judge.disk.text import cleaned, write_scratch
from judge.engine.evaluate import Candidate, Ruling, as_read, check_output, evaluate
from judge.engine.helpers import Helper, HelperError, prepare
from judge.engine.launch import Launcher
from judge.engine.pool import Pool
from judge.model import Case, JudgeError, Problem, Result, Settings, Verdict


class Example(NamedTuple):
    """A case that is not stored."""

    given: bytes
    answer: bytes


class Oracle(NamedTuple):
    settings: Settings
    reference: Helper
    checker: Helper | None

    def solve(self, launcher: Launcher, given: bytes) -> Example:
        """Raises HelperError if the reference rejects the input."""
        path = write_scratch(launcher.scratch / "question", [given])
        answer = self.reference.produce(launcher, "reference-output", stdin=path)
        return Example(given, as_stored(self.settings, answer.read_bytes(), self.reference.source))

    def generate(self, launcher: Launcher, generator: Helper, seed: int) -> Example:
        output = generator.produce(launcher, "generated", str(seed))
        try:
            return self.solve(launcher, cleaned(output.read_bytes(), generator.source))
        except HelperError as error:
            culprits = f"the reference or the generator is broken: on `{generator.source} {seed}`,"
            raise JudgeError(f"{culprits} {error}") from None

    def check(self, launcher: Launcher, input_path: Path, answer_path: Path) -> Ruling:
        """Judge a stored answer as if a solution had printed it."""
        with (
            as_read(launcher, self.settings, input_path, "clean-input") as given,
            as_read(launcher, self.settings, answer_path, "clean-answer") as stored,
        ):
            output = self.reference.produce(launcher, "reference-output", stdin=given.path)
            with as_read(launcher, self.settings, output, "clean-reference") as truth:
                ruling = check_output(launcher, self.settings, self.checker, given, stored, truth)
        names = {"expected": "reference", "got": "answer"}
        evidence = tuple(e._replace(label=names.get(e.label, e.label)) for e in ruling.evidence)
        return ruling._replace(evidence=evidence)


def as_stored(settings: Settings, answer: bytes, source: object) -> bytes:
    """Under `exact` an answer's line ends are part of it."""
    return answer if settings.compare == "exact" else cleaned(answer, source)


def load_oracle(pool: Pool, problem: Problem) -> Oracle:
    if problem.reference is None:
        advice = "write one that is slow and obviously right"
        raise JudgeError(f"{problem.testdata} has no reference.py or reference.cpp; {advice}")
    checker = prepare(pool, problem.checker) if problem.checker else None
    return Oracle(problem.settings, prepare(pool, problem.reference), checker)


def load_generator(pool: Pool, problem: Problem) -> Helper:
    if problem.generator is None:
        advice = "write one that takes a seed and prints one valid input"
        raise JudgeError(f"{problem.testdata} has no generate.py or generate.cpp; {advice}")
    return prepare(pool, problem.generator)


def try_example(launcher: Launcher, candidate: Candidate, example: Example) -> Result:
    given = write_scratch(launcher.scratch / "example.in", [example.given])
    answer = write_scratch(launcher.scratch / "example.out", [example.answer])
    return trusted(evaluate(launcher, candidate, Case("found", given, answer)))


def trusted(result: Result) -> Result:
    """A search must not mistake the judge's own fault for a finding."""
    if result.verdict is Verdict.JE:
        said = [line for part in result.evidence if part.label == "checker" for line in part.lines]
        raise JudgeError("\n  ".join([result.message, *said]))
    return result
