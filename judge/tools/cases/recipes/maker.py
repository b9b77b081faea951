"""Building and running the programs that a recipe names."""

import fcntl
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from judge.core.build.building import build_helper
from judge.core.build.languages import helper_file_names, is_code
from judge.core.errors import JudgeError
from judge.core.files.digests import FileSet, digest
from judge.core.files.walk import walk
from judge.core.grade.helpers import run_helper
from judge.core.grade.jury import Jury
from judge.core.model import Case, Problem, Program, Run
from judge.core.problem.programs import GENERATORS
from judge.core.run.pool import Pool
from judge.core.run.worker import Worker
from judge.core.wording import suggestion
from judge.tools.cases.oracle import Oracle, build_answerer, require_accepted
from judge.tools.cases.recipes.folder import GeneratedFolder, MadeFile
from judge.tools.cases.recipes.recipe import Recipe
from judge.tools.cases.recipes.steps import Step, StepCache
from judge.tools.common.program_files import programs_in


@contextmanager
def sole_use(pool: Pool, problem: Problem) -> Iterator[GeneratedFolder]:
    """Wait until no other judge is making this problem's cases, and keep others waiting."""
    descriptor = os.open(problem.testdata, os.O_RDONLY)
    try:
        pool.progress(f"{problem.name}: waiting for its cases", 0, None)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield GeneratedFolder(problem)
    finally:
        os.close(descriptor)


class CaseMaker:
    """Makes the files of a recipe's cases, each in a place that lasts as long as the pool."""

    def __init__(
        self,
        pool: Pool,
        problem: Problem,
        recipe: Recipe,
        names: Iterable[str],
        folder: GeneratedFolder,
    ) -> None:
        """Build the generators of the cases with these names, and what gives the answers."""
        self.steps = StepCache(folder.steps, time.time_ns())
        self._recipe = recipe
        self._folder = folder
        self._jury = Jury(problem.settings)
        self._generators_data = _generators_data(problem)

        words = dict.fromkeys(recipe.commands[name][0] for name in names)
        try:
            sources = {word: _find_generator(problem, word) for word in words}
            model = _find_model(problem, recipe)
        except JudgeError as error:
            raise JudgeError(f"{recipe.file}: {error}") from None
        self._generators: dict[str, Program] = {}  # by the first word of a command
        self.answerer: Program | None = None

        def build_generator(word: str, worker: Worker) -> None:
            self._generators[word] = build_helper(worker, sources[word], problem)

        def build_for_answers(worker: Worker) -> None:
            if not problem.settings.interactive:
                self.answerer = build_answerer(worker, problem, model)

        builds: list[Callable[[Worker], None]] = [build_for_answers]
        builds += [partial(build_generator, word) for word in sources]
        pool.map(lambda worker, build: build(worker), builds, "compiling")

    def cached_input(self, name: str) -> MadeFile | None:
        """Return the stored input, if the generator is known to print it."""
        stored = self._folder.stored(f"{name}.in")
        return stored if stored and self.steps.is_done(self._input_step(name, stored)) else None

    def cached_answer(self, name: str, given: MadeFile) -> MadeFile | None:
        """Return the stored answer, if it is known to be the one for this input."""
        stored = self._folder.stored(f"{name}.out")
        return stored if stored and self.steps.is_done(self._answer_step(given, stored)) else None

    def make_input(self, worker: Worker, name: str) -> MadeFile:
        run = self.run_generator(worker, name)
        given = _keep(worker, run.output)
        self.steps.add(self._input_step(name, given), run.imports)
        return given

    def run_generator(self, worker: Worker, name: str) -> Run:
        """Return a run whose output is the case's clean input."""
        command = self._recipe.commands[name]
        generator, arguments = self._generators[command[0]], command[1:]
        run = require_accepted(run_helper(worker, generator, arguments), arguments)
        return run._replace(output=self._jury.cleaned(worker, run.output))

    def make_answer(self, worker: Worker, name: str, given: MadeFile) -> MadeFile:
        oracle = Oracle(self._jury, self.answerer, validators=())
        run = oracle.run_reference(worker, self._jury.prepare(worker, Case(name, given.path)))
        answer = _keep(worker, run.output)
        self.steps.add(self._answer_step(given, answer), run.imports)
        return answer

    def _input_step(self, name: str, given: MadeFile) -> Step:
        word, *arguments = self._recipe.commands[name]
        facts = arguments, self._generators_data, self._jury.settings.compare == "exact"
        return Step((self._generators[word],), ("prints", *facts, given.digest))

    def _answer_step(self, given: MadeFile, answer: MadeFile) -> Step:
        assert self.answerer
        settings = self._jury.settings
        facts = settings.input_file, settings.output_file, settings.compare == "exact"
        return Step((self.answerer,), ("answers", *facts, given.digest, answer.digest))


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


def _generators_data(problem: Problem) -> str:
    """Sum up the files that lie among the generators, such as a list of words that one reads."""
    top = os.path.abspath(problem.testdata / GENERATORS)
    names = sorted(walk(Path(top)).files)
    data = [f"{top}/{name}" for name in names if not is_code(name) and not name.endswith("~")]
    return FileSet(data).summary()["contents"]


def _keep(worker: Worker, scratch_file: Path) -> MadeFile:
    path = scratch_file.rename(worker.lasting_path())
    return MadeFile(path, digest(path))
