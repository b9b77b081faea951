"""The helpers that vouch for a case: validators for its input, and the reference for its answer."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from judge.execute.build import build_helper
from judge.execute.worker import Worker
from judge.grade.checkers import CONVENTIONS, check
from judge.grade.excerpt import last_words
from judge.grade.faults import fault_of
from judge.grade.jury import Jury, summon
from judge.grade.protocols.batch import feed
from judge.model import Case, Command, Excerpt, JudgeError, Problem, Program, Ruling, Run, Verdict


class Refusal(Enum):
    REJECTED = auto()  # it says that the input is not valid
    CRASHED = auto()  # the fault may be its own
    OUT_OF_REACH = auto()  # it passed a limit, and so said nothing of the input


class HelperError(JudgeError):
    """A helper gave nothing to use for this input."""

    def __init__(self, message: str, helper: Program, refusal: Refusal) -> None:
        super().__init__(message)
        self.helper, self.refusal = helper, refusal


class BrokenHelperError(JudgeError):
    """A helper cannot run on any input."""


class Oracle(NamedTuple):
    jury: Jury
    reference: Program | None
    validators: tuple[Program, ...]

    @property
    def validates(self) -> bool:
        """Whether an input that passes here is known to be valid."""
        return bool(self.validators or (self.reference and self.jury.settings.reference_validates))

    def validate(self, worker: Worker, case: Case) -> None:
        """A case that several [[flags]] name must pass with the flags of each."""
        given = [flags.validator for flags in self.jury.flags(case) if flags.validator is not None]
        valid = CONVENTIONS[self.jury.settings.convention].VALID
        for validator in self.validators:
            for flags in dict.fromkeys(given or [()]):
                run = worker.run(validator, flags, case.input)
                try:
                    require_success(run, validator, flags, valid)
                except HelperError as error:
                    if error.refusal is Refusal.OUT_OF_REACH:
                        raise
                    if run.raised in ("NameError", "AttributeError"):
                        raise BrokenHelperError(str(error)) from None
                    hint = '\n  if that status means valid, set convention = "icpc"' * (
                        run.exit_status == 42
                    )
                    raise HelperError(str(error) + hint, validator, Refusal.REJECTED) from None

    def solve(self, worker: Worker, case: Case) -> Case:
        """The case with the reference's answer, if there is a reference."""
        if self.reference is None:
            return case
        run, _ = feed(worker, self.jury.settings, self.reference, case, as_solution=False)
        require_success(run, self.reference)
        return case._replace(answer=self.jury.read(worker, run.output).path)

    def check(self, worker: Worker, case: Case) -> Ruling:
        """Judge an opened case's answer as if a solution had printed it."""
        assert case.answer
        stored = self.jury.read(worker, case.answer).path
        ruling = check(worker, self.jury, self.solve(worker, case), stored)
        expected, got = ruling.evidence.expected, ruling.evidence.got
        return ruling.showing(reference=expected, answer=got, expected=Excerpt(), got=Excerpt())


def require_success(run: Run, helper: Program, arguments: Command = (), status: int = 0) -> None:
    fault = fault_of(run._replace(exit_status=int(run.exit_status != status)), helper)
    if fault is None:
        return
    exited = fault.verdict is Verdict.RE and not run.signal
    what = f"exited with status {run.exit_status}" if exited else fault.message
    said = last_words(run.stderr).lines
    message = "\n  ".join([" ".join([str(helper.source), *arguments, what]), *said])
    if run.raised in ("ImportError", "ModuleNotFoundError") or fault.verdict is Verdict.JE:
        raise BrokenHelperError(message)
    if fault.verdict is not Verdict.RE:
        raise HelperError(message, helper, Refusal.OUT_OF_REACH)
    meant = run.raised in ("", "AssertionError") if exited else b"ssertion" in run.stderr[-500:]
    raise HelperError(message, helper, Refusal.REJECTED if meant else Refusal.CRASHED)


def load_oracle(worker: Worker, problem: Problem, trusted: Path | None = None) -> Oracle:
    """A `trusted` solution stands in for the reference. An interactive problem uses neither."""
    settings = problem.settings
    validators = tuple(
        build_helper(worker, source, settings) for source in problem.helpers.validators
    )
    if settings.interactive or not (source := trusted or problem.helpers.reference):
        return Oracle(Jury(settings), None, validators)
    if trusted:
        settings = settings._replace(helper_standard=settings.standard)
    # Without this macro, many a contestant's program opens files of its own.
    return Oracle(
        summon(worker, problem),
        build_helper(worker, source, settings, "-DONLINE_JUDGE"),
        validators,
    )


def kept(worker: Worker, case: Case) -> Case:
    """Move a case out of the scratch files, so that it outlasts the work that made it."""
    given = case.input.rename(worker.lasting_path())
    answer = case.answer and case.answer.rename(given.with_name("answer"))
    return case._replace(input=given, answer=answer)
