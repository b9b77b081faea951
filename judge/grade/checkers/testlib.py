"""testlib's convention: status 0 accepts, 1 and 2 reject, and 7 gives `points SHARE`."""

import re
from pathlib import Path

from judge.execute.worker import Worker
from judge.formats.text import Text
from judge.grade.checkers.convention import Interaction, ruling_of, share_of
from judge.grade.jury import Jury
from judge.model import Case, Program, Ruling, Run

VALID = 0
_POINTS = 7


def check(worker: Worker, jury: Jury, case: Case, output: Path) -> Ruling:
    assert jury.checker
    given, answer = jury.files(worker, case)
    run = worker.run(
        jury.checker, (*jury.checker_flags(case), given, str(output.absolute()), answer)
    )
    said = run.stderr or (Text(run.output, None).read(0, 8192) if run.output_bytes else b"")
    return ruling_of(jury.checker, "checker", run, *_read(run, said, jury.full_score(case)))


def interact(worker: Worker, jury: Jury, program: Program, case: Case) -> Interaction:
    assert jury.interactor
    (given, answer), log = jury.files(worker, case), worker.write()
    arguments = (*jury.checker_flags(case), given, str(log), answer)
    ours, run = worker.pair(program, jury.interactor, arguments, stops=range(1, 4))
    ruling = ruling_of(
        jury.interactor, "interactor", run, *_read(run, run.stderr, jury.full_score(case))
    )
    return Interaction(ours, run, ruling, log)


def _read(run: Run, said: bytes, full_score: float | None) -> tuple[bytes, float | None]:
    """The message, and the share."""
    if said.startswith(b"partially correct"):  # _pc(K) exits with K, and K has no agreed worth
        return said, 0
    if run.exit_status == _POINTS and (points := re.search(rb"(?m)^points\s+(\S+)\s?", said)):
        return said[: points.start()] + said[points.end() :], share_of(points[1], full_score)
    return said, {0: 1, 1: 0, 2: 0}.get(run.exit_status)
