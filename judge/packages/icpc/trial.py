"""Trying a draft's accepted submissions before anything is stored."""

from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.execute.pool import Pool
from judge.files.walk import children
from judge.grade.judging import Submission, judge, raise_on_judge_error
from judge.languages.cpp.language import CPP
from judge.languages.profile import solver_profile
from judge.languages.table import language_of
from judge.model import Outcome, Verdict, slowest_ms
from judge.packages.base import Destination
from judge.problem.catalog import load_problem
from judge.problem.draft import Draft, draft_files
from judge.problem.layout import Layout
from judge.problem.programs import SUBMISSIONS, programs_in


class Trial(NamedTuple):
    """How one accepted submission did. Its paths start from the draft's test data."""

    source: Path
    lone_cpp_file: Path | None  # if the program is one C++ file, and so could be solution.cpp
    verdict: Verdict
    slowest_s: float


def try_accepted(draft: Draft, destination: Destination, try_all: bool) -> list[Trial]:
    """Judge the accepted submissions, in a set of their own in the scratch folder.

    Unless `try_all` is set, it stops at the first that passes. Marks are left to `judge audit`.
    """
    layout, name = Layout(destination.scratch / "trial"), destination.name
    _write_with_linked_cases(layout, name, draft)
    try:
        problem = load_problem(layout, name)
        # The sources are in a scratch folder, so no later run could use their binaries.
        profile = solver_profile(problem.settings)._replace(cached=False)
        sources = programs_in(problem.testdata / SUBMISSIONS / "accepted")
        # Lone C++ files go first, since only one of those can become solution.cpp.
        sources.sort(key=lambda source: _lone_cpp_file(source) is None)
        trials = []
        with Pool(destination.layout.cache, destination.progress) as pool:
            for source in sources:
                [outcome] = judge(pool, [Submission(problem, source, profile)], fail_fast=True)
                trials.append(_summarise(outcome))
                if outcome.verdict is Verdict.AC and not try_all:
                    break
        return trials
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
    )


def _lone_cpp_file(source: Path) -> Path | None:
    files = children(source) or [source]
    if len(files) == 1 and language_of(files[0]) is CPP:
        return files[0]
    return None
