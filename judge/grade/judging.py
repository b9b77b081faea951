"""The one loop that builds sources and judges them, for every command."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.execute.build import Profile, build
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.grade import excerpt
from judge.grade.jury import Jury, summon
from judge.grade.protocols import play
from judge.model import (
    Case,
    CompileError,
    JudgeError,
    Outcome,
    Problem,
    Program,
    Result,
    Ruling,
    Verdict,
    explain,
)


class Submission(NamedTuple):
    """A source, the problem that it is for, and how to build it."""

    problem: Problem
    source: Path
    profile: Profile


class Contestant(NamedTuple):
    """A submission that has been built, and the jury that it faces."""

    program: Program
    jury: Jury

    def judge(self, worker: Worker, case: Case) -> Result:
        try:
            opened = self.jury.open(worker, case)
            run, ruling = play(worker, self.jury, self.program, opened)
            if ruling.verdict is not Verdict.AC:
                worker.require_disk_space()
                if opened.answer:  # a fault in the data outranks the solution's
                    self.jury.read(worker, opened.answer)
                ruling = ruling.showing(input=excerpt.opening(opened.input))
        except (JudgeError, OSError) as error:
            return Result(case, Ruling(Verdict.JE, explain(error)))
        return Result(case, ruling, run.cpu_ms, run.memory_kib)


def enter(worker: Worker, submission: Submission) -> Contestant:
    problem, source, profile = submission
    jury = summon(worker, problem)
    return Contestant(build(worker, source, profile), jury)


def require_cases(problem: Problem) -> None:
    if problem.error:
        raise JudgeError(problem.error)
    if not problem.cases:
        advice = "add NAME.in and NAME.out there, or use `judge add`"
        raise JudgeError(f"{problem.testdata} has no cases; {advice}")


def judge(
    pool: Pool, submissions: Sequence[Submission], fail_fast: bool = False
) -> Iterator[Outcome]:
    def prepare(worker: Worker, submission: Submission) -> Contestant | Outcome:
        problem, source, _ = submission
        try:
            require_cases(problem)
            return enter(worker, submission)
        except CompileError as error:
            return Outcome(problem, source, Verdict.CE, str(error))
        except (JudgeError, OSError) as error:
            return Outcome(problem, source, Verdict.JE, explain(error))

    prepared = pool.map(prepare, submissions, "compiling")
    for (problem, source, _), built in zip(submissions, prepared, strict=True):
        if isinstance(built, Outcome):
            yield built
            continue
        results = pool.map(
            built.judge, problem.cases, problem.name, lambda r: fail_fast and r.failed
        )
        verdicts = [result.verdict for result in results if result.failed]
        verdict = Verdict.JE if Verdict.JE in verdicts else next(iter(verdicts), Verdict.AC)
        yield Outcome(problem, source, verdict, "", tuple(results), built.program)


def trusted(result: Result) -> Result:
    """A search must not mistake the judge's own fault for a finding."""
    if result.verdict is Verdict.JE:
        raise JudgeError(
            "\n  ".join([result.ruling.message, *result.ruling.evidence.checker.lines])
        )
    return result
