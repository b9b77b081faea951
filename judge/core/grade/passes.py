"""Remembering that a problem has passed, until something that decides its verdict changes."""

import os

from judge.core.files.digests import fingerprint
from judge.core.files.memo import Memo, Trace
from judge.core.grade.contestant import Contestant
from judge.core.model import ACCEPTED, Outcome, Problem, Result, Verdict


class Passes:
    """The problems whose own solutions passed every case when they last ran."""

    def __init__(self, memo: Memo, takes_every_case: bool, skips_unchanged: bool) -> None:
        self._memo = memo
        self._takes_every_case = takes_every_case
        self._skips_unchanged = skips_unchanged
        self._unrecorded: dict[str, tuple[str, Trace]] = {}  # by the name of the problem

    def before_run(
        self, problem: Problem, contestant: Contestant, trace: Trace
    ) -> list[Result] | None:
        """Note what the verdict will depend on. Return the old results if they are to stand."""
        if not self._takes_every_case:
            return None
        here = os.getcwd()
        files = [os.path.join(here, path) for case in problem.cases for path in case.files]
        builds = [program.build_id for program in contestant.programs]
        cases = [(case.name, case.error) for case in problem.cases]
        facts = fingerprint((builds, problem.settings, cases, files))
        earlier_files = Trace()
        earlier = self._memo.recall(_key(problem), earlier_files)
        if not earlier or earlier["facts"] != facts:
            trace.add(files)
            self._unrecorded[problem.name] = facts, trace
            return None
        if not self._skips_unchanged:
            return None
        trace.add(earlier_files.files)
        old = zip(problem.cases, earlier["cases"], strict=True)
        return [Result(case, ACCEPTED._replace(score=score), *used) for case, (*used, score) in old]

    def after_run(self, outcome: Outcome) -> None:
        """Remember a pass. Any failure, even on some cases only, cancels an earlier one."""
        unrecorded = self._unrecorded.pop(outcome.problem.name, None)
        if outcome.verdict is not Verdict.AC:
            self._memo.forget(_key(outcome.problem))
        elif unrecorded:
            facts, trace = unrecorded
            cases = [(each.time_ms, each.memory_kib, each.ruling.score) for each in outcome.results]
            self._memo.remember(_key(outcome.problem), {"facts": facts, "cases": cases}, trace)


def _key(problem: Problem) -> object:
    return "pass", os.path.abspath(problem.solution)
