"""The outcomes of earlier rounds, which are kept in files since each round is its own process."""

import os
import pickle
import shutil
from collections.abc import Iterator
from pathlib import Path

from judge.core.files.digests import fingerprint
from judge.core.files.walk import children
from judge.core.files.writing import replace_file
from judge.core.grade.judging import Submission
from judge.core.model import Outcome


class EarlierOutcomes:
    def __init__(self, folder: Path) -> None:
        """The folder must be private, since loading a pickle can run any code."""
        self._folder = folder
        self._news = folder / "news"  # the dependencies that the watcher has not taken yet

    def save(self, outcome: Outcome) -> None:
        replace_file(self._file(outcome.problem.name, outcome.source), pickle.dumps(outcome))
        news = outcome.problem.name, outcome.dependencies
        replace_file(self._news / os.urandom(8).hex(), pickle.dumps(news))

    def take_dependencies(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Yield the name and the dependencies of each problem saved since the last call."""
        for file in children(self._news):
            yield pickle.loads(file.read_bytes())
            file.unlink()

    def load(self, submission: Submission) -> Outcome | None:
        try:
            file = self._file(submission.problem.name, submission.source)
            outcome: Outcome = pickle.loads(file.read_bytes())
        except FileNotFoundError:
            return None
        return outcome

    def forget(self, name: str) -> None:
        shutil.rmtree(self._folder / _as_file_name(name), ignore_errors=True)

    def _file(self, name: str, source: Path) -> Path:
        return self._folder / _as_file_name(name) / _as_file_name(source)


def _as_file_name(text: str | Path) -> str:
    return fingerprint(os.fsencode(text))
