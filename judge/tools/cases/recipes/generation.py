"""Bringing the generated cases and the lock up to date with the recipe and its programs.

A step that is in the cache is not done again. Nothing is stored until all steps are done.
"""

import math
import shlex
import time
from contextlib import suppress
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.files.digests import digest
from judge.core.grade.comparison.compare import Rule
from judge.core.model import Case, Problem, Ruling
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.core.wording import listed
from judge.tools.cases.oracle import RefusedError, build_oracle, refusing, validator_flags
from judge.tools.cases.recipes.folder import GeneratedFolder, MadeFile, case_files
from judge.tools.cases.recipes.lock import Lock, LockedCase, lock_file, read_lock, write_lock
from judge.tools.cases.recipes.maker import CaseMaker, sole_use
from judge.tools.cases.recipes.recipe import Recipe
from judge.tools.cases.recipes.steps import Step
from judge.tools.cases.slow_reference import smallest_first

_CLOCK_LAG_S = 0.02  # C's time() reads a coarse clock


class Generated(NamedTuple):
    digests: dict[str, str]  # of the inputs, by the name of the case
    written: int  # cases that are new or have changed
    removed: int
    is_validated: bool
    checked: int | None  # answers; None if there is no reference, or they are its own
    too_slow_on: str  # the case from which on the reference was not tried; "" if there is none
    notes: list[str]


def generate(pool: Pool, problem: Problem, recipe: Recipe) -> Generated:
    with sole_use(pool, problem) as folder:
        return _Generation(pool, problem, recipe, folder).run()


