"""Keeping the whole output of each failure that is shown, until the problem fails again."""

import shutil
from pathlib import Path

from judge.model import Outcome, Result
from judge.problem.layout import Layout

_LONGEST_FOLDER_NAME = 200


class KeptOutputs:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._emptied: set[str] = set()  # the problems whose older outputs are gone

    def keep(self, outcome: Outcome) -> Outcome:
        """Move the outputs out of the scratch folders, and return the outcome with their paths."""
        shown = outcome.failures_in_full
        results = []
        for result in outcome.results:
            if result.output and result in shown:
                result = result._replace(output=self._move(result.output, outcome, result))
            elif result.output:
                result = result.without_output()
            results.append(result)
        return outcome._replace(results=tuple(results))

    def _move(self, output: Path, outcome: Outcome, result: Result) -> Path | None:
        """Return None if the output cannot be kept; the report then does without it."""
        folder = self._layout.kept_outputs(outcome.problem.name)
        if outcome.problem.name not in self._emptied:
            self._emptied.add(outcome.problem.name)
            shutil.rmtree(folder, ignore_errors=True)
        if outcome.is_attempt:
            folder /= _folder_name_for(outcome.source)
        target = folder / f"{result.case.name}.txt"
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(output, target)
        except OSError:
            return None
        return target


def _folder_name_for(attempt: Path) -> str:
    """Join the last parts of the path, since a class may hold many a main.cpp."""
    return "_".join(attempt.parts[-3:]).lstrip("/._")[-_LONGEST_FOLDER_NAME:]
