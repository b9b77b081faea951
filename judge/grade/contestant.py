"""One built submission, on one case and on all of them."""

from itertools import count
from typing import NamedTuple

from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.grade import excerpt
from judge.grade.jury import Jury
from judge.grade.protocols import play
from judge.grade.protocols.batch import plain_inputs
from judge.model import MIB, Case, JudgeError, Problem, Program, Result, Ruling, Verdict, explain

_STRETCHES_A_WORKER = 24
_LONGEST_STRETCH = 32
_SMALL_DISK_MIB = 1024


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
        output = None if ruling.verdict is Verdict.AC else run.output
        return Result(case, ruling, run.cpu_ms, run.memory_kib, output)


def judge_cases(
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
    room = min(pool.jobs * problem.settings.output_limit, _SMALL_DISK_MIB) * MIB
    if pool.jobs > 1 and pool.worker.free_bytes() < room:
        return [_confirmed(pool.worker, contestant, result) for result in results]
    return results


def _confirmed(worker: Worker, contestant: Contestant, result: Result) -> Result:
    """Workers may fill a small disk together, and empty it again. One alone would notice."""
    if result.verdict not in (Verdict.WA, Verdict.RE):
        return result
    if (again := worker.perform(contestant.judge, result.case)).failed:
        return again._replace(output=result.output)
    doubt = "it passed only when run alone; is TMPDIR nearly full?"
    return Result(result.case, Ruling(Verdict.JE, doubt))