class _Generation:
    def __init__(
        self, pool: Pool, problem: Problem, recipe: Recipe, folder: GeneratedFolder
    ) -> None:
        self._pool = pool
        self._problem = problem
        self._recipe = recipe
        self._folder = folder
        self._names = list(recipe.commands)
        self._old_lock = Lock("", {})
        with suppress(JudgeError):  # one that is missing or damaged is about to be written anew
            self._old_lock = read_lock(recipe)
        for name, locked in self._old_lock.cases.items():
            for file, locked_digest in locked.digests(name).items():
                folder.adopt_if_equal(file, locked_digest)

        self._maker = CaseMaker(pool, problem, recipe, self._names, folder)
        self._steps = self._maker.steps
        self._oracle = build_oracle(pool.worker, problem)
        self._inputs: dict[str, MadeFile] = {}  # by the name of the case
        self._answers: dict[str, MadeFile] = {}
        self._made_at: dict[str, float] = {}  # for the inputs that have been seen only once

    def run(self) -> Generated:
        self._pool.map(self._make_input, self._names, "making inputs")
        if self._maker.answerer:
            self._make_answers()
        self._repeat_generators()
        checked, too_slow_on = None, ""
        if self._recipe.answers_from and self._oracle.reference:
            checked, too_slow_on = self._check_answers()
        written, removed = self._store()
        # A reference that validates has seen only the inputs that it was given.
        is_validated = bool(self._oracle.validators) or (
            self._oracle.can_validate and not too_slow_on
        )
        digests = {name: self._inputs[name].digest for name in self._names}
        return Generated(
            digests,
            written,
            removed,
            is_validated,
            checked,
            too_slow_on,
            _doubts(self._problem, self._recipe),
        )

    # Inputs.

    def _make_input(self, worker: Worker, name: str) -> None:
        with refusing(self._prefix(name)):
            given = self._maker.cached_input(name)
            if given is None:
                given = self._maker.make_input(worker, name)
                locked = self._old_lock.cases.get(name)
                as_now = self._command(name), given.digest
                if not locked or (locked.command, locked.input) != as_now:
                    self._made_at[name] = time.time()
            self._inputs[name] = given

            jury, case = self._oracle.jury, Case(name, given.path)
            facts = validator_flags(jury, case), jury.settings.convention, given.digest
            validators = tuple(validator.program for validator in self._oracle.validators)
            is_valid = Step(validators, ("accept", *facts))
            if not self._steps.is_done(is_valid):
                runs = self._oracle.validate(worker, jury.prepare(worker, case))
                self._steps.add(is_valid, [path for run in runs for path in run.imports])

    def _repeat_generators(self) -> None:
        """Make each new input again, in a later second so that seeding with the time shows."""
        first_runs: dict[str, float] = {}
        for name, made_at in self._made_at.items():
            first_runs.setdefault(self._recipe.commands[name][0], made_at)
        _await_next_second(max(first_runs.values(), default=0))

        def repeat(worker: Worker, name: str) -> None:
            with refusing(self._prefix(name)):
                again = self._maker.run_generator(worker, name)
                if digest(again.output) != self._inputs[name].digest:
                    advice = "seed the generator from its arguments alone"
                    raise RefusedError(f"a second run printed another input; {advice}")

        names = [name for name in self._names if name in self._made_at]
        self._pool.map(repeat, names, "making inputs again")

    # Answers.

    def _make_answers(self) -> None:
        unanswered = []
        for name in self._names:
            if stored := self._maker.cached_answer(name, self._inputs[name]):
                self._answers[name] = stored
            else:
                unanswered.append(Case(name, self._inputs[name].path))

        def answer(worker: Worker, case: Case) -> None:
            given = self._inputs[case.name]
            with refusing(self._prefix(case.name)):
                self._answers[case.name] = self._maker.make_answer(worker, case.name, given)

        if gave_up := smallest_first(self._pool, answer, unanswered, "making answers").gave_up:
            advice = f"name a faster program as answers_from in {self._recipe.file}"
            raise RefusedError(f"{gave_up.error}\n{advice}")

    def _check_answers(self) -> tuple[int, str]:
        """Return how many the reference confirms, and the case that was too much for it."""
        cases = [
            Case(name, self._inputs[name].path, self._answers[name].path) for name in self._names
        ]
        unchecked = [case for case in cases if not self._steps.is_done(self._agreement_step(case))]
        checked = len(cases) - len(unchecked)
        too_large = [case for case in unchecked if self._steps.is_done(self._slowness_step(case))]
        limit = min(too_large, key=lambda case: case.size, default=None)
        if limit:  # an earlier run has had that wait
            unchecked = [case for case in unchecked if case.size < limit.size]

        def check(worker: Worker, case: Case) -> Ruling:
            with refusing(self._prefix(case.name)):
                prepared = self._oracle.jury.prepare(worker, case)
                whose = f"of {self._recipe.answers_from}"
                return self._oracle.confirm_answer(worker, prepared, whose)

        attempts = smallest_first(self._pool, check, unchecked, "checking answers")
        for case, ruling in attempts.products.items():
            self._steps.add(self._agreement_step(case), ruling.imports)
        if attempts.gave_up and (ended := attempts.gave_up.error.ended):
            limit = attempts.gave_up.case
            self._steps.add(self._slowness_step(limit), ended.run.imports)
        return checked + len(attempts.products), limit.name if limit else ""

    def _agreement_step(self, case: Case) -> Step:
        jury, settings = self._oracle.jury, self._problem.settings
        programs = tuple(each for each in (self._oracle.reference, jury.checker) if each)
        how = (
            Rule.of(settings),
            settings.convention,
            jury.checker_flags(case),
            jury.full_score(case),
        )
        files = self._inputs[case.name].digest, self._answers[case.name].digest
        return Step(programs, ("agree", *how, settings.input_file, settings.output_file, *files))

    def _slowness_step(self, case: Case) -> Step:
        assert self._oracle.reference
        return Step((self._oracle.reference,), ("is too slow", self._inputs[case.name].digest))

    # Storing.

    def _store(self) -> tuple[int, int]:
        """Return how many cases were written, and how many removed."""
        folder = self._folder
        changes: dict[str, MadeFile | None] = {}
        lock = Lock(self._recipe.answers_from, {})
        for name in self._names:
            given, answer = self._inputs[name], self._answers.get(name)
            answer_digest = answer.digest if answer else ""
            lock.cases[name] = LockedCase(self._command(name), given.digest, answer_digest)
            for file, made in case_files(name, given, answer).items():
                if folder.adopt_if_equal(file, made.digest if made else None):
                    continue
                if obstacle := folder.obstacle(file):
                    raise RefusedError(obstacle)
                changes[file] = made
        written = len({file.rpartition(".")[0] for file in changes})

        leftovers = folder.leftovers(self._names)
        for name in leftovers:
            changes |= case_files(name, None, None)
        folder.steps = self._steps.records
        text, path = write_lock(lock), lock_file(self._recipe)
        is_up_to_date = path.is_file() and path.read_bytes() == text
        folder.update(changes, lock={} if is_up_to_date else {path: text})
        return written, len(leftovers)

    def _command(self, name: str) -> str:
        return shlex.join(self._recipe.commands[name])

    def _prefix(self, name: str) -> str:
        return f"{name}, from `{self._command(name)}`: "


def _doubts(problem: Problem, recipe: Recipe) -> list[str]:
    """Point out what is allowed, but is probably a slip."""
    cases = [case for case in problem.cases if case.name in recipe.commands]
    no_input = [case.name for case in cases if case.size == 0]
    no_answer = [case.name for case in cases if case.answer and not case.has_answer_text]
    notes = [
        f"the {what} is empty in {listed(names)}; does its program print to standard output?"
        for what, names in (("input", no_input), ("answer", no_answer))
        if names
    ]
    globs = [glob for flags in problem.settings.flags for glob in flags.cases]
    unmatched = [glob for glob in globs if not any(case.matches(glob) for case in problem.cases)]
    unmatched += [glob for group in problem.groups for glob in group.unmatched]
    notes += [
        f"{problem.settings_file}: no case matches '{glob}'" for glob in dict.fromkeys(unmatched)
    ]
    return notes


def _await_next_second(time_s: float) -> None:
    wait_s = math.floor(time_s) + 1 + _CLOCK_LAG_S - time.time()
    if 0 < wait_s < 2:  # a longer one means that the clock was set back
        time.sleep(wait_s)
