"""The outcomes of earlier rounds, which are kept in files since each round is its own process."""

import os
import pickle
import shutil
from pathlib import Path

from judge.files.create import replace_file
from judge.files.digests import fingerprint
from judge.model import Outcome


class EarlierOutcomes:
    def __init__(self, folder: Path) -> None:
        """The folder must be private, since loading a pickle can run any code."""
        self._folder = folder

    def save(self, outcome: Outcome) -> None:
        replace_file(self._file(outcome.problem.name, outcome.source), pickle.dumps(outcome))

    def load(self, name: str, source: Path) -> Outcome | None:
        try:
            outcome: Outcome = pickle.loads(self._file(name, source).read_bytes())
        except FileNotFoundError:
            return None
        return outcome

    def forget(self, name: str) -> None:
        shutil.rmtree(self._folder / _as_file_name(name), ignore_errors=True)

    def _file(self, name: str, source: Path) -> Path:
        return self._folder / _as_file_name(name) / _as_file_name(source)


def _as_file_name(text: str | Path) -> str:
    return fingerprint(os.fsencode(text))
