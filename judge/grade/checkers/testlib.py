"""A problem's own checker, in testlib's convention."""

from pathlib import Path

from judge.execute.worker import Worker
from judge.formats.text import Text
from judge.grade import excerpt
from judge.grade.faults import fault_of
from judge.grade.jury import Jury
from judge.model import ACCEPTED, Case, Evidence, Ruling, Verdict


def check(worker: Worker, jury: Jury, case: Case, output: Path) -> Ruling:
    assert jury.checker and case.answer
    source, paths = jury.checker.source, (case.input, output, jury.read(worker, case.answer).path)
    run = worker.run(jury.checker, tuple(str(path.absolute()) for path in paths))
    fault = fault_of(run, jury.checker)
    if fault is None:
        return ACCEPTED
    said = excerpt.last_words(run.stderr or Text(run.output, None).read(0, 4096))
    evidence = Evidence(got=excerpt.opening(output), checker=said)
    # An uncaught Python exception also gives status 1, but it is no judgement.
    if b"Traceback (most recent call last)" in run.stderr and source.suffix == ".py":
        return Ruling(Verdict.JE, f"{source} raised an exception", evidence)
    if fault.verdict is Verdict.RE and run.exit_status in (1, 2):
        return Ruling(Verdict.WA, "the checker rejected the output", evidence)
    return Ruling(Verdict.JE, f"{source} {fault.message}", evidence)
