"""Judging one built submission on one case."""

from typing import NamedTuple

from judge.core.errors import JudgeError, explain
from judge.core.grade import excerpt
from judge.core.grade.jury import Jury
from judge.core.grade.protocols import batch, dialogue, interactive
from judge.core.grade.refusals import with_refusal_explained
from judge.core.model import Case, Program, Result, Ruling, Run, Verdict
from judge.core.run.worker import Worker


class Contestant(NamedTuple):
    """A submission that has been built, and the jury that it faces."""

    program: Program
    jury: Jury

    @property
    def programs(self) -> list[Program]:
        return [each for each in (self.program, self.jury.checker, self.jury.interactor) if each]

    def judge(self, worker: Worker, case: Case) -> Result:
        """Run the program on a case, and rule on that. A failure's `output` is a scratch file."""
        try:
            prepared = self.jury.prepare(worker, case)
            if case.dialogue:
                run_case = dialogue.run_case
            elif self.jury.interactor:
                run_case = interactive.run_case
            else:
                run_case = batch.run_case
            run, ruling = run_case(worker, self.jury, self.program, prepared)
            return self._result(worker, prepared, run, ruling)._replace(case=case)
        except (JudgeError, OSError) as error:
            return Result(case, Ruling(Verdict.JE, explain(error)))

    def _result(self, worker: Worker, case: Case, run: Run, ruling: Ruling) -> Result:
        """Add to the ruling on a prepared case all that a report may show of it."""
        if ruling.verdict is Verdict.AC:
            if self.jury.settings.scored_answers and ruling.score is None:
                ruling = ruling._replace(score=self.jury.full_score(case) or 1)
            if run.stderr and case.is_sample:
                ruling = ruling.with_evidence(stderr=excerpt.debugging(run.stderr))
            return Result(case, ruling, run.cpu_ms, run.memory_kib)

        # These raise for a full disk or an unreadable answer, which outrank the solution's fault.
        worker.require_disk_space()
        if case.answer:
            self.jury.cleaned(worker, case.answer)

        ruling = with_refusal_explained(ruling, run, self.program)
        ruling = ruling.with_evidence(input=excerpt.case_input(case.input))
        if not ruling.evidence.finding.lines:  # a sanitizer's finding stands for its long report
            ruling = ruling.with_evidence(stderr=excerpt.debugging(run.stderr))
        stderr = run.long_stderr
        if run.stderr and not (stderr and stderr.stat().st_size):  # which it lacks on a small disk
            stderr = worker.scratch_file([run.stderr])
        return Result(case, ruling, run.cpu_ms, run.memory_kib, run.output, stderr, run.signal)
