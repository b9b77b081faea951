"""Trying a draft's submissions and validators before anything is stored."""

import time
from pathlib import Path

from judge.core.build.building import build, build_helper
from judge.core.build.cpp.language import CPP
from judge.core.build.languages import language_of
from judge.core.build.profile import solver_profile
from judge.core.build.scripts import has_scripts
from judge.core.errors import CompileError, JudgeError
from judge.core.files.walk import children
from judge.core.grade.contestant import Contestant
from judge.core.grade.jury import Jury, build_jury
from judge.core.grade.marks import award_marks
from judge.core.model import Case, Marks, Problem, Program, Result, Verdict, slowest_ms
from judge.core.problem.layout import Layout
from judge.core.problem.programs import SUBMISSIONS, programs_in
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.tools.cases.loading import load_problem
from judge.tools.cases.oracle import raise_on_judge_error
from judge.tools.common.draft import Destination, Draft, draft_files

TIMING_S = 20  # for all the programs together, and so also the time limit of each
_SEARCH_S = 10  # after which no further program is tried as the solution
_ACCEPTED = "accepted"


class Trial:
    """How one submission has done so far. Its public paths start from the draft's test data."""

    def __init__(self, problem: Problem, jury: Jury, source: Path) -> None:
        self._problem = problem
        self._jury = jury
        self._program: Program | None = None
        self.source = source.relative_to(problem.testdata)
        self.is_accepted_by_jury = source.parent.name == _ACCEPTED
        first, *others = children(source) or [source]
        is_lone_cpp = not others and language_of(first) is CPP  # and so could be solution.cpp
        self.lone_cpp_file = first.relative_to(problem.testdata) if is_lone_cpp else None
        self.results: dict[Case, Result] = {}
        self.fault: Verdict | None = None  # which ends the trial, and makes its times worthless

    @property
    def has_passed(self) -> bool:
        is_complete = len(self.results) == len(self._problem.cases)
        return self.is_accepted_by_jury and is_complete and not self.fault

    @property
    def slowest_s(self) -> float:
        return slowest_ms(self.results.values()) / 1000

    @property
    def marks(self) -> Marks | None:
        return award_marks(self._problem.groups, list(self.results.values()))

    def run(self, worker: Worker, case: Case) -> None:
        if self.fault or case in self.results:
            return
        # The source is in a scratch folder, so no later run could use its binary.
        profile = solver_profile(self._problem.settings)._replace(cached=False)
        try:
            source = self._problem.testdata / self.source
            self._program = self._program or build(worker, source, profile)
        except CompileError:
            self.fault = Verdict.CE
            return
        result = self.results[case] = Contestant(self._program, self._jury).judge(worker, case)
        raise_on_judge_error(result)
        if result.failed and (self.is_accepted_by_jury or result.verdict is Verdict.TLE):
            self.fault = result.verdict


def try_draft(
    draft: Draft, destination: Destination, timed: list[str]
) -> tuple[list[Trial], list[Path]]:
    """In a scratch set, time some submissions, look for a solution, and list unbuilt validators."""
    layout, name = Layout(destination.scratch / "trial"), destination.name
    layout.cache = destination.layout.cache  # which has the launcher, or will want it
    _write_with_linked_cases(layout, name, draft)
    try:
        problem = load_problem(layout, name)
        accepted = programs_in(problem.testdata / SUBMISSIONS / _ACCEPTED)
        sources = dict.fromkeys(accepted + [problem.testdata / path for path in timed])
        users_set = destination.layout.all_problems, destination.layout.all_testdata
        with Pool(layout, destination.console, private=users_set, must_confine=True) as pool:
            jury = build_jury(pool.worker, problem)
            trials = [Trial(problem, jury, source) for source in sources]
            _time(pool, problem, [trial for trial in trials if str(trial.source) in timed])
            _find_solution(pool, problem, trials[: len(accepted)])
            return trials, _unbuilt_validators(pool, problem)
    except JudgeError as error:
        message = str(error)
        for folder in layout.folder(name), layout.testdata(name):  # which the user never sees
            message = message.replace(f"{folder}/", "")
        raise JudgeError(message) from None


def _time(pool: Pool, problem: Problem, trials: list[Trial]) -> None:
    """Give every program the largest input, and then the next, until the time is up."""
    deadline = time.monotonic() + TIMING_S
    largest_first = sorted(problem.cases, key=lambda case: case.size, reverse=True)
    pool.map(
        lambda worker, job: job[0].run(worker, job[1]),
        [(trial, case) for case in largest_first for trial in trials],
        "timing the jury's programs",
        until=lambda _: time.monotonic() > deadline,
    )


def _find_solution(pool: Pool, problem: Problem, trials: list[Trial]) -> None:
    """Give programs every case, the most promising first, until one passes or the time is up."""
    deadline = time.monotonic() + _SEARCH_S
    trials.sort(key=lambda trial: (not trial.lone_cpp_file, not trial.results, trial.slowest_s))
    for trial in trials:
        pool.map(trial.run, problem.cases, trial.source.name)
        is_best = trial.has_passed and not problem.settings.scored_answers
        if is_best or time.monotonic() > deadline:
            return


def _write_with_linked_cases(layout: Layout, name: str, draft: Draft) -> None:
    """Lay the problem out as it will be, but without copying its cases, which may be huge."""
    for path, content in draft_files(layout, name, draft).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
        elif path.suffix in (".in", ".out"):
            path.symlink_to(content.absolute())
        else:
            path.write_bytes(content.read_bytes())


def _unbuilt_validators(pool: Pool, problem: Problem) -> list[Path]:
    """Try those with scripts, which may need a tool that only the jury has."""
    unbuilt = []
    for validator in filter(has_scripts, problem.helpers.validators):
        try:
            build_helper(pool.worker, validator, problem)
        except JudgeError:
            unbuilt.append(validator.relative_to(problem.testdata))
    return unbuilt
