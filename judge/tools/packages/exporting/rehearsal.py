"""Trying a package before it is kept: on its own cases, with its own scripts, built as there."""

from collections.abc import Mapping
from pathlib import Path

from judge.core.build.cpp.headers import SUPPLY_BITS
from judge.core.build.profile import Profile, solver_profile
from judge.core.errors import JudgeError
from judge.core.files.writing import Content, write_whole
from judge.core.grade.judging import Submission, judge
from judge.core.model import Case, Helpers, Outcome, Problem, Verdict
from judge.core.report.plain import full_message
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.tools.cases.oracle import build_oracle, refusing
from judge.tools.cases.slow_reference import smallest_first
from judge.tools.packages.exporting.data import Data
from judge.tools.packages.exporting.differences import comparison_flags
from judge.tools.packages.exporting.validators import OUTPUT_VALIDATOR, Validators
from judge.tools.packages.importing.metadata import with_comparison
from judge.tools.submit.toolchains import bare

HOW_BUILT = "There C++ is built as gnu++23, statically, with no cxxflags and no ONLINE_JUDGE."


class Rehearsal:
    def __init__(self, pool: Pool, problem: Problem, validators: Validators, data: Data) -> None:
        self._pool = pool
        self._here = problem
        self._top = top = self._unpacked(validators.files)
        inputs = tuple(top / folder for folder in validators.input_validators)
        outputs = top / OUTPUT_VALIDATOR if validators.has_output_validator else None
        helpers = Helpers(checker=outputs, interactor=outputs, validators=inputs)
        settings = with_comparison(problem.settings, comparison_flags(problem.settings))._replace(
            convention="icpc", tolerance=None, check_only_differences=False, flags=tuple(data.flags)
        )
        cases = tuple(data.cases)
        self._there = problem._replace(settings=settings, cases=cases, groups=(), helpers=helpers)

    def check_validators(self) -> list[str]:
        """Raise if they reject an input, or break on a program that prints nothing. Give notes."""
        oracle = build_oracle(self._pool.worker, self._there)

        def validate(worker: Worker, case: Case) -> None:
            with refusing(f"{case.name}: "):
                oracle.validate(worker, case)

        _, gave_up = smallest_first(self._pool, validate, self._there.cases, "validating")
        silent: dict[str, Content] = {"silent.py": b""}
        if self.judge_here(self._unpacked(silent)).verdict is not Verdict.JE:
            self.judge_there(silent)
        return gave_up.notes if gave_up else []

    def judge_here(self, source: Path) -> Outcome:
        profile = solver_profile(self._here.settings)
        return judge(self._pool, [Submission(self._here, source, profile)])[0]

    def judge_there(self, files: Mapping[str, Content]) -> Outcome:
        """Build as Kattis does, but not statically on a machine that cannot. Raise for JE."""
        limits, compiler = self._there.settings.limits, bare(self._pool.worker.compiler)
        for linking in ("-static",), ():
            flags = "-O2", "-pthread", SUPPLY_BITS, *linking
            profile = Profile(limits, ("gnu++23",), flags, compiler=compiler, cached=False)
            submission = Submission(self._there, self._unpacked(files), profile)
            [outcome] = judge(self._pool, [submission], fail_fast=True)
            if outcome.verdict is not Verdict.JE:
                return outcome
        raise JudgeError(
            f"it could not be judged there\n{account(outcome).replace(f'{self._top}/', '')}\n"
            f"There a helper has only those files of {self._here.testdata} that are of no case."
        )

    def _unpacked(self, files: Mapping[str, Content]) -> Path:
        folder = self._pool.worker.lasting_folder()
        write_whole({folder / name: content for name, content in files.items()}, replace=True)
        return folder


def account(outcome: Outcome) -> str:
    if failures := outcome.failures:
        return f"{failures[0].case.name}: {full_message(failures[0].ruling)}"
    return outcome.message.replace(f"{outcome.source}/", "")
