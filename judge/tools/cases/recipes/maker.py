"""Building and running the programs that a recipe names."""

import fcntl
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from judge.core.build.building import build_helper
from judge.core.build.languages import helper_file_names
from judge.core.errors import JudgeError
from judge.core.files.digests import digest
from judge.core.files.memo import Trace
from judge.core.grade.helpers import run_helper
from judge.core.grade.jury import Jury
from judge.core.model import Case, Problem, Program, Run
from judge.core.problem.programs import GENERATORS, programs_in
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.core.wording import suggestion
from judge.tools.cases.oracle import Oracle, RefusedError, build_answerer, require_accepted
from judge.tools.cases.recipes.folder import GeneratedFolder, MadeFile, is_generated
from judge.tools.cases.recipes.recipe import Recipe


@contextmanager
def sole_use(pool: Pool, problem: Problem) -> Iterator[GeneratedFolder]:
    """Wait until no other judge is making this problem's cases, and keep others waiting."""
    descriptor = os.open(problem.testdata, os.O_RDONLY)
    try:
        pool.progress(f"{problem.name}: waiting for its cases", 0, None)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield GeneratedFolder(problem, pool.memo.digest)
    finally:
        os.close(descriptor)


class CaseMaker:
    """Gives the files that a recipe's programs print. The memo may show that they are stored."""

    def __init__(
        self,
        pool: Pool,
        problem: Problem,
        recipe: Recipe,
        names: Iterable[str],
        folder: GeneratedFolder,
        trace: Trace,
    ) -> None:
        """Build the generators of the cases with these names, and what gives the answers."""
        self._trace = trace
        self._recipe = recipe
        self._folder = folder
        self._jury = Jury(problem.settings)

        words = dict.fromkeys(recipe.commands[name][0] for name in names)
        try:
            sources = {word: _find_generator(problem, word) for word in words}
            model = _find_model(problem, recipe)
        except JudgeError as error:
            raise JudgeError(f"{recipe.file}: {error}") from None

        def build(worker: Worker, source: Path | None) -> Program:
            with worker.tracing(trace):
                if source:
                    return build_helper(worker, source, problem)
                return build_answerer(worker, problem, model)

        is_answered = not problem.settings.interactive
        built = pool.map(build, [*sources.values(), *([None] if is_answered else [])], "compiling")
        self.answerer = built.pop() if is_answered else None
        self._generators = dict(zip(sources, built, strict=True))  # by a command's first word
        self.build_ids = sorted(each.build_id for each in (*built, self.answerer) if each)

    def input_of(self, worker: Worker, name: str) -> MadeFile:
        word, *arguments = self._recipe.commands[name]
        key = "input", self._generators[word].build_id, arguments
        return self._printed(worker, f"{name}.in", key, lambda: self.print_input(worker, name))

    def answer_to(self, worker: Worker, name: str, given: MadeFile) -> MadeFile:
        assert self.answerer
        settings = self._jury.settings
        key = "answer", self.answerer.build_id, settings.input_file, settings.output_file
        run = partial(self.print_answer, worker, name, given)
        return self._printed(worker, f"{name}.out", (key, given.digest), run)

    def print_input(self, worker: Worker, name: str) -> Path:
        """Run the generator, and return its clean output, which is a scratch file."""
        command = self._recipe.commands[name]
        generator, arguments = self._generators[command[0]], command[1:]
        run = require_accepted(run_helper(worker, generator, arguments), arguments)
        return self._jury.cleaned(worker, _output_of(run))

    def print_answer(self, worker: Worker, name: str, given: MadeFile) -> Path:
        """Do as `print_input` does, with the program that gives the answers."""
        oracle = Oracle(self._jury, self.answerer, validators=())
        case = self._jury.prepare(worker, Case(name, given.path))
        return _output_of(oracle.run_reference(worker, case))

    def _printed(self, worker: Worker, file: str, key: object, run: Callable[[], Path]) -> MadeFile:
        """Return the stored file if it is what `run` prints, and else a lasting copy of that."""
        key = key, self._jury.settings.compare == "exact"
        stored = self._folder.stored(file)
        if stored and worker.memo.recall(key, self._trace) == stored.digest:
            return stored
        trace = Trace(part_of=self._trace)
        with worker.tracing(trace):
            output = run()
        printed = digest(output)
        worker.memo.remember(key, printed, trace)
        if stored and stored.digest == printed:
            return stored
        return MadeFile(output.rename(worker.lasting_path()), printed)


def _output_of(run: Run) -> Path:
    if case := next(filter(is_generated, run.opened), None):
        raise RefusedError(f"it reads {os.path.relpath(case)}, which a fresh clone lacks")
    return run.output


def _find_generator(problem: Problem, word: str) -> Path:
    """Find the program that the first word of a recipe's command names."""
    helper, folder = problem.helpers.generate, problem.testdata / GENERATORS
    if helper and word in ("generate", helper.name):
        return helper
    programs = programs_in(folder)
    found = [path for path in programs if word in (path.name, path.stem)]
    if len(found) > 1:
        raise JudgeError(f"both {found[0]} and {found[1]} exist; remove one")
    if found:
        return found[0]
    names = [path.stem for path in programs]
    if helper:
        names.append("generate")
    message = f"the generator '{word}' is neither the helper `generate` nor a program in {folder}"
    raise JudgeError(f"{message}; {suggestion(word, names, 'generators')}" if names else message)


def _find_model(problem: Problem, recipe: Recipe) -> Path | None:
    """Return the program that `answers_from` names, if it names one."""
    if problem.settings.interactive:
        if recipe.answers_from:
            raise JudgeError("an interactive problem gets inputs alone; remove answers_from")
        return None
    if not recipe.answers_from:
        if not problem.helpers.reference:
            advice = f"set answers_from, or write {helper_file_names('reference')}"
            raise JudgeError(f"nothing gives the answers; {advice}")
        return None
    model = problem.testdata / recipe.answers_from
    if not os.path.exists(model):
        raise JudgeError(f"answers_from names {model}, which does not exist")
    return model
