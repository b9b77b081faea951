"""Making the generated cases that are missing, exactly as the lock has them."""

import shlex

from judge.errors import JudgeError, explain
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.model import Problem, Recipe
from judge.problem.generated import GeneratedFolder, MadeFile, file_names
from judge.recipes.lock import Lock, LockedCase, lock_file, read_lock, require_match
from judge.recipes.maker import CaseMaker, sole_use

_Changes = dict[str, MadeFile | None]


def with_cases_made(pool: Pool, problem: Problem) -> Problem:
    """Make the problem's cases. One that cannot be made gets an `error`, or the problem does."""
    recipe = problem.recipe
    if recipe is None:
        return problem
    try:
        with sole_use(pool, problem) as folder:
            errors = _make_missing(pool, problem, recipe, folder)
    except (JudgeError, OSError) as error:
        return problem._replace(error=explain(error))
    cases = [
        case._replace(error=errors[case.name]) if case.name in errors else case
        for case in problem.cases
    ]
    return problem._replace(cases=tuple(cases))


def _make_missing(
    pool: Pool, problem: Problem, recipe: Recipe, folder: GeneratedFolder
) -> dict[str, str]:
    """Return what is wrong with each case that cannot be had."""
    lock = _matching_lock(problem, recipe)
    errors, missing = {}, []
    for name in [case.name for case in problem.cases if case.name in recipe.commands]:
        digests = lock.cases[name].digests(name)
        unlike = [file for file, digest in digests.items() if not folder.adopt(file, digest)]
        if obstacles := [obstacle for file in unlike if (obstacle := folder.obstacle(file))]:
            errors[name] = obstacles[0]
        elif unlike:
            missing.append(name)

    changes: _Changes = {
        file: None for name in folder.leftovers(recipe) for file in file_names(name)
    }
    if missing:
        maker = CaseMaker(pool, problem, recipe, missing, folder)

        def remake(worker: Worker, name: str) -> _Changes:
            try:
                return _remake(worker, maker, name, lock.cases[name])
            except JudgeError as error:
                # Only the first line, since what a program said could give a hidden case away.
                reason = str(error).partition("\n")[0]
                errors[name] = (
                    f"it cannot be made as in {lock_file(recipe)}: {reason}; {_advice(problem)}"
                )
                return {}

        for own_changes in pool.map(remake, missing, f"{problem.name}: making cases"):
            changes |= own_changes
        folder.proofs |= maker.proofs.records()
    folder.update(changes)
    return errors


def _matching_lock(problem: Problem, recipe: Recipe) -> Lock:
    try:
        lock = read_lock(recipe)
        require_match(lock, recipe, problem)
    except JudgeError as error:
        raise JudgeError(f"{error}; {_advice(problem)}") from None
    return lock


def _advice(problem: Problem) -> str:
    return f"run `{shlex.join(['judge', 'generate', problem.name])}`"


def _remake(worker: Worker, maker: CaseMaker, name: str, locked: LockedCase) -> _Changes:
    given = maker.make_input(worker, name)
    if given.digest != locked.input:
        raise JudgeError(f"`{locked.command}` now prints another input")
    maker.proofs.add(maker.input_claim(name, given))
    answer = None
    if maker.answerer:
        answer = maker.make_answer(worker, name, given)
        if answer.digest != locked.answer:
            raise JudgeError(f"{maker.answerer.source} now prints another answer")
        maker.proofs.add(maker.answer_claim(given, answer))
    return dict(zip(file_names(name), (given, answer, None), strict=True))
