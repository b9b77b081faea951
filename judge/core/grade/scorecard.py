"""One contestant's results, which the workers fill in case by case, in any order."""

import threading
import time
from pathlib import Path

from judge.core.files.digests import stamp
from judge.core.files.memo import Trace
from judge.core.grade.contestant import Contestant
from judge.core.model import MIB, Case, Problem, Result, Ruling, Verdict, failures_in_full
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker

_SMALL_DISK_MIB = 1024
_VERDICTS_OF_A_FULL_DISK = (Verdict.WA, Verdict.RE)


class Scorecard:
    def __init__(
        self,
        contestant: Contestant,
        problem: Problem,
        trace: Trace,
        fail_fast: bool,
        keep_outputs: bool,
    ) -> None:
        self.contestant = contestant
        self.problem = problem
        self._trace = trace
        self._fail_fast = fail_fast
        self._keep_outputs = keep_outputs
        self._results: dict[int, Result] = {}  # by the index of the case
        self._with_output: dict[int, Result] = {}  # those of them whose output has been saved
        self._last_wanted = len(problem.cases) - 1
        self._lock = threading.Lock()

    def judge_case(self, worker: Worker, index: int) -> None:
        if index > self._last_wanted:
            return
        with worker.tracing(self._trace):
            result = self.contestant.judge(worker, self.problem.cases[index])
        if result.failed and (saved := self._saved_during_run(result.case)):
            doubt = f"{saved[0]} changed during the run; run again"
            result = Result(result.case, Ruling(Verdict.JE, doubt))
        with self._lock:
            self._results[index] = self._save_output_if_shown(worker, index, result)
            if self._fail_fast and result.failed:
                self._last_wanted = min(self._last_wanted, index)

    def results(self) -> list[Result]:
        """List the results in the cases' order, as if one worker had judged them all."""
        return [self._results[index] for index in range(self._last_wanted + 1)]

    def may_blame_full_disk(self, pool: Pool) -> bool:
        """Tell whether the workers may have caused a failure, by filling a small disk together."""
        verdicts = {result.verdict for result in self.results()}
        if pool.jobs == 1 or verdicts.isdisjoint(_VERDICTS_OF_A_FULL_DISK):
            return False
        room_needed = min(pool.jobs * self.problem.settings.output_limit, _SMALL_DISK_MIB) * MIB
        return pool.worker.free_bytes() < room_needed

    def judge_failures_alone(self, worker: Worker) -> None:
        """Judge again each failure that a full disk could cause. No other worker may be busy."""
        for index, result in enumerate(self.results()):
            if result.verdict not in _VERDICTS_OF_A_FULL_DISK:
                continue
            with worker.scratch_scope():  # which takes the second run's files with it
                again = self.contestant.judge(worker, result.case)
            if again.failed:
                self._results[index] = again._replace(output=result.output, stderr=result.stderr)
            else:
                doubt = "it passed only when run alone; is TMPDIR nearly full?"
                self._results[index] = Result(result.case, Ruling(Verdict.JE, doubt))

    def _saved_during_run(self, case: Case) -> list[Path]:
        """List the case's files that may not belong with the others, as the program met them."""
        during = range(self._trace.started_ns, time.time_ns())  # a server's clock may be ahead
        return [path for path in case.files if (seen := stamp(path)) and seen[0] in during]

    def _save_output_if_shown(self, worker: Worker, index: int, result: Result) -> Result:
        """Save a failure's output from being overwritten, unless it is sure not to be shown."""
        if not self._keep_outputs or result.output is None or result.verdict is Verdict.JE:
            return result.without_output()
        candidates = self._with_output | {index: result}
        in_case_order = [candidates[each] for each in sorted(candidates)]
        if result not in failures_in_full(in_case_order, self.problem.marked_names):
            return result.without_output()
        self._with_output = candidates
        stderr = result.stderr.rename(worker.lasting_path()) if result.stderr else None
        return result._replace(output=result.output.rename(worker.lasting_path()), stderr=stderr)
