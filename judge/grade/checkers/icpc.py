"""The ICPC's convention: status 42 accepts, 43 rejects, and all else is in a feedback folder."""

from pathlib import Path

from judge.execute.worker import Worker
from judge.formats.text import Text
from judge.grade.checkers.convention import Interaction, ruling_of, share_of
from judge.grade.jury import Jury
from judge.model import Case, Command, JudgeError, Program, Ruling, Run

VALID = 42
_WRONG = 43


def check(worker: Worker, jury: Jury, case: Case, output: Path) -> Ruling:
    assert jury.checker
    feedback = worker.new_folder()
    run = worker.run(jury.checker, _arguments(worker, jury, case, feedback), stdin=output)
    return ruling_of(jury.checker, "checker", run, *_read(jury, case, run, feedback))


def interact(worker: Worker, jury: Jury, program: Program, case: Case) -> Interaction:
    assert jury.interactor
    feedback = worker.new_folder()
    arguments = _arguments(worker, jury, case, feedback)
    ours, run = worker.pair(program, jury.interactor, arguments, stops=range(_WRONG, _WRONG + 1))
    return Interaction(
        ours, run, ruling_of(jury.interactor, "interactor", run, *_read(jury, case, run, feedback))
    )


def _arguments(worker: Worker, jury: Jury, case: Case, feedback: Path) -> Command:
    return (*jury.files(worker, case), f"{feedback}/", *jury.checker_flags(case))


def _read(jury: Jury, case: Case, run: Run, feedback: Path) -> tuple[bytes, float | None]:
    """The message, and the share."""
    left = {
        path.name: Text(path, None).read(0, 8192) for path in feedback.iterdir() if path.is_file()
    }
    if "nextpass.in" in left:
        raise JudgeError("the checker asks for another pass, which this judge does not run")
    messages = left.get("judgemessage.txt", b"") + left.get("teammessage.txt", b"")
    said = run.stderr if run.raised or not messages else messages
    if run.exit_status != VALID:
        return said, 0 if run.exit_status == _WRONG else None
    if "score_multiplier.txt" in left:
        return said, share_of(left["score_multiplier.txt"], None)
    full_score, groups = jury.full_score(case), jury.settings.groups
    if "score.txt" in left and (full_score or any(case.name in g.members for g in groups)):
        return said, share_of(left["score.txt"], full_score)
    return said, 1
