"""Keeping the whole output of a failure, in .build/outputs/, until the problem fails again."""

import shutil
from pathlib import Path

from judge.model import FAILURES_IN_FULL, Outcome, Result


class Outputs:
    def __init__(self, root: Path) -> None:
        self._folder = root / ".build" / "outputs"
        self._emptied: set[str] = set()

    def keep(self, outcome: Outcome) -> Outcome:
        """Move the outputs out of the scratch folders. One that cannot be kept is not named."""
        problem = self._folder / outcome.problem.name
        folder = (
            problem / "_".join(outcome.source.parts[-3:]).lstrip("/._")[-200:]
            if outcome.is_attempt
            else problem
        )

        shown = outcome.failures[:FAILURES_IN_FULL]

        def kept(result: Result) -> Result:
            if result.output is None or result not in shown:
                return result._replace(output=None) if result.output else result
            if outcome.problem.name not in self._emptied:
                self._emptied.add(outcome.problem.name)
                shutil.rmtree(problem, ignore_errors=True)
            target = folder / f"{result.case.name}.txt"
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(result.output, target)
            except OSError:
                return result._replace(output=None)
            return result._replace(output=target)

        return outcome._replace(results=tuple(map(kept, outcome.results)))
