"""Trying a draft's submissions and validators before anything is stored."""

from pathlib import Path
from typing import NamedTuple

from judge.core.build.building import build_helper
from judge.core.build.cpp.language import CPP
from judge.core.build.languages import language_of
from judge.core.build.profile import solver_profile
from judge.core.build.scripts import has_scripts
from judge.core.errors import JudgeError
from judge.core.files.walk import children
from judge.core.grade.judging import Submission, judge
from judge.core.model import Marks, Outcome, Problem, Verdict, slowest_ms
from judge.core.problem.layout import Layout
from judge.core.problem.programs import SUBMISSIONS
from judge.core.run.pool import Pool
from judge.tools.cases.loading import load_problem
from judge.tools.common.download import Destination
from judge.tools.common.draft import Draft, draft_files
from judge.tools.common.judge_errors import raise_on_judge_error
from judge.tools.common.program_files import programs_in

_ACCEPTED = "accepted"


class Trial(NamedTuple):
    """How one submission did. Its paths start from the draft's test data."""

    source: Path
    lone_cpp_file: Path | None  # if the program is one C++ file, and so could be solution.cpp
    verdict: Verdict
    slowest_s: float
    marks: Marks | None

    @property
    def is_accepted_by_jury(self) -> bool:
        return self.source.parent.name == _ACCEPTED


class Trials(NamedTuple):
    submissions: list[Trial]
    unbuilt_validators: list[Path]  # whose own scripts fail here


def try_draft(draft: Draft, destination: Destination, timed: list[str]) -> Trials:
    """Judge the accepted submissions and the `timed` ones, in a set in the scratch folder.

    If neither times nor scores are wanted, it stops at the first that passes.
    """
    layout, name = Layout(destination.scratch / "trial"), destination.name
    layout.cache = destination.layout.cache  # which has the launcher, or will want it
    _write_with_linked_cases(layout, name, draft)
    try:
        problem = load_problem(layout, name)
        accepted = programs_in(problem.testdata / SUBMISSIONS / _ACCEPTED)
        # Lone C++ files go first, since only one of those can become solution.cpp.
        accepted.sort(key=lambda source: _lone_cpp_file(source) is None)
        sources = tuple(dict.fromkeys(accepted + [problem.testdata / path for path in timed]))
        # The sources are in a scratch folder, so no later run could use their binaries.
        profile = solver_profile(problem.settings)._replace(cached=False)
        trials = []
        users_set = destination.layout.all_problems, destination.layout.all_testdata
        with Pool(layout, destination.console, private=users_set, must_confine=True) as pool:
            for source in sources:
                submission = Submission(problem, source, profile)
                [outcome] = judge(pool, [submission], fail_fast=source in accepted)
                trials.append(_summarise(outcome))
                if outcome.verdict is Verdict.AC and not (timed or draft.settings.scored_answers):
                    break
            return Trials(trials, _unbuilt_validators(pool, problem))
    except JudgeError as error:
        message = str(error)
        for folder in layout.folder(name), layout.testdata(name):  # which the user never sees
            message = message.replace(f"{folder}/", "")
        raise JudgeError(message) from None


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


def _summarise(outcome: Outcome) -> Trial:
    for result in outcome.results:
        raise_on_judge_error(result)
    if outcome.verdict is Verdict.JE:
        raise JudgeError(outcome.message)
    testdata, cpp_file = outcome.problem.testdata, _lone_cpp_file(outcome.source)
    return Trial(
        source=outcome.source.relative_to(testdata),
        lone_cpp_file=cpp_file.relative_to(testdata) if cpp_file else None,
        verdict=outcome.verdict,
        slowest_s=slowest_ms(outcome.results) / 1000,
        marks=outcome.marks,
    )


def _lone_cpp_file(source: Path) -> Path | None:
    files = children(source) or [source]
    if len(files) == 1 and language_of(files[0]) is CPP:
        return files[0]
    return None
