"""Building submissions, and judging each on its problem's cases."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.errors import CompileError, JudgeError, explain
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.grade.contestant import Contestant, judge_cases
from judge.grade.jury import build_jury
from judge.grade.marks import award_marks
from judge.languages.build import build
from judge.languages.profile import Profile
from judge.model import Outcome, Problem, Result, Ruling, Verdict


class Submission(NamedTuple):
    """A source, the problem that it is for, and how to build it."""

    problem: Problem
    source: Path
    profile: Profile


def judge(
    pool: Pool,
    submissions: Sequence[Submission],
    fail_fast: bool = False,
    keep_outputs: bool = False,
) -> Iterator[Outcome]:
    """Build all the submissions at once, and then yield the outcome of each in turn.

    With `keep_outputs`, the failures that a report shows in full have their `output`.
    """
    builds = pool.map(_try_to_build, submissions, "compiling")
    share_a_problem = len({each.problem.name for each in submissions}) < len(submissions)
    for number, (submission, built) in enumerate(zip(submissions, builds, strict=True), 1):
        problem, source = submission.problem, submission.source
        if isinstance(built, Ruling):
            marks = award_marks(problem.groups, (), compiled=built.verdict is not Verdict.CE)
            yield Outcome(problem, source, built.verdict, built.message, marks=marks)
            continue
        label = problem.name
        if share_a_problem:
            label = f"{number} of {len(submissions)}: {source.name}"
        results = judge_cases(pool, built, problem, label, fail_fast, keep_outputs)
        yield Outcome(
            problem,
            source,
            _overall_verdict(results),
            results=tuple(results),
            program=built.program,
            marks=award_marks(problem.groups, results),
        )


def build_contestant(worker: Worker, submission: Submission) -> Contestant:
    jury = build_jury(worker, submission.problem)
    return Contestant(build(worker, submission.source, submission.profile), jury)


def require_cases(problem: Problem) -> None:
    """Raise unless the problem has loaded, and has cases for itself and for each of its groups."""
    if problem.error:
        raise JudgeError(problem.error)
    if not problem.cases:
        advice = "add NAME.in and NAME.out there, or use `judge add`"
        raise JudgeError(f"{problem.testdata} has no cases; {advice}")
    for matched in problem.groups:
        if matched.unmatched:
            raise JudgeError(
                f"{problem.settings_file}: group {matched.group.name}:"
                f" no case matches '{matched.unmatched[0]}'; mend it, or add one"
            )


def raise_on_judge_error(result: Result) -> None:
    """Raise for a JE, which a search must not mistake for a bug that it has found."""
    if result.verdict is Verdict.JE:
        evidence = result.ruling.evidence
        lines = [result.ruling.message, *evidence.checker.lines, *evidence.reason.lines]
        raise JudgeError("\n  ".join(lines))


def _try_to_build(worker: Worker, submission: Submission) -> Contestant | Ruling:
    """Build a submission, or return the CE or JE that says why it cannot run."""
    try:
        require_cases(submission.problem)
        return build_contestant(worker, submission)
    except CompileError as error:
        return Ruling(Verdict.CE, str(error))
    except (JudgeError, OSError) as error:
        return Ruling(Verdict.JE, explain(error))


def _overall_verdict(results: list[Result]) -> Verdict:
    failures = [result.verdict for result in results if result.failed]
    if Verdict.JE in failures:
        return Verdict.JE
    return failures[0] if failures else Verdict.AC
