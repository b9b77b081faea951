"""One contestant's cases, cut into stretches that any worker may judge."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from judge.core.errors import JudgeError
from judge.core.grade.contestant import Contestant
from judge.core.grade.protocols import run_tiny_cases
from judge.core.model import MIB, Problem, Result, Ruling, Run, Verdict, failures_in_full
from judge.core.run.worker import Worker

# A worker takes a stretch of cases, so that it can run the tiny ones at one go. It never takes so
# many that the others could be long idle: with under 48 cases a worker, a stretch is one case.
_STRETCHES_PER_WORKER = 24
_LONGEST_STRETCH = 32

_SMALL_DISK_MIB = 1024
_VERDICTS_OF_A_FULL_DISK = (Verdict.WA, Verdict.RE)


class CaseQueue:
    def __init__(
        self,
        contestant: Contestant,
        problem: Problem,
        jobs: int,
        fail_fast: bool,
        keep_outputs: bool,
    ) -> None:
        self.contestant = contestant
        self._problem = problem
        self._jobs = jobs
        self._fail_fast = fail_fast
        self._saver = _OutputSaver(problem) if keep_outputs else None
        indices = range(len(problem.cases))
        length = min(max(len(indices) // (_STRETCHES_PER_WORKER * jobs), 1), _LONGEST_STRETCH)
        self.stretches = [indices[start : start + length] for start in indices[::length]]
        self._results: dict[range, list[Result]] = {}  # of each stretch that is done
        self._stops: list[int] = []  # with `fail_fast`, the indices of the failures

    @property
    def is_done(self) -> bool:
        return len(self._results) == len(self.stretches)

    def judge_stretch(self, worker: Worker, stretch: range) -> None:
        is_past_a_stop = any(stop < stretch.start for stop in self._stops)
        self._results[stretch] = [] if is_past_a_stop else self._judge(worker, stretch)

    def results(self) -> list[Result]:
        """List the results in the cases' order, as if one worker had judged them all."""
        results = [result for stretch in self.stretches for result in self._results[stretch]]
        return results[: min(self._stops) + 1] if self._stops else results

    def needs_confirming(self, worker: Worker) -> bool:
        """Tell whether the workers may have caused a failure, by filling a small disk together."""
        verdicts = {result.verdict for result in self.results()}
        if self._jobs == 1 or verdicts.isdisjoint(_VERDICTS_OF_A_FULL_DISK):
            return False
        room_needed = min(self._jobs * self._problem.settings.output_limit, _SMALL_DISK_MIB) * MIB
        return worker.free_bytes() < room_needed

    def confirmed_results(self, worker: Worker) -> list[Result]:
        """Judge each such failure again. No other worker may be busy."""
        return [self._confirm(worker, result) for result in self.results()]

    def _judge(self, worker: Worker, stretch: range) -> list[Result]:
        contestant, cases = self.contestant, self._problem.cases[stretch.start : stretch.stop]
        runs_so_far: Sequence[Run] = ()
        if len(cases) > 1:
            with suppress(JudgeError):  # each case then runs by itself, and has its own JE
                runs_so_far = run_tiny_cases(worker, contestant.jury, contestant.program, cases)
        results = []
        for index, (case, run) in enumerate(zip_longest(cases, runs_so_far), stretch.start):
            with worker.scratch_scope():
                if run is None:
                    result = contestant.judge(worker, case)
                else:
                    result = contestant.judge_run(worker, case, run)
                if result.output and self._saver:
                    result = self._saver.save_if_shown(worker, index, result)
                elif result.output:
                    result = result.without_output()
            results.append(result)
            if self._fail_fast and result.failed:
                self._stops.append(index)
                break
        return results

    def _confirm(self, worker: Worker, result: Result) -> Result:
        if result.verdict not in _VERDICTS_OF_A_FULL_DISK:
            return result
        with worker.scratch_scope():
            again = self.contestant.judge(worker, result.case)
        if again.failed:
            # The second run's files went with its scope.
            return again._replace(output=result.output, stderr=result.stderr)
        doubt = "it passed only when run alone; is TMPDIR nearly full?"
        return Result(result.case, Ruling(Verdict.JE, doubt))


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
        stderr = result.stderr.rename(worker.lasting_path()) if result.stderr else None
        return result._replace(output=result.output.rename(worker.lasting_path()), stderr=stderr)
