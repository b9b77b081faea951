"""Bringing the generated cases and the lock up to date with the recipe and its programs.

What the memo knows is not done again. Nothing is stored until all steps are done.
"""

import math
import shlex
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.files.digests import digest
from judge.core.files.memo import Trace
from judge.core.model import Case, Problem
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.core.wording import listed
from judge.tools.cases.oracle import RefusedError, build_oracle, refusing, validator_flags
from judge.tools.cases.recipes.folder import GeneratedFolder, MadeFile, case_files
from judge.tools.cases.recipes.lock import Lock, LockedCase, lock_file, read_lock, write_lock
from judge.tools.cases.recipes.maker import CaseMaker, sole_use
from judge.tools.cases.recipes.recipe import Recipe
from judge.tools.cases.slow_reference import smallest_first

_ANSWERER = ""  # among the first words of commands, which name the generators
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

        self._trace = Trace()
        self._maker = CaseMaker(pool, problem, recipe, self._names, folder, self._trace)
        self._oracle = build_oracle(pool.worker, problem)
        self._inputs: dict[str, MadeFile] = {}  # by the name of the case
        self._answers: dict[str, MadeFile] = {}
        self._first_runs: dict[str, float] = {}  # the time of each program's

    def run(self) -> Generated:
        self._pool.map(self._make_input, self._names, "making inputs")
        if self._maker.answerer:
            self._make_answers()
        self._repeat_new_cases()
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

    # Making.

    def _make_input(self, worker: Worker, name: str) -> None:
        with refusing(self._prefix(name)):
            given = self._inputs[name] = self._maker.input_of(worker, name)
            self._first_runs.setdefault(self._recipe.commands[name][0], time.time())
            jury, case = self._oracle.jury, Case(name, given.path)

            def validate() -> bool:
                self._oracle.validate(worker, jury.prepare(worker, case))
                return True

            if validators := [each.program.build_id for each in self._oracle.validators]:
                how = validator_flags(jury, case), jury.settings.convention
                self._once(worker, ("valid", validators, how, given.digest), validate)

    def _make_answers(self) -> None:
        def answer(worker: Worker, case: Case) -> None:
            given = self._inputs[case.name]
            with refusing(self._prefix(case.name)):
                self._answers[case.name] = self._maker.answer_to(worker, case.name, given)
            self._first_runs.setdefault(_ANSWERER, time.time())

        cases = [Case(name, self._inputs[name].path) for name in self._names]
        if gave_up := smallest_first(self._pool, answer, cases, "making answers").gave_up:
            advice = f"name a faster program as answers_from in {self._recipe.file}"
            raise RefusedError(f"{gave_up.error}\n{advice}")

    # Checking.

    def _repeat_new_cases(self) -> None:
        """Make again what the lock lacks, in a later second so that seeding with the time shows."""
        maker, old = self._maker, self._old_lock.cases
        new = [name for name in self._names if old.get(name) != self._as_locked(name)]

        def require_same(
            program: str, run: Callable[[], Path], first: MadeFile, fault: str
        ) -> None:
            _await_next_second(self._first_runs[program])
            if digest(run()) != first.digest:
                raise RefusedError(f"a second run {fault}")

        def repeat_input(worker: Worker, name: str) -> None:
            fault = "printed another input; seed the generator from its arguments alone"
            with refusing(self._prefix(name)):
                run = partial(maker.print_input, worker, name)
                require_same(self._recipe.commands[name][0], run, self._inputs[name], fault)

        def repeat_answer(worker: Worker, name: str) -> None:
            assert maker.answerer
            fault = f"of {maker.answerer.source} printed another answer; give it a fixed seed"
            with refusing(self._prefix(name)):
                run = partial(maker.print_answer, worker, name, self._inputs[name])
                require_same(_ANSWERER, run, self._answers[name], fault)

        self._pool.map(repeat_input, new, "making inputs again")
        if maker.answerer:
            self._pool.map(repeat_answer, new, "making answers again")

    def _check_answers(self) -> tuple[int, str]:
        """Return how many the reference confirms, and the case that was too much for it."""
        jury, settings = self._oracle.jury, self._problem.settings
        programs = [each.build_id for each in (self._oracle.reference, jury.checker) if each]
        how = settings._replace(title="", tags=(), time_limit=0, memory_limit=0)  # no helper's

        def is_quick_enough(worker: Worker, case: Case) -> bool:
            try:
                whose = f"of {self._recipe.answers_from}"
                self._oracle.confirm_answer(worker, jury.prepare(worker, case), whose)
            except RefusedError as error:
                if not error.is_over_limit:
                    raise
                return False
            return True

        def check(worker: Worker, case: Case) -> None:
            files = self._inputs[case.name].digest, self._answers[case.name].digest
            key = "agrees", programs, how, case.name, files
            with refusing(self._prefix(case.name)):
                if not self._once(worker, key, partial(is_quick_enough, worker, case)):
                    raise RefusedError("the reference exceeds a limit", is_over_limit=True)

        cases = [
            Case(name, self._inputs[name].path, self._answers[name].path) for name in self._names
        ]
        attempts = smallest_first(self._pool, check, cases, "checking answers")
        return len(attempts.products), attempts.gave_up.case.name if attempts.gave_up else ""

    def _once(self, worker: Worker, key: object, ask: Callable[[], bool]) -> bool:
        """Return what `ask` does, from the memo if that knows."""
        trace = Trace(part_of=self._trace)
        answer = worker.memo.recall(key, trace)
        if answer is None:
            with worker.tracing(trace):
                answer = ask()
            worker.memo.remember(key, answer, trace)
        return bool(answer)

    # Storing.

    def _store(self) -> tuple[int, int]:
        """Return how many cases were written, and how many removed."""
        folder = self._folder
        changes: dict[str, MadeFile | None] = {}
        lock = Lock(self._recipe.answers_from, {})
        for name in self._names:
            given, answer = self._inputs[name], self._answers.get(name)
            lock.cases[name] = self._as_locked(name)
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
        text, path = write_lock(lock), lock_file(self._recipe)
        is_up_to_date = path.is_file() and path.read_bytes() == text
        folder.update(changes, lock={} if is_up_to_date else {path: text})
        return written, len(leftovers)

    def _as_locked(self, name: str) -> LockedCase:
        answer = self._answers[name].digest if name in self._answers else ""
        return LockedCase(self._command(name), self._inputs[name].digest, answer)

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
