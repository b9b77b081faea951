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

_NO_CASES = "{} has no cases; add NAME.in and NAME.out there"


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
            lack = _NO_CASES.format(submission.problem.testdata)
            return _outcome_of_no_run(submission, Verdict.JE, lack)._replace(program=built.program)
        if passes and (earlier := passes.before_run(submission.problem, built, trace)):
            return _outcome(submission, built, earlier)._replace(is_unchanged=True)
        return Scorecard(built, submission.problem, trace, fail_fast, keep_outputs)

    builds = list(zip(_with_peers(submissions), traces, strict=True))
    entries = pool.map(prepare, builds, "compiling")
    cards = [entry for entry in entries if isinstance(entry, Scorecard)]
    jobs = [(card, index) for card in cards for index in range(len(card.problem.cases))]
    finished = pool.each(lambda worker, job: job[0].judge_case(worker, job[1]), jobs)
    cases_done = 0
    for submission, entry, trace in zip(submissions, entries, traces, strict=True):
        if isinstance(entry, Scorecard):
            for _ in entry.problem.cases:
                pool.progress(submission.problem.name, cases_done, len(jobs))
                next(finished, None)  # wait for one job, which leaves its result on the scorecard
                cases_done += 1
            if entry.may_blame_full_disk(pool):
                list(finished)  # wait until every worker is idle
                entry.judge_failures_alone(pool.worker)
            entry = _outcome(submission, entry.contestant, entry.results())
        if passes:
            passes.after_run(entry)
        yield entry._replace(dependencies=frozenset(trace.files))


def _with_peers(submissions: Sequence[Submission]) -> Iterator[Submission]:
    """Tell each build which others are like it, so that they can share a precompiled header."""
    profiles = [each.profile for each in submissions]
    ways = [(profile.standards, profile.flags, profile.cxxflags) for profile in profiles]
    sources = defaultdict(list)
    for way, each in zip(ways, submissions, strict=True):
        sources[way].append(each.source)
    peers = {way: tuple(alike) for way, alike in sources.items()}
    for way, each in zip(ways, submissions, strict=True):
        yield each._replace(profile=each.profile._replace(peers=peers[way]))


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
        raise JudgeError(_NO_CASES.format(problem.testdata))
    for matched in problem.groups:
        if matched.unmatched:
            raise JudgeError(
                f"{problem.settings_file}: group {matched.group.name}:"
                f" no case matches '{matched.unmatched[0]}'; mend it, or add one"
            )


def _outcome_of_no_run(submission: Submission, verdict: Verdict, message: str) -> Outcome:
    problem = submission.problem
    marks = award_marks(problem.groups, (), compiled=verdict is not Verdict.CE)
    return Outcome(problem, submission.source, verdict, message, marks=marks)


def _outcome(submission: Submission, contestant: Contestant, results: list[Result]) -> Outcome:
    problem, source, _ = submission
    faults = [result.verdict for result in results if result.failed]
    verdict = Verdict.JE if Verdict.JE in faults else next(iter(faults), Verdict.AC)
    marks = award_marks(problem.groups, results)
    return Outcome(problem, source, verdict, "", tuple(results), contestant.program, marks)
