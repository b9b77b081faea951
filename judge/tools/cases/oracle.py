"""The oracle vouches for a case: its validators for the input, and its reference for the answer."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from judge.core.build.building import build_helper
from judge.core.build.scripts import copy_files
from judge.core.errors import JudgeError
from judge.core.grade import checkers, excerpt
from judge.core.grade.checkers import icpc
from judge.core.grade.faults import fault_of
from judge.core.grade.jury import Jury, build_jury
from judge.core.grade.protocols import batch
from judge.core.model import (
    Case,
    Command,
    Excerpt,
    Problem,
    Program,
    Ruling,
    Run,
    Settings,
    Verdict,
)
from judge.core.run.worker import Worker

# With one of these exceptions, a Python helper is taken to be broken, whatever the input.
_MISSING_MODULE = ("ImportError", "ModuleNotFoundError")
# In a validator these are probably slips of typing, so they do not count as a rejection.
_MISSPELT_NAME = ("NameError", "AttributeError")


class HelperFailure(Enum):
    REJECTED_INPUT = auto()  # it says that the input is not valid
    CRASHED = auto()  # the fault may be its own
    EXCEEDED_LIMIT = auto()  # so it said nothing of the input


class HelperError(JudgeError):
    """A helper gave nothing to use for this input."""

    def __init__(self, message: str, helper: Program, failure: HelperFailure) -> None:
        super().__init__(message)
        self.helper = helper
        self.failure = failure


class BrokenHelperError(JudgeError):
    """A helper cannot run on any input."""


class Oracle(NamedTuple):
    jury: Jury
    reference: Program | None
    validators: tuple[Program, ...]

    @property
    def can_validate(self) -> bool:
        """Whether an input that passes `validate` and `solve` is known to be valid."""
        has_strict_reference = self.reference and self.jury.settings.reference_validates
        return bool(self.validators or has_strict_reference)

    def validate(self, worker: Worker, case: Case) -> None:
        """Raise HelperError unless every validator accepts the input, with each of its flags."""
        for validator in self.validators:
            for flags in validator_flags(self.jury, case):
                self._run_validator(worker, validator, flags, case)

    def solve(self, worker: Worker, case: Case) -> Case:
        """Return the case with the reference's answer, or as it is if there is no reference."""
        if self.reference is None:
            return case
        # A reference may use the problem's files or its standard streams.
        folder = batch.folder_with_input(worker, self.jury.settings, case)
        run = worker.run(self.reference, stdin=case.input, folder=folder)
        run = batch.with_output_file(run, self.jury.settings, folder) or run
        require_success(run, self.reference)
        return case._replace(answer=self.jury.cleaned(worker, run.output))

    def check_answer(self, worker: Worker, case: Case) -> Ruling:
        """Judge a prepared case's answer against the reference's, as if a solution printed it."""
        assert case.answer
        stored = self.jury.cleaned(worker, case.answer)
        ruling = checkers.check(worker, self.jury, self.solve(worker, case), stored)
        return ruling.with_evidence(
            reference=ruling.evidence.expected,
            answer=ruling.evidence.got,
            expected=Excerpt(),
            got=Excerpt(),
        )

    def _run_validator(
        self, worker: Worker, validator: Program, flags: Command, case: Case
    ) -> None:
        run = worker.run(validator, flags, case.input)
        try:
            require_success(run, validator, flags, checkers.convention_of(self.jury).VALID_STATUS)
        except HelperError as error:
            if error.failure is HelperFailure.EXCEEDED_LIMIT:
                raise
            message = str(error)
            if run.raised in _MISSPELT_NAME:
                raise BrokenHelperError(message) from None
            if run.exit_status == icpc.VALID_STATUS:
                message += '\n  if that status means valid, set convention = "icpc"'
            # A validator that crashes on an input, as by reading past its end, has rejected it.
            raise HelperError(message, validator, HelperFailure.REJECTED_INPUT) from None


def validator_flags(jury: Jury, case: Case) -> list[Command]:
    """List the arguments of each run that a validator makes on this case."""
    flag_sets = [table.validator for table in jury.flags_for(case) if table.validator is not None]
    return list(dict.fromkeys(flag_sets)) or [()]


def build_oracle(worker: Worker, problem: Problem, trusted_solution: Path | None = None) -> Oracle:
    """A trusted solution stands in for the reference. An interactive problem uses neither."""
    settings = problem.settings
    validators = tuple(
        _build_validator(worker, each, settings) for each in problem.helpers.validators
    )
    if settings.interactive or not (trusted_solution or problem.helpers.reference):
        return Oracle(Jury(settings), None, validators)
    jury = build_jury(worker, problem)
    return Oracle(jury, build_answerer(worker, problem, trusted_solution), validators)


def _build_validator(worker: Worker, source: Path, settings: Settings) -> Program:
    """One that is a folder runs among copies of its own files, which it may open."""
    validator = build_helper(worker, source, settings)
    if not source.is_dir():
        return validator
    folder = worker.lasting_folder()
    copy_files(source, folder)
    return validator._replace(folder=folder)


def build_answerer(worker: Worker, problem: Problem, trusted_solution: Path | None) -> Program:
    """Build the trusted solution, or else the reference."""
    settings, source = problem.settings, trusted_solution or problem.helpers.reference
    assert source
    if trusted_solution:
        settings = settings._replace(helper_standard=settings.standard)
    # Without this macro, many a contestant's program opens files of its own.
    return build_helper(worker, source, settings, "-DONLINE_JUDGE")


def require_success(
    run: Run, helper: Program, arguments: Command = (), success_status: int = 0
) -> None:
    """Raise HelperError, or BrokenHelperError, unless a helper's run ended well."""
    status_as_usual = 0 if run.exit_status == success_status else 1
    fault = fault_of(run._replace(exit_status=status_as_usual), helper)
    if fault is None:
        return
    has_exited = fault.verdict is Verdict.RE and not run.signal
    what = f"exited with status {run.exit_status}" if has_exited else fault.message
    headline = " ".join([str(helper.source), *arguments, what])
    message = "\n  ".join([headline, *excerpt.last_words(run.stderr).lines])

    if run.raised in _MISSING_MODULE or fault.verdict is Verdict.JE:
        raise BrokenHelperError(message)
    if fault.verdict is not Verdict.RE:
        raise HelperError(message, helper, HelperFailure.EXCEEDED_LIMIT)
    if _failed_on_purpose(run):
        raise HelperError(message, helper, HelperFailure.REJECTED_INPUT)
    raise HelperError(message, helper, HelperFailure.CRASHED)


def _failed_on_purpose(run: Run) -> bool:
    """Tell a chosen exit status or a failed assertion from any other crash."""
    if run.signal:
        return b"ssertion" in run.stderr[-500:]  # C libraries differ on the first letter's case
    return run.raised in ("", "AssertionError")


def preserve_case(worker: Worker, case: Case) -> Case:
    """Move a case from scratch files to a folder of its own, to outlast the work that made it."""
    folder = worker.lasting_folder()
    case = case._replace(input=case.input.rename(folder / "input"))
    if case.answer:
        case = case._replace(answer=case.answer.rename(folder / "answer"))
    return case
