"""Building submissions, and judging each on its problem's cases."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core.build.building import build
from judge.core.build.profile import Profile
from judge.core.errors import CompileError, JudgeError, explain
from judge.core.files.memo import Trace
from judge.core.grade.contestant import Contestant
from judge.core.grade.jury import build_jury
from judge.core.grade.marks import award_marks
from judge.core.grade.passes import Passes
from judge.core.grade.scorecard import Scorecard
from judge.core.model import Outcome, Problem, Result, Verdict
from judge.core.problem.programs import require_source
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.core.wording import hint


class Submission(NamedTuple):
    """A source, the problem that it is for, and how to build it."""

    problem: Problem
    source: Path
    profile: Profile


def judge(pool: Pool, submissions: Sequence[Submission], fail_fast: bool = False) -> list[Outcome]:
    """Do as `judge_in_turn` does, for a caller that wants all the outcomes at once."""
    return list(judge_in_turn(pool, submissions, fail_fast))


def judge_in_turn(
    pool: Pool,
    submissions: Sequence[Submission],
    fail_fast: bool = False,
    keep_outputs: bool = False,
    passes: Passes | None = None,
) -> Iterator[Outcome]:
    """Build all the submissions, share out all their cases, and yield the outcomes in order.

    With `keep_outputs`, the failures that a report shows in full have their `output`.
    """

    traces = [Trace() for _ in submissions]

    def prepare(worker: Worker, job: tuple[Submission, Trace]) -> Outcome | Scorecard:
        """Return a scorecard to fill in, or the outcome if no case is to run."""
        submission, trace = job
        try:
            if submission.problem.error or submission.problem.cases:
                require_cases(submission.problem)
            with worker.tracing(trace):
                built = build_contestant(worker, submission)
        except CompileError as error:
            return _outcome_of_no_run(submission, Verdict.CE, str(error))
        except (JudgeError, OSError) as error:
            return _outcome_of_no_run(submission, Verdict.JE, explain(error))
        if not submission.problem.cases:
            lack = _outcome_of_no_run(submission, Verdict.JE, _lack_of_cases(submission.problem))
            return lack._replace(program=built.program)
        if passes and (earlier := passes.before_run(submission.problem, built, trace)):
            return _outcome(submission, built, earlier)._replace(is_unchanged=True)
        return Scorecard(built, submission.problem, trace, fail_fast, keep_outputs)

    entries = pool.map(
        prepare, list(zip(_with_peers(submissions), traces, strict=True)), "compiling"
    )
    cards = [entry for entry in entries if isinstance(entry, Scorecard)]
    jobs = [(card, index) for card in cards for index in range(len(card.problem.cases))]
    finished = pool.each(lambda worker, job: job[0].judge_case(worker, job[1]), jobs)
    cases_done = 0
    labels = _labels(submissions)
    for submission, label, entry, trace in zip(submissions, labels, entries, traces, strict=True):
        if isinstance(entry, Scorecard):
            for _ in entry.problem.cases:
                pool.progress(label, cases_done, len(jobs))
                next(finished, None)  # wait for one job, which leaves its result on the scorecard
                cases_done += 1
            if entry.may_blame_full_disk(pool):
                list(finished)  # wait until every worker is idle
                entry.judge_failures_alone(pool.worker)
            entry = _outcome(submission, entry.contestant, entry.results())
        if passes:
            passes.after_run(entry)
        yield entry._replace(dependencies=frozenset(trace.files))


def _labels(submissions: Sequence[Submission]) -> list[str]:
    """Name each submission for the progress line."""
    names = [each.problem.name for each in submissions]
    if len(names) == 1:
        return names
    if len(set(names)) < len(names):
        names = [each.source.name for each in submissions]
    return [f"{n:,} of {len(names):,}: {name}, case" for n, name in enumerate(names, 1)]


def _with_peers(submissions: Sequence[Submission]) -> list[Submission]:
    """Tell each build which others are like it, so that they can share a precompiled header."""

    def how_built(profile: Profile) -> object:
        return profile.standards, profile.flags, profile.cxxflags

    sources = defaultdict(list)
    for each in submissions:
        sources[how_built(each.profile)].append(each.source)
    peers = {how: tuple(alike) for how, alike in sources.items()}
    return [
        each._replace(profile=each.profile._replace(peers=peers[how_built(each.profile)]))
        for each in submissions
    ]


def build_contestant(worker: Worker, submission: Submission) -> Contestant:
    require_source(submission.problem, submission.source)
    jury = build_jury(worker, submission.problem)
    program = build(worker, submission.source, submission.profile)
    return Contestant(program, jury)


def require_cases(problem: Problem) -> None:
    """Raise unless the problem has loaded, and has cases for itself and for each of its groups."""
    if problem.error:
        raise JudgeError(problem.error)
    if not problem.cases:
        raise JudgeError(_lack_of_cases(problem))
    for matched in problem.groups:
        if matched.unmatched:
            raise JudgeError(
                f"{problem.settings_file}: group {matched.group.name}:"
                f" no case matches '{matched.unmatched[0]}'; mend it, or add one"
            )


def _lack_of_cases(problem: Problem) -> str:
    advice = f"add NAME.in and NAME.out there, or use {hint('add', problem.name, 'NAME')}"
    return f"{problem.testdata} has no cases; {advice}"


def _outcome_of_no_run(submission: Submission, verdict: Verdict, message: str) -> Outcome:
    problem = submission.problem
    marks = award_marks(problem.groups, (), compiled=verdict is not Verdict.CE)
    return Outcome(problem, submission.source, verdict, message, marks=marks)


def _outcome(submission: Submission, contestant: Contestant, results: list[Result]) -> Outcome:
    return Outcome(
        submission.problem,
        submission.source,
        _overall_verdict(results),
        results=tuple(results),
        program=contestant.program,
        marks=award_marks(submission.problem.groups, results),
    )


def _overall_verdict(results: list[Result]) -> Verdict:
    failures = [result.verdict for result in results if result.failed]
    if Verdict.JE in failures:
        return Verdict.JE
    return failures[0] if failures else Verdict.AC
