"""Keeping the whole output of each failure that is shown, until the problem fails again."""

import shutil
from pathlib import Path

from judge.core.model import Outcome
from judge.core.problem.layout import Layout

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
                stem = self._folder_for(outcome) / result.case.name
                result = result._replace(
                    output=_move(result.output, Path(f"{stem}.txt")),
                    stderr=_move(result.stderr, Path(f"{stem}.stderr")),
                )
            elif result.output:
                result = result.without_output()
            results.append(result)
        return outcome._replace(results=tuple(results))

    def _folder_for(self, outcome: Outcome) -> Path:
        folder = self._layout.kept_outputs(outcome.problem.name)
        if outcome.problem.name not in self._emptied:
            self._emptied.add(outcome.problem.name)
            shutil.rmtree(folder, ignore_errors=True)
        if outcome.is_attempt:  # by the last parts of its path, as there may be many a main.cpp
            folder /= "_".join(outcome.source.parts[-3:]).lstrip("/._")[-_LONGEST_FOLDER_NAME:]
        return folder


def _move(file: Path | None, target: Path) -> Path | None:
    """Return None if it cannot be kept; the report then does without it."""
    if file is None:
        return None
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(file, target)
    except OSError:
        return None
    return target
