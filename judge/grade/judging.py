"""The one loop that builds sources and judges them, for every command."""

from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from judge.execute.build import Profile, build
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.grade import excerpt
from judge.grade.jury import Jury, summon
from judge.grade.marks import marks
from judge.grade.protocols import play
from judge.grade.protocols.batch import plain_inputs
from judge.model import (
    FAILURES_IN_FULL,
    MIB,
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

_STRETCHES_A_WORKER = 24
_LONGEST_STRETCH = 32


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
                if not ruling.evidence.finding.lines:
                    ruling = ruling.showing(stderr=excerpt.last_words(run.stderr))
        except (JudgeError, OSError) as error:
            return Result(case, Ruling(Verdict.JE, explain(error)))
        return Result(
            case,
            ruling,
            run.cpu_ms,
            run.memory_kib,
            None if ruling.verdict is Verdict.AC else run.output,
        )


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
    for number, ((problem, source, _), built) in enumerate(
        zip(submissions, prepared, strict=True), 1
    ):
        groups = problem.settings.groups
        if isinstance(built, Ruling):
            nothing = marks(groups, (), compiled=built.verdict is not Verdict.CE)
            yield Outcome(problem, source, built.verdict, built.message, marks=nothing)
            continue
        label = f"{number} of {len(submissions)}: {source.name}" if several else problem.name
        results = _results(pool, built, problem, label, fail_fast, FAILURES_IN_FULL * keep_outputs)
        verdicts = [result.verdict for result in results if result.failed]
        verdict = Verdict.JE if Verdict.JE in verdicts else next(iter(verdicts), Verdict.AC)
        yield Outcome(
            problem, source, verdict, "", tuple(results), built.program, marks(groups, results)
        )


def _results(
    pool: Pool, contestant: Contestant, problem: Problem, label: str, fail_fast: bool, outputs: int
) -> list[Result]:
    """The first few failures, in the order in which they are shown, keep their outputs."""
    cases, marked, ranks, done = problem.cases, problem.marked, list[tuple[bool, int]](), count(1)
    # A worker takes several cases at once only where that cannot leave the others long idle.
    stretch = max(min(len(cases) // (_STRETCHES_A_WORKER * pool.jobs), _LONGEST_STRETCH), 1)

    def judge_case(worker: Worker, index: int) -> Result:
        result = contestant.judge(worker, cases[index])
        if result.output is None:
            return result
        rank = result.case.name not in marked, index
        if result.verdict is Verdict.JE or sum(other < rank for other in ranks) >= outputs:
            return result._replace(output=None)
        ranks.append(rank)
        return result._replace(output=result.output.rename(worker.lasting_path()))

    def judge_stretch(worker: Worker, start: int) -> list[Result]:
        indexes, found = range(start, min(start + stretch, len(cases))), []
        ahead = plain_inputs(contestant.jury, cases[start : indexes.stop]) if stretch > 1 else []
        with worker.running_ahead(contestant.program, ahead):
            for index in indexes:
                found.append(worker.perform(judge_case, index))
                if fail_fast and found[-1].failed:
                    break
        pool.progress(label, min(next(done) * stretch, len(cases)), len(cases))
        return found

    pool.progress(label, 0, len(cases))
    starts = range(0, len(cases), stretch)
    stretches = pool.map(judge_stretch, starts, until=lambda found: fail_fast and found[-1].failed)
    results = [result for found in stretches for result in found]
    # Workers may have filled a small disk together, and emptied it again. One alone would notice.
    room = min(pool.jobs * problem.settings.output_limit, 1024) * MIB
    if pool.jobs > 1 and pool.worker.free_bytes() < room:
        for index, result in enumerate(results):
            if result.verdict in (Verdict.WA, Verdict.RE):
                again = pool.worker.perform(contestant.judge, result.case)._replace(
                    output=result.output
                )
                full = Ruling(Verdict.JE, "it passed only when run alone; is TMPDIR nearly full?")
                results[index] = again if again.failed else Result(result.case, full)
    return results


def trusted(result: Result) -> Result:
    """A search must not mistake the judge's own fault for a finding."""
    if result.verdict is Verdict.JE:
        _, message, evidence, _ = result.ruling
        raise JudgeError("\n  ".join([message, *evidence.checker.lines, *evidence.reason.lines]))
    return result
