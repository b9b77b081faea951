"""Printing a run as it goes, in the form that its flags choose."""

from argparse import Namespace
from collections.abc import Sequence

from judge.core.model import Outcome, Verdict
from judge.core.problem.selection import Selection
from judge.core.report import summary, table, terminal
from judge.core.report.console import Console
from judge.core.wording import hint


class RunPrinter:
    def __init__(
        self, console: Console, selection: Selection, flags: Namespace, for_people: bool
    ) -> None:
        """If it is not `for_people`, standard output is left to a report."""
        self._console = console
        self._selection = selection
        self._for_people = for_people
        self._verbose = flags.verbose
        self._quiet = flags.quiet
        self._rerun_flags = terminal.as_flags(flags, "--testdata", "--sanitize", "--blind")
        self._width = max((len(problem.name) for problem in selection.problems), default=0)
        self._has_table = len(selection.attempts) > 1 and not flags.verbose
        self.shows_failures_in_full = for_people and not self._has_table

    def print_outcome(self, outcome: Outcome) -> None:
        console, flags, verbose = self._console, self._rerun_flags, self._verbose
        is_left_out = self._quiet or (outcome.is_unchanged and not verbose)
        if self.shows_failures_in_full and not (is_left_out and outcome.verdict is Verdict.AC):
            console.print(*terminal.outcome_lines(console, outcome, self._width, flags, verbose))

    def print_ending(self, outcomes: Sequence[Outcome]) -> None:
        console, drafts = self._console, self._selection.drafts
        notes = [f"Note: {note}" for note in self._selection.notes]
        notes += _advice(outcomes)
        if not self._quiet or not self._for_people:  # otherwise the total's count of them will do
            notes += summary.draft_lines(drafts)
        for note in notes:
            console.say(note, to_stderr=self._quiet or not self._for_people)
        if self._for_people and self._has_table:
            console.print(*table.table_lines(console, outcomes, only_failures=self._quiet))
        elif self._for_people:
            console.print(*summary.closing_lines(console, outcomes, drafts))


def _advice(outcomes: Sequence[Outcome]) -> list[str]:
    """Give one line for each kind of doubt about the test data."""
    lines = {}
    for outcome in reversed(outcomes):
        problem = outcome.problem
        if outcome.lacks_only_cases:
            lines["add"] = f"A case is two files, such as 1.in and 1.out in {problem.testdata}."
        elif outcome.verdict is Verdict.WA and problem.helpers.reference and not outcome.is_attempt:
            audit = hint("audit", problem.name)
            lines["audit"] = f"If a stored answer may be wrong, {audit} asks the reference."
    return list(lines.values())
