"""Judging one built submission: on one case, and on all of a problem's cases."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from itertools import count, zip_longest
from typing import NamedTuple

from judge.errors import JudgeError, explain
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.grade import excerpt
from judge.grade.jury import Jury
from judge.grade.protocols import batch, choose_protocol, run_tiny_cases
from judge.model import MIB, Case, Problem, Program, Result, Ruling, Run, Verdict, failures_in_full

# A worker takes a stretch of cases, so that it can run the tiny ones at one go. It never takes so
# many that the others could be long idle: with under 48 cases a worker, a stretch is one case.
_STRETCHES_PER_WORKER = 24
_LONGEST_STRETCH = 32

_SMALL_DISK_MIB = 1024


class Contestant(NamedTuple):
    """A submission that has been built, and the jury that it faces."""

    program: Program
    jury: Jury

    def judge(self, worker: Worker, case: Case) -> Result:
        """Run the program on a case, and rule on that. A failure's `output` is a scratch file."""
        try:
            prepared = self.jury.prepare(worker, case)
            run_case = choose_protocol(self.jury, case)
            run, ruling = run_case(worker, self.jury, self.program, prepared)
            return self._result(worker, case, prepared, run, ruling)
        except (JudgeError, OSError) as error:
            return Result(case, Ruling(Verdict.JE, explain(error)))

    def judge_run(self, worker: Worker, case: Case, run: Run) -> Result:
        """Rule on one of the runs that `run_tiny_cases` has made."""
        try:
            ruling = batch.rule_on_stream_run(worker, self.jury, self.program, case, run)
            return self._result(worker, case, case, run, ruling)
        except (JudgeError, OSError) as error:
            return Result(case, Ruling(Verdict.JE, explain(error)))

    def _result(
        self, worker: Worker, case: Case, prepared: Case, run: Run, ruling: Ruling
    ) -> Result:
        if ruling.verdict is Verdict.AC:
            return Result(case, ruling, run.cpu_ms, run.memory_kib)

        # These raise for a full disk or an unreadable answer, which outrank the solution's fault.
        worker.require_disk_space()
        if prepared.answer:
            self.jury.read(worker, prepared.answer)

        ruling = ruling.with_evidence(input=excerpt.opening(prepared.input))
        if not ruling.evidence.finding.lines:  # a sanitizer's finding stands for its long report
            ruling = ruling.with_evidence(stderr=excerpt.last_words(run.stderr))
        return Result(case, ruling, run.cpu_ms, run.memory_kib, run.output)


def judge_cases(
    pool: Pool,
    contestant: Contestant,
    problem: Problem,
    label: str,
    fail_fast: bool,
    keep_outputs: bool,
) -> list[Result]:
    """Share the problem's cases among the workers, and return the results in the cases' order.

    If the disk is nearly full, it then confirms each failure which that could have caused.
    """
    cases = problem.cases
    stretch_length = len(cases) // (_STRETCHES_PER_WORKER * pool.jobs)
    stretch_length = min(max(stretch_length, 1), _LONGEST_STRETCH)
    stretches_done = count(1)
    saver = _OutputSaver(problem)

    def judge_stretch(worker: Worker, start: int) -> list[Result]:
        own_cases = cases[start : start + stretch_length]
        runs_so_far: Sequence[Run] = ()
        if stretch_length > 1:
            with suppress(JudgeError):  # each case then runs by itself, and has its own JE
                runs_so_far = run_tiny_cases(worker, contestant.jury, contestant.program, own_cases)
        results = []
        for index, (case, run) in enumerate(zip_longest(own_cases, runs_so_far), start):
            with worker.scratch_scope():
                if run is None:
                    result = contestant.judge(worker, case)
                else:
                    result = contestant.judge_run(worker, case, run)
                if result.output and keep_outputs:
                    result = saver.save_if_shown(worker, index, result)
                elif result.output:
                    result = result.without_output()
            results.append(result)
            if fail_fast and result.failed:
                break
        pool.progress(label, min(next(stretches_done) * stretch_length, len(cases)), len(cases))
        return results

    def ends_the_judging(results: list[Result]) -> bool:
        return fail_fast and results[-1].failed

    pool.progress(label, 0, len(cases))
    starts = range(0, len(cases), stretch_length)
    results = []
    for stretch_results in pool.map(judge_stretch, starts, until=ends_the_judging):
        results += stretch_results

    room_needed = min(pool.jobs * problem.settings.output_limit, _SMALL_DISK_MIB) * MIB
    if pool.jobs > 1 and pool.worker.free_bytes() < room_needed:
        return [_confirm_alone(pool.worker, contestant, result) for result in results]
    return results


class _OutputSaver:
    """Saves a failure's output from being overwritten, unless it is sure not to be shown."""

    def __init__(self, problem: Problem) -> None:
        self._marked_names = problem.marked_names
        self._saved: dict[int, Result] = {}  # by the index of the case
        self._lock = threading.Lock()

    def save_if_shown(self, worker: Worker, index: int, result: Result) -> Result:
        if result.output is None or result.verdict is Verdict.JE:
            return result.without_output()
        with self._lock:
            candidates = self._saved | {index: result}
            in_case_order = [candidates[each] for each in sorted(candidates)]
            if result not in failures_in_full(in_case_order, self._marked_names):
                return result.without_output()
            self._saved = candidates
        return result._replace(output=result.output.rename(worker.lasting_path()))


def _confirm_alone(worker: Worker, contestant: Contestant, result: Result) -> Result:
    """Judge a failure again, since workers may fill a small disk together and empty it again."""
    if result.verdict not in (Verdict.WA, Verdict.RE):
        return result
    with worker.scratch_scope():
        again = contestant.judge(worker, result.case)
    if again.failed:
        return again._replace(output=result.output)  # the second output went with its scope
    doubt = "it passed only when run alone; is TMPDIR nearly full?"
    return Result(result.case, Ruling(Verdict.JE, doubt))
