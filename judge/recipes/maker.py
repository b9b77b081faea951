"""Building and running the programs that a recipe names."""

import fcntl
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from judge.errors import JudgeError
from judge.execute.pool import Pool
from judge.execute.worker import Worker
from judge.files.digests import FileSet, sha256
from judge.files.walk import walk
from judge.grade.jury import Jury
from judge.grade.oracle import HelperError, Oracle, build_answerer, require_success
from judge.grade.vouching import RefusedError
from judge.languages.build import build_helper
from judge.languages.table import helper_file_names, is_code
from judge.model import Case, Problem, Program, Recipe
from judge.problem.generated import GeneratedFolder, MadeFile
from judge.problem.programs import GENERATORS, find_generator
from judge.recipes.proofs import Claim, Proofs


@contextmanager
def sole_use(pool: Pool, problem: Problem) -> Iterator[GeneratedFolder]:
    """Wait until no other judge is making this problem's cases, and keep others waiting."""
    descriptor = os.open(problem.testdata, os.O_RDONLY)
    try:
        pool.progress(f"{problem.name}: waiting for its cases", 0, None)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield GeneratedFolder(problem.testdata)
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
        self.proofs = Proofs(folder.proofs, time.time_ns())
        self._recipe = recipe
        self._jury = Jury(problem.settings)
        self._generators_data = _generators_data(problem)

        words = list(dict.fromkeys(recipe.commands[name][0] for name in names))
        try:
            sources = [find_generator(problem, word) for word in words]
            model = _find_model(problem, recipe)
        except JudgeError as error:
            raise JudgeError(f"{recipe.file}: {error}") from None
        builds = [
            partial(build_helper, source=source, settings=problem.settings) for source in sources
        ]
        if not problem.settings.interactive:
            builds.append(partial(build_answerer, problem=problem, trusted_solution=model))
        programs = pool.map(lambda worker, build: build(worker), builds, "compiling")
        self._generators = dict(zip(words, programs, strict=False))
        self.answerer: Program | None = None if problem.settings.interactive else programs[-1]

    def make_input(self, worker: Worker, name: str) -> MadeFile:
        return _keep(worker, self.run_generator(worker, name))

    def run_generator(self, worker: Worker, name: str) -> Path:
        """Return a scratch file with the input."""
        word, *arguments = self._recipe.commands[name]
        run = worker.run(self._generators[word], tuple(arguments))
        try:
            require_success(run, self._generators[word], tuple(arguments))
        except HelperError as error:
            raise RefusedError(str(error)) from None
        return self._jury.read(worker, run.output).path

    def make_answer(self, worker: Worker, name: str, given: MadeFile) -> MadeFile:
        """It raises HelperError if the program fails."""
        oracle = Oracle(self._jury, self.answerer, validators=())
        answer = oracle.solve(worker, Case(name, given.path)).answer
        assert answer
        return _keep(worker, answer)

    def may_read_clock(self, word: str) -> bool:
        """Tell whether the generator's own code so much as mentions the time."""
        generator = self._generators[word]
        files = [str(generator.source), *generator.headers, *(generator.imports or ())]
        texts = [Path(file).read_bytes() for file in files if os.path.isfile(file)]
        return any(b"time" in text or b"chrono" in text for text in texts)

    def input_claim(self, name: str, given: MadeFile) -> Claim:
        word, *arguments = self._recipe.commands[name]
        facts = arguments, self._generators_data, self._jury.settings.compare == "exact"
        return Claim((self._generators[word],), ("prints", *facts, given.digest))

    def answer_claim(self, given: MadeFile, answer: MadeFile) -> Claim:
        assert self.answerer
        settings = self._jury.settings
        facts = settings.input_file, settings.output_file, settings.compare == "exact"
        return Claim((self.answerer,), ("answers", *facts, given.digest, answer.digest))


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
    return MadeFile(path, sha256(path))
