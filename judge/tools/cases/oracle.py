"""A problem's oracle: its validators check an input, and its reference gives the answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import NamedTuple

from judge.core.build.building import build_helper
from judge.core.build.scripts import copy_files
from judge.core.errors import JudgeError
from judge.core.files.walk import walk
from judge.core.grade import checkers, excerpt
from judge.core.grade.checkers import icpc
from judge.core.grade.helpers import Ending, HelperRun, run_helper
from judge.core.grade.jury import Jury, build_jury
from judge.core.grade.protocols import batch
from judge.core.model import Case, Command, Excerpt, Problem, Program, Result, Ruling, Run, Verdict
from judge.core.report.plain import evidence_lines, indented
from judge.core.run.worker import Worker

# With one of these exceptions, a Python helper is taken to be broken, whatever the input.
_MISSING_MODULE = ("ImportError", "ModuleNotFoundError")
# In a validator these are probably slips of typing, so they do not count as a rejection.
_MISSPELT_NAME = ("NameError", "AttributeError")
_NOT_VALID = "the input is not valid: "


class RefusedError(JudgeError):
    """One case cannot be taken. Any other JudgeError would be the same for every case."""

    def __init__(self, message: str, is_over_limit: bool = False) -> None:
        super().__init__(message)
        self.is_over_limit = is_over_limit  # a helper's, which says nothing of the case


@contextmanager
def refusing(prefix: str) -> Iterator[None]:
    """Begin the message of any refusal with these words."""
    try:
        yield
    except RefusedError as error:
        raise RefusedError(f"{prefix}{error}", error.is_over_limit) from None


def raise_on_judge_error(result: Result) -> Result:
    """Raise for a JE, which a search must not mistake for a bug that it has found."""
    if result.verdict is Verdict.JE:
        message, evidence = result.ruling.message, result.ruling.evidence
        raise JudgeError("\n  ".join([message, *evidence.checker.lines, *evidence.reason.lines]))
    return result


def require_accepted(
    ended: HelperRun, arguments: Command = (), lead: str = "", broken_by: Command = _MISSING_MODULE
) -> Run:
    """Return a helper's run if that ended well. `lead` says what any other ending means."""
    if ended.ending is Ending.ACCEPTED:
        return ended.run
    headline = " ".join([str(ended.helper.source), *arguments, ended.how])
    message = "\n  ".join([headline, *excerpt.last_words(ended.run.stderr).lines])
    if ended.run.raised in broken_by:
        raise JudgeError(message)
    is_over_limit = ended.ending is Ending.OVER_LIMIT
    raise RefusedError(message if is_over_limit else lead + message, is_over_limit)


# A validator, with any folder that holds copies of its own files, and in which it then runs.
Validator = tuple[Program, Path | None]


