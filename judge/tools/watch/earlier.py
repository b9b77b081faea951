"""The outcomes of earlier rounds, which are kept in files since each round is its own process."""

import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judge.core.files.digests import fingerprint
from judge.core.files.walk import children
from judge.core.files.writing import write_whole
from judge.core.grade.judging import Submission
from judge.core.model import Case, Evidence, Excerpt, Marks, Outcome, Result, Ruling, Verdict


class EarlierOutcomes:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._news = folder / "news"  # the dependencies that the watcher has not taken yet

    def save(self, outcome: Outcome) -> None:
        """Keep all that the last lines of a run and its reports need."""
        results = [
            (result.case.name, result.ruling, result.time_ms, result.memory_kib)
            for result in outcome.results
        ]
        record = outcome.verdict, outcome.message, results, outcome.marks, outcome.is_unchanged
        write_whole(
            {self._file(outcome.problem.name, outcome.source): json.dumps(record).encode()},
            replace=True,
        )
        news = outcome.problem.name, [*outcome.headers, *outcome.imports]
        write_whole({self._news / os.urandom(8).hex(): json.dumps(news).encode()}, replace=True)

    def take_dependencies(self) -> Iterator[tuple[str, list[str]]]:
        """Yield the name and the dependencies of each problem saved since the last call."""
        for file in children(self._news):
            yield json.loads(file.read_bytes())
            file.unlink()

    def load(self, submission: Submission) -> Outcome | None:
        file = self._file(submission.problem.name, submission.source)
        if not file.exists():
            return None
        verdict, message, results, marks, is_unchanged = json.loads(file.read_bytes())
        return Outcome(
            submission.problem,
            submission.source,
            Verdict(verdict),
            message,
            results=tuple(_as_result(*fields) for fields in results),
            marks=marks and _as_marks(marks),
            is_unchanged=is_unchanged,
        )

    def forget(self, name: str) -> None:
        shutil.rmtree(self._folder / fingerprint(name), ignore_errors=True)

    def _file(self, name: str, source: Path) -> Path:
        return self._folder / fingerprint(name) / fingerprint(source)


def _as_result(name: str, ruling: list[Any], time_ms: float, memory_kib: int) -> Result:
    verdict, message, excerpts, *_ = ruling
    evidence = Evidence(*(Excerpt(*fields) for fields in excerpts))
    return Result(
        Case(name, Path()), Ruling(Verdict(verdict), message, evidence), time_ms, memory_kib
    )


def _as_marks(fields: list[Any]) -> Marks:
    marks = Marks(*fields)
    return marks._replace(groups=tuple(_as_marks(list(group)) for group in marks.groups))
