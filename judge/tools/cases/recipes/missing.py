"""Listing a recipe's cases, and holding them and the programs that make them to the lock."""

from collections import defaultdict

from judge.core.errors import JudgeError, explain
from judge.core.files.memo import Trace
from judge.core.model import Case, Problem
from judge.core.problem.cases import in_running_order
from judge.core.problem.layout import GENERATED
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.core.wording import hint, listed
from judge.tools.cases.recipes.folder import GeneratedFolder, MadeFile, case_files
from judge.tools.cases.recipes.lock import Lock, LockedCase, lock_file, read_lock, require_match
from judge.tools.cases.recipes.maker import CaseMaker, sole_use
from judge.tools.cases.recipes.recipe import Recipe, read_recipe

_MOVE_TO_HIDDEN = "move such cases to hidden/, or delete them"
_Changes = dict[str, MadeFile | None]


def with_cases_listed(problem: Problem) -> Problem:
    """List the problem's cases as they will be once generated/ is up to date."""
    recipe, folder = read_recipe(problem.testdata), GeneratedFolder(problem)
    if recipe:
        replaced = {*recipe.commands, *folder.leftovers(recipe.commands)}
        cases = [case for case in problem.cases if case.name not in replaced]
        for name in recipe.commands:
            answer = None if problem.settings.interactive else problem.testdata / f"{name}.out"
            cases.append(Case(name, problem.testdata / f"{name}.in", answer))
        return problem._replace(cases=tuple(in_running_order(cases)))
    # Git leaves what it ignores, when it changes to a branch with no recipe.
    left_behind = set(folder.leftovers(()) if folder.is_ignored_by_git else ())
    why = f"their recipe is gone; {_MOVE_TO_HIDDEN}"
    inputs = [(case.input, why) for case in problem.cases if case.name in left_behind]
    cases = [case for case in problem.cases if case.name not in left_behind]
    return problem._replace(cases=tuple(cases), unused=(*problem.unused, *inputs))


def advice_on_files(problem: Problem) -> list[str]:
    """Give one note for each reason for which files have no effect, or not the one meant."""
    by_reason = defaultdict(list)
    for path, reason in problem.unused:
        by_reason[reason].append(path)
    notes = [f"not used: {listed(paths, 30)}; {reason}" for reason, paths in by_reason.items()]
    if not problem.error and (recipe := read_recipe(problem.testdata)):
        in_folder = [case.name for case in problem.cases if case.name.startswith(f"{GENERATED}/")]
        if others := [name for name in in_folder if name not in recipe.commands]:
            notes.append(f"run, though in no recipe: {listed(others)}; {_MOVE_TO_HIDDEN}")
    return notes


def with_cases_made(pool: Pool, problem: Problem) -> Problem:
    """Make the problem's cases. One that cannot be made gets an `error`, or the problem does."""
    trace = Trace()
    try:
        recipe = None if problem.error else read_recipe(problem.testdata)
        if recipe is None:
            return problem
        with sole_use(pool, problem) as folder:
            errors = _make_missing(pool, problem, recipe, folder, trace)
    except (JudgeError, OSError) as error:
        return problem._replace(error=explain(error), made_from=frozenset(trace.files))
    cases = [
        case._replace(error=errors[case.name]) if case.name in errors else case
        for case in problem.cases
    ]
    return problem._replace(cases=tuple(cases), made_from=frozenset(trace.files))


def _make_missing(
    pool: Pool, problem: Problem, recipe: Recipe, folder: GeneratedFolder, trace: Trace
) -> dict[str, str]:
    """Return what is wrong with each case that cannot be had."""
    lock = _matching_lock(problem, recipe)
    names = [case.name for case in problem.cases if case.name in recipe.commands]
    errors: dict[str, str] = {}
    unlike_lock = set()
    for name in names:
        for file, locked in lock.cases[name].digests(name).items():
            if not folder.adopt_if_equal(file, locked):
                unlike_lock.add(file)
                if obstacle := folder.obstacle(file):
                    errors.setdefault(name, obstacle)

    changes: _Changes = {}
    for name in folder.leftovers(recipe.commands):
        changes |= case_files(name, None, None)

    def make(worker: Worker, name: str) -> None:
        try:
            files = _as_locked(worker, maker, name, lock.cases[name])
            changes.update({file: made for file, made in files.items() if file in unlike_lock})
        except JudgeError as error:
            # Only the first line, since what a program said could give a hidden case away.
            reason = str(error).partition("\n")[0]
            what = f"it cannot be made as in {lock_file(recipe)}"
            errors[name] = f"{what}: {reason}; run {hint('generate', problem.name)}"

    if wanted := [name for name in names if name not in errors]:
        maker = CaseMaker(pool, problem, recipe, wanted, folder, trace)
        # Asking the memo once for all the cases saves a third of a run over many tiny ones.
        all_locked = "locked", maker.build_ids, problem.settings, wanted, lock
        if unlike_lock or not pool.memo.recall(all_locked, trace):
            pool.map(make, wanted, f"{problem.name}: making cases")
            if not errors:
                pool.memo.remember(all_locked, True, trace)
    folder.update(changes)
    return errors


def _matching_lock(problem: Problem, recipe: Recipe) -> Lock:
    try:
        lock = read_lock(recipe)
        require_match(lock, recipe, problem)
    except JudgeError as error:
        raise JudgeError(f"{error}; run {hint('generate', problem.name)}") from None
    return lock


def _as_locked(worker: Worker, maker: CaseMaker, name: str, locked: LockedCase) -> _Changes:
    given = maker.input_of(worker, name)
    if given.digest != locked.input:
        raise JudgeError(f"`{locked.command}` now prints another input")
    answer = None
    if maker.answerer:
        answer = maker.answer_to(worker, name, given)
        if answer.digest != locked.answer:
            raise JudgeError(f"{maker.answerer.source} now prints another answer")
    return case_files(name, given, answer)