class Oracle(NamedTuple):
    jury: Jury
    reference: Program | None
    validators: tuple[Validator, ...]
    further_flags: Command = ()  # for whatever validates

    @property
    def can_validate(self) -> bool:
        """Whether an input that passes `validate` and `solve` is known to be valid."""
        has_strict_reference = self.reference and self.jury.settings.reference_validates
        return bool(self.validators or has_strict_reference)

    def validate(self, worker: Worker, case: Case) -> None:
        """Run every validator with each set of its flags, and refuse unless all accept."""
        valid = checkers.convention_of(self.jury).VALID_STATUS
        for (program, folder), flags in product(self.validators, validator_flags(self.jury, case)):
            flags += self.further_flags
            ended = run_helper(worker, program, flags, case.input, folder, valid)
            if ended.run.exit_status == icpc.VALID_STATUS:
                advice = '; if that means valid, set convention = "icpc"'
                ended = ended._replace(how=ended.how + advice)
            # A validator that crashes on an input, as by reading past its end, has rejected it.
            require_accepted(ended, flags, _NOT_VALID, broken_by=_MISSING_MODULE + _MISSPELT_NAME)

    def solve(self, worker: Worker, case: Case) -> Case:
        """Return the case with the reference's answer, or as it is if there is no reference."""
        if self.reference is None:
            return case
        return case._replace(answer=self.run_reference(worker, case).output)

    def run_reference(self, worker: Worker, case: Case) -> Run:
        """Return a run whose output is the clean answer, from the problem's file or the stream."""
        assert self.reference
        folder = batch.folder_with_input(worker, self.jury.settings, case)
        flags = self.further_flags if self.jury.settings.reference_validates else ()
        ended = run_helper(worker, self.reference, flags, case.input, folder)
        has_crashed = ended.ending is Ending.CRASHED
        lead = "the reference failed on the input: " if has_crashed else _NOT_VALID
        run = require_accepted(ended, lead=lead)
        run = batch.with_output_file(run, self.jury.settings, folder) or run
        return run._replace(output=self.jury.cleaned(worker, run.output))

    def check_answer(self, worker: Worker, case: Case) -> Ruling:
        """Judge a prepared case's answer against the reference's, as if a solution printed it."""
        assert case.answer
        stored, solved = self.jury.cleaned(worker, case.answer), self.run_reference(worker, case)
        ruling = checkers.check(worker, self.jury, case._replace(answer=solved.output), stored)
        return ruling.with_evidence(
            reference=ruling.evidence.expected,
            answer=ruling.evidence.got,
            expected=Excerpt(),
            got=Excerpt(),
        )

    def confirm_answer(self, worker: Worker, case: Case, whose: str = "given") -> None:
        """Refuse a prepared case unless `check_answer` accepts its answer."""
        ruling = self.check_answer(worker, case)
        if ruling.verdict is Verdict.AC:
            return
        message = ruling.message
        if ruling.verdict is Verdict.WA:
            message = f"the reference contradicts the answer {whose}: {message}"
        evidence = ruling.evidence._replace(input=excerpt.case_input(case.input))
        raise RefusedError("\n".join([message, *indented(evidence_lines(evidence))]))


def validator_flags(jury: Jury, case: Case) -> list[Command]:
    """List the arguments of each run that a validator makes on this case."""
    flag_sets = [table.validator for table in jury.flags_for(case) if table.validator is not None]
    return list(dict.fromkeys(flag_sets)) or [()]


def build_oracle(worker: Worker, problem: Problem, trusted_solution: Path | None = None) -> Oracle:
    """Build the validators, and the reference or a trusted solution in its place."""
    settings = problem.settings
    sources = problem.helpers.validators
    validators = tuple(_build_validator(worker, source, problem) for source in sources)
    if settings.interactive or not (trusted_solution or problem.helpers.reference):
        return Oracle(Jury(settings), None, validators)
    jury = build_jury(worker, problem)
    return Oracle(jury, build_answerer(worker, problem, trusted_solution), validators)


def _build_validator(worker: Worker, source: Path, problem: Problem) -> Validator:
    program = build_helper(worker, source, problem)
    if not source.is_dir():
        return program, None
    folder = worker.lasting_folder()
    copy_files(source, folder)
    return program.with_data(source / name for name in walk(source).files), folder


def build_answerer(worker: Worker, problem: Problem, trusted_solution: Path | None) -> Program:
    """Build the trusted solution, or else the reference."""
    settings, source = problem.settings, trusted_solution or problem.helpers.reference
    assert source
    if trusted_solution:
        settings = settings._replace(helper_standard=settings.standard)
    # Without this macro, many a contestant's program opens files of its own.
    return build_helper(worker, source, problem._replace(settings=settings), "-DONLINE_JUDGE")


def preserve_case(worker: Worker, case: Case) -> Case:
    """Move a case from scratch files to a folder of its own, to outlast the work that made it."""
    folder = worker.lasting_folder()
    case = case._replace(input=case.input.rename(folder / "input"))
    if case.answer:
        case = case._replace(answer=case.answer.rename(folder / "answer"))
    return case
