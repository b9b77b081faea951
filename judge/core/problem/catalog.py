"""Loading problems: their settings, their cases, their helpers and their groups."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError, explain
from judge.core.model import PRIVATE_PREFIX, Case, MatchedGroup, Problem
from judge.core.problem.cases import find_cases, select_cases
from judge.core.problem.index import read_index
from judge.core.problem.layout import GENERATED, RECIPE, Layout
from judge.core.problem.naming import resolve
from judge.core.problem.programs import find_helpers
from judge.core.problem.unused import loose_files, no_cases, unread_settings, unused_files
from judge.core.wording import hint, unused_name

# Adds the cases of a problem's recipe to its list, whether or not they have been made yet.
ListGenerated = Callable[[Problem], Problem]


class Catalog(NamedTuple):
    problems: list[Problem]  # one that cannot load has an `error`
    drafts: list[str]  # the names of those that were passed over


def load_catalog(
    layout: Layout,
    words: Sequence[str],
    list_generated: ListGenerated,
    private: Path | None = None,
    tags: Sequence[str] = (),
) -> Catalog:
    """Load the problems that the words name, or else all, but for drafts that are not named.

    `private` is a folder of further cases, which is laid out like the set's own test data.
    """
    named = resolve(layout, words)
    problems, drafts = [], []
    for problem in read_index(layout, named, tags):
        if problem.settings.draft and problem.name not in named:
            drafts.append(problem.name)
        else:
            problems.append(problem)
    loose = tuple(loose_files(layout, problems, private))
    if problems:  # the files of no problem are named once, with the first
        problems[0] = problems[0]._replace(unused=loose)
    return Catalog([_load(problem, list_generated, private) for problem in problems], drafts)


def _load(problem: Problem, list_generated: ListGenerated, private: Path | None) -> Problem:
    """Add all else to a problem that has only its settings, or add the error that prevents it."""
    if problem.error:
        return problem
    try:
        problem = _with_test_data(problem)
        if problem.has_recipe:
            problem = list_generated(problem)
        own_count = len(problem.cases)
        if private:
            problem = _with_private_cases(problem, private)
    except (JudgeError, OSError) as error:
        return problem._replace(cases=(), error=explain(error))
    return problem._replace(groups=_match_groups(problem, len(problem.cases) > own_count))


def _with_test_data(problem: Problem) -> Problem:
    stored = find_cases(problem.testdata)
    problem = problem._replace(helpers=find_helpers(problem.testdata, problem.settings, stored))
    problem = problem._replace(
        cases=tuple(_requiring_answer(problem, case) for case in stored.cases),
        has_recipe=not stored.top_level.isdisjoint([RECIPE, GENERATED]),
    )
    return problem._replace(unused=(*problem.unused, *unused_files(problem, stored)))


def _requiring_answer(problem: Problem, case: Case, *flags: str) -> Case:
    if not case.lacks_answer or problem.settings.interactive:
        return case
    advice = f"write {case.input.stem}.out beside it, or remove it"
    if problem.helpers.reference:
        advice = f"{hint('add', problem.name, *flags)} gets one from the reference"
    return case._replace(error=f"{case.input} has no answer; {advice}")


def _with_private_cases(problem: Problem, private: Path) -> Problem:
    folder = private / problem.name
    found = find_cases(folder, PRIVATE_PREFIX)
    stored_names = {case.name for case in problem.cases}
    taken = stored_names | {case.name for case in found.cases}
    cases = list(problem.cases)
    for case in found.cases:
        if case.name in stored_names:  # the stored cases have a folder that is named private
            case = case._replace(name=unused_name(case.name, taken, joiner="~"))
        cases.append(_requiring_answer(problem, case, f"--testdata={private}"))
    unused = *problem.unused, *no_cases(found.passed_over), *unread_settings(folder)
    return problem._replace(cases=tuple(cases), unused=unused)


def _match_groups(problem: Problem, has_private_cases: bool) -> tuple[MatchedGroup, ...]:
    groups = problem.settings.groups
    all_globs = {glob for group in groups for glob in group.cases + group.requires}
    names_by_glob = {}
    for glob, found in select_cases(problem.cases, all_globs).items():
        names_by_glob[glob] = [case.name for case in found]
        # A private case that was not given is no error, but a member that did not run.
        if not found and not has_private_cases and f"{glob}/".startswith(PRIVATE_PREFIX):
            names_by_glob[glob] = [glob]

    def is_plain_name(glob: str) -> bool:
        names = names_by_glob[glob]
        return len(names) == 1 and f"/{names[0]}".endswith(f"/{glob}")

    def names_for(globs: tuple[str, ...]) -> tuple[str, ...]:
        names = [name for glob in globs for name in names_by_glob[glob]]
        return tuple(names if all(map(is_plain_name, globs)) else dict.fromkeys(names))

    matched = []
    for group in groups:
        unmatched = tuple(glob for glob in group.cases + group.requires if not names_by_glob[glob])
        members, required = names_for(group.cases), names_for(group.requires)
        matched.append(MatchedGroup(group, members, required, unmatched))
    return tuple(matched)
