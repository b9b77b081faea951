"""Loading problems: their settings, their cases, their helpers and their groups."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError, explain
from judge.core.model import PRIVATE_PREFIX, Case, Group, MatchedGroup, Problem, Recipe
from judge.core.problem.cases import FoundCases, find_cases, in_running_order, select_cases
from judge.core.problem.generated import GeneratedFolder, generated_cases
from judge.core.problem.index import read_index
from judge.core.problem.layout import WHOLE_SET, Layout
from judge.core.problem.loose import check_loose_data, misplaced_defaults_notes
from judge.core.problem.naming import resolve
from judge.core.problem.programs import find_helpers
from judge.core.problem.recipe import GENERATED, RECIPE, read_recipe
from judge.core.problem.unused import unused_notes
from judge.core.wording import listed, unused_name


class Catalog(NamedTuple):
    problems: list[Problem]  # one that cannot load has an `error`
    drafts: list[str]  # the names of those that were passed over


def load_problems(
    layout: Layout, words: Sequence[str], private: Path | None = None, tags: Sequence[str] = ()
) -> Catalog:
    """Load the problems that the words name, or else all, but for drafts that are not named.

    `private` is a folder of further cases.
    """
    named = resolve(layout, words)
    wanted, drafts = [], []
    for bare in read_index(layout, named, tags):
        if bare.settings.draft and bare.name not in named:
            drafts.append(bare.name)
        else:
            wanted.append(bare)

    # Files that belong to no problem are mentioned once, with the first.
    above = (each for bare in wanted for each in layout.collections_above(bare.name))
    collections = list(dict.fromkeys([WHOLE_SET, *above]))
    loose_data = check_loose_data(layout, collections, private)
    problems = [_load_or_explain(layout, bare, private, loose_data) for bare in wanted[:1]]
    problems += [_load_or_explain(layout, bare, private, loose_data=[]) for bare in wanted[1:]]
    if problems and (notes := misplaced_defaults_notes(layout, collections)):
        problems[0] = problems[0]._replace(notes=(*notes, *problems[0].notes))
    return Catalog(problems, drafts)


def load_problem(layout: Layout, word: str, private: Path | None = None) -> Problem:
    """Load one problem, or raise if that cannot be done."""
    [name] = resolve(layout, [word])
    if name in layout.contents.collections:
        inside = listed(layout.names_in(name)) or "none yet"
        raise JudgeError(f"{word} is a collection; name one of its problems: {inside}")
    [problem] = load_problems(layout, [word], private).problems
    if problem.error:
        raise JudgeError(problem.error)
    return problem


def _load_or_explain(
    layout: Layout, bare: Problem, private: Path | None, loose_data: list[Path]
) -> Problem:
    if bare.error:
        return bare
    try:
        private_testdata = layout.private_testdata(bare.name, private) if private else None
        return _load(bare, private_testdata, loose_data)
    except (JudgeError, OSError) as error:
        return bare._replace(error=explain(error))


def _load(bare: Problem, private_testdata: Path | None, loose_data: list[Path]) -> Problem:
    settings = bare.settings
    needs_answers = not settings.interactive
    stored = find_cases(bare.testdata, needs_answers=needs_answers)
    private = FoundCases(cases=[], passed_over=[], code=[])
    if private_testdata:
        private = find_cases(private_testdata, PRIVATE_PREFIX, needs_answers)
    helpers = find_helpers(bare.testdata, settings, stored)
    recipe = read_recipe(bare.testdata)
    own_cases, on_generated = _with_generated(stored.cases, bare, recipe)
    stored = stored._replace(cases=own_cases)
    cases = (*stored.cases, *_renamed_apart(private.cases, stored.cases))
    groups = _match_groups(settings.groups, cases, bool(private.cases))
    problem = bare._replace(cases=cases, groups=groups, helpers=helpers, recipe=recipe)
    notes = unused_notes(problem, stored, private.passed_over + loose_data) + on_generated
    if private_testdata and os.path.lexists(private_testdata / RECIPE):
        notes.append(f"{private_testdata / RECIPE} is not read, since private cases have no recipe")
    return problem._replace(notes=tuple(notes))


def _with_generated(
    found: list[Case], problem: Problem, recipe: Recipe | None
) -> tuple[list[Case], list[str]]:
    """List the cases as they will be once generated/ is up to date, with notes on others there."""
    in_folder = [case.name for case in found if case.name.startswith(f"{GENERATED}/")]
    if not recipe and not in_folder:
        return found, []
    folder = GeneratedFolder(problem)
    if recipe:
        replaced = {*recipe.commands, *folder.leftovers(recipe.commands)}
        others = [case for case in found if case.name not in replaced]
        cases = in_running_order(others + generated_cases(problem, recipe))
        odd = [name for name in in_folder if name not in replaced]
    else:  # git leaves what it ignores, when it changes to a branch with no recipe
        dropped = set(folder.leftovers(()) if folder.is_ignored_by_git else ())
        cases = [case for case in found if case.name not in dropped]
        odd = [name for name in in_folder if name in dropped]
    why = "run, though in no recipe" if recipe else "not run, since the recipe is gone"
    advice = f"move such cases from {folder.path}/ to hidden/, or delete them"
    return cases, [f"{why}: {listed(odd)}; {advice}"] if odd else []


def _renamed_apart(private: list[Case], stored: list[Case]) -> list[Case]:
    """Number each private case whose name a stored one has, in a folder that is named private."""
    stored_names = {case.name for case in stored}
    taken = stored_names | {case.name for case in private}
    renamed = []
    for case in private:
        if case.name in stored_names:
            case = case._replace(name=unused_name(case.name, taken, joiner="~"))
        renamed.append(case)
    return renamed


def _match_groups(
    groups: Sequence[Group], cases: Sequence[Case], has_private_cases: bool
) -> tuple[MatchedGroup, ...]:
    all_globs = {glob for group in groups for glob in group.cases + group.requires}
    names_by_glob = {}
    for glob, found in select_cases(cases, all_globs).items():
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
        matched.append(
            MatchedGroup(group, names_for(group.cases), names_for(group.requires), unmatched)
        )
    return tuple(matched)
