"""Building submissions, and judging each on its problem's cases."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core.build.building import build
from judge.core.build.profile import Profile
from judge.core.errors import CompileError, JudgeError, explain
from judge.core.grade.case_queue import CaseQueue
from judge.core.grade.contestant import Contestant
from judge.core.grade.jury import build_jury
from judge.core.grade.marks import award_marks
from judge.core.grade.passes import Passes
from judge.core.model import Outcome, Problem, Result, Ruling, Verdict
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker


class Submission(NamedTuple):
    """A source, the problem that it is for, and how to build it."""

    problem: Problem
    source: Path
    profile: Profile
    linked: tuple[Path, ...] = ()  # further sources of the same program


def judge(
    pool: Pool,
    submissions: Sequence[Submission],
    fail_fast: bool = False,
    keep_outputs: bool = False,
    passes: Passes | None = None,
    report: Callable[[Outcome], None] = lambda outcome: None,
) -> list[Outcome]:
    """Build all the submissions, and then share the cases of them all among the workers.

    `report` gets the outcomes in order, each as soon as it is known. With `keep_outputs`, the
    failures that a report shows in full have their `output`.
    """

    def prepare(worker: Worker, submission: Submission) -> Outcome | CaseQueue:
        built = _try_to_build(worker, submission)
        if isinstance(built, Ruling):
            return _outcome_of_no_run(submission, built)
        if passes and (earlier := passes.before_run(submission.problem, built)):
            outcome = _outcome(submission, built, earlier.results)
            dependencies = (*outcome.dependencies, *earlier.imports)
            return outcome._replace(is_unchanged=True, dependencies=dependencies)
        return CaseQueue(built, submission.problem, pool.jobs, fail_fast, keep_outputs)

    def conclude(outcome: Outcome) -> None:
        if passes:
            passes.after_run(outcome)
        report(outcome)

    entries = pool.map(prepare, _with_peers(submissions), "compiling")
    return _Judging(pool, submissions, entries, conclude).run()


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


class _Judging:
    """The running of the cases. Each submission has a queue of them, or its outcome already."""

    def __init__(
        self,
        pool: Pool,
        submissions: Sequence[Submission],
        entries: list[Outcome | CaseQueue],
        conclude: Callable[[Outcome], None],
    ) -> None:
        self._pool = pool
        self._submissions = submissions
        self._entries = entries
        self._conclude = conclude
        self._outcomes: list[Outcome] = []
        queues = [entry for entry in entries if isinstance(entry, CaseQueue)]
        self._work = [(queue, stretch) for queue in queues for stretch in queue.stretches]
        self._cases_done = 0
        self._cases_in_all = sum(len(stretch) for _, stretch in self._work)
        self._share_a_problem = len({each.problem.name for each in submissions}) < len(submissions)

    def run(self) -> list[Outcome]:
        self._conclude_in_order(others_are_busy=True)
        self._show_progress()
        self._pool.map(self._judge_stretch, self._work)
        self._conclude_in_order(others_are_busy=False)
        return self._outcomes

    def _judge_stretch(self, worker: Worker, work: tuple[CaseQueue, range]) -> None:
        queue, stretch = work
        queue.judge_stretch(worker, stretch)
        self._cases_done += len(stretch)
        # Only the calling thread hears Ctrl-C, and so cannot report a run that this has cut short.
        if worker is self._pool.worker:
            self._conclude_in_order(others_are_busy=True)
        self._show_progress()

    def _conclude_in_order(self, others_are_busy: bool) -> None:
        worker = self._pool.worker
        for index in range(len(self._outcomes), len(self._entries)):
            entry = self._entries[index]
            if isinstance(entry, CaseQueue):
                if not entry.is_done:
                    return
                needs_confirming = entry.needs_confirming(worker)
                if needs_confirming and others_are_busy:
                    return
                results = entry.confirmed_results(worker) if needs_confirming else entry.results()
                entry = _outcome(self._submissions[index], entry.contestant, results)
            self._outcomes.append(entry)
            self._conclude(entry)

    def _show_progress(self) -> None:
        concluded, total = len(self._outcomes), len(self._submissions)
        if concluded == total:
            return
        submission = self._submissions[concluded]
        label = submission.source.name if self._share_a_problem else submission.problem.name
        if total > 1:
            label = f"{concluded + 1:,} of {total:,}: {label}, case"
        self._pool.progress(label, self._cases_done, self._cases_in_all)


def build_contestant(worker: Worker, submission: Submission) -> Contestant:
    jury = build_jury(worker, submission.problem)
    program = build(worker, submission.source, submission.profile, submission.linked)
    return Contestant(program, jury)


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


def _outcome_of_no_run(submission: Submission, ruling: Ruling) -> Outcome:
    problem = submission.problem
    marks = award_marks(problem.groups, (), compiled=ruling.verdict is not Verdict.CE)
    return Outcome(problem, submission.source, ruling.verdict, ruling.message, marks=marks)


def _outcome(submission: Submission, contestant: Contestant, results: list[Result]) -> Outcome:
    headers = [header for program in contestant.programs for header in program.headers]
    return Outcome(
        submission.problem,
        submission.source,
        _overall_verdict(results),
        results=tuple(results),
        program=contestant.program,
        marks=award_marks(submission.problem.groups, results),
        dependencies=(*headers, *contestant.imports),
    )


def _overall_verdict(results: list[Result]) -> Verdict:
    failures = [result.verdict for result in results if result.failed]
    if Verdict.JE in failures:
        return Verdict.JE
    return failures[0] if failures else Verdict.AC
