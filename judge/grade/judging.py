"""The one loop that builds sources and judges them, for every command."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.execute.build import Profile, build
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.grade.contestant import Contestant, judge_cases
from judge.grade.jury import summon
from judge.grade.marks import marks
from judge.model import (
    FAILURES_IN_FULL,
    CompileError,
    JudgeError,
    Outcome,
    Problem,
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
    for group in problem.settings.groups:
        if group.unmatched:
            where = f"{problem.folder / 'problem.toml'}: group {group.name}"
            raise JudgeError(
                f"{where}: no case matches '{group.unmatched[0]}'; mend it, or add one"
            )


def judge(
    pool: Pool,
    submissions: Sequence[Submission],
    fail_fast: bool = False,
    keep_outputs: bool = False,
) -> Iterator[Outcome]:
    def prepare(worker: Worker, submission: Submission) -> Contestant | Ruling:
        try:
            require_cases(submission.problem)
            return enter(worker, submission)
        except CompileError as error:
            return Ruling(Verdict.CE, str(error))
        except (JudgeError, OSError) as error:
            return Ruling(Verdict.JE, explain(error))

    prepared = pool.map(prepare, submissions, "compiling")
    several = len({submission.problem.name for submission in submissions}) < len(submissions)
    for number, built in enumerate(prepared, 1):
        problem, source, _ = submissions[number - 1]
        groups = problem.settings.groups
        if isinstance(built, Ruling):
            nothing = marks(groups, (), compiled=built.verdict is not Verdict.CE)
            yield Outcome(problem, source, built.verdict, built.message, marks=nothing)
            continue
        label = f"{number} of {len(submissions)}: {source.name}" if several else problem.name
        outputs = FAILURES_IN_FULL if keep_outputs else 0
        results = tuple(judge_cases(pool, built, problem, label, fail_fast, outputs))
        verdicts = [result.verdict for result in results if result.failed]
        verdict = Verdict.JE if Verdict.JE in verdicts else next(iter(verdicts), Verdict.AC)
        yield Outcome(problem, source, verdict, "", results, built.program, marks(groups, results))


def trusted(result: Result) -> Result:
    """A search must not mistake the judge's own fault for a finding."""
    if result.verdict is Verdict.JE:
        _, message, evidence, _ = result.ruling
        raise JudgeError("\n  ".join([message, *evidence.checker.lines, *evidence.reason.lines]))
    return result
