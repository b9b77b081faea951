"""Bringing the generated cases and the lock up to date with the recipe and its programs.

What the memo knows is not done again. Nothing is stored until all steps are done.
"""

import math
import shlex
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from judge.core.errors import JudgeError
from judge.core.files.digests import digest
from judge.core.files.memo import Trace
from judge.core.model import Case, Problem
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.core.wording import counted, listed
from judge.tools.cases.oracle import RefusedError, build_oracle, refusing, validator_flags
from judge.tools.cases.recipes.folder import GeneratedFolder, MadeFile, case_files
from judge.tools.cases.recipes.lock import Lock, LockedCase, lock_file, read_lock, write_lock
from judge.tools.cases.recipes.maker import CaseMaker
from judge.tools.cases.recipes.recipe import Recipe
from judge.tools.cases.slow_reference import smallest_first

_CLOCK_LAG_S = 0.02  # C's time() reads a coarse clock


class Generation:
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
        self._last_start = 0.0  # the time by which each program had made its first case

    def run(self) -> list[str]:
        """Return the lines that say what was made, and what was checked."""
        self._pool.map(self._make_input, self._names, "making inputs")
        if self._maker.answerer:
            self._make_answers()
        old = self._old_lock.cases
        if new := [name for name in self._names if old.get(name) != self._as_locked(name)]:
            _await_next_second(self._last_start or time.time())  # so that seeding by time shows
            self._pool.map(self._repeat, new, "making them again")
        on_answers, saw_all = self._check_answers()
        # A reference that validates has seen only the inputs that it was given.
        is_validated = self._oracle.validators or (self._oracle.can_validate and saw_all)
        on_inputs = "Every input is valid." if is_validated else "No validator checked the inputs."
        return [self._store(), on_inputs, *on_answers]

    # Making.

    def _make_input(self, worker: Worker, name: str) -> None:
        with refusing(self._prefix(name)):
            given = self._inputs[name] = self._maker.input_of(worker, name)
            jury, case = self._oracle.jury, Case(name, given.path)

            def validate() -> bool:
                self._oracle.validate(worker, jury.prepare(worker, case))
                return True

            if validators := [program.build_id for program, _ in self._oracle.validators]:
                how = validator_flags(jury, case), jury.settings.convention
                self._once(worker, ("valid", validators, how, given.digest), validate)

    def _make_answers(self) -> None:
        def answer(worker: Worker, case: Case) -> None:
            given = self._inputs[case.name]
            with refusing(self._prefix(case.name)):
                self._answers[case.name] = self._maker.answer_to(worker, case.name, given)
            self._last_start = self._last_start or time.time()

        cases = [Case(name, self._inputs[name].path) for name in self._names]
        _, gave_up = smallest_first(self._pool, answer, cases, "making answers")
        if gave_up:
            advice = f"name a faster program as answers_from in {self._recipe.file}"
            raise RefusedError(f"{gave_up.error}\n{advice}")

    # Checking.

    def _repeat(self, worker: Worker, name: str) -> None:
        maker, given = self._maker, self._inputs[name]
        with refusing(f"{self._prefix(name)}a second run "):
            if digest(maker.print_input(worker, name)) != given.digest:
                advice = "seed the generator from its arguments alone"
                raise RefusedError(f"printed another input; {advice}")
            answer = self._answers.get(name)
            if answer and digest(maker.print_answer(worker, name, given)) != answer.digest:
                model = self._recipe.answers_from or "the reference"
                raise RefusedError(f"of {model} printed another answer; give it a fixed seed")

    def _check_answers(self) -> tuple[list[str], bool]:
        """Say how many the reference confirms, and tell whether it managed every input."""
        if self._problem.settings.interactive:
            return [], True
        if not self._recipe.answers_from:
            return ["The answers are the reference's own."], True
        if not self._oracle.reference:
            return ["There is no reference, so no answer was checked."], True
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
        checked, gave_up = smallest_first(self._pool, check, cases, "checking answers")
        answers = counted(len(cases), "answer")
        lines = [f"{len(checked):,} of {answers} checked against the reference."]
        if gave_up:
            rest = "so that and the inputs as large were not checked"
            lines.append(f"It ran out of time or memory on {gave_up.case.name}, {rest}.")
        return lines, not gave_up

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

    def _store(self) -> str:
        """Say how many cases were written, and how many removed."""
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
        counts = {"written": written, "removed": len(leftovers)}
        done = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        return f"{folder.path}/ has {counted(len(self._names), 'case')}: {done or 'none changed'}."

    def _as_locked(self, name: str) -> LockedCase:
        answer = self._answers[name].digest if name in self._answers else ""
        return LockedCase(self._command(name), self._inputs[name].digest, answer)

    def _command(self, name: str) -> str:
        return shlex.join(self._recipe.commands[name])

    def _prefix(self, name: str) -> str:
        return f"{name}, from `{self._command(name)}`: "


def doubts(problem: Problem, recipe: Recipe) -> list[str]:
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
