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
        self._rerun_flags = terminal.as_flags(
            testdata=flags.testdata, sanitize=flags.sanitize, blind=flags.blind
        )
        self._width = max((len(problem.name) for problem in selection.problems), default=0)
        self._table = None
        self._unprinted_heading = []
        if len(selection.attempts) > 1 and not flags.verbose:
            self._table = table.Table(console, selection.problems[0], selection.attempts)
            self._unprinted_heading = [self._table.heading()]
        self.shows_failures_in_full = for_people and not self._table

    def print_outcome(self, outcome: Outcome) -> None:
        console, width = self._console, self._width
        if not self._for_people or (self._quiet and outcome.verdict is Verdict.AC):
            return
        if self._table:
            console.print(*self._unprinted_heading, self._table.row(outcome))
            self._unprinted_heading = []
        elif self._verbose or not outcome.is_unchanged:
            console.print(
                *terminal.outcome_lines(console, outcome, width, self._rerun_flags, self._verbose)
            )

    def print_ending(self, outcomes: Sequence[Outcome]) -> None:
        console, drafts = self._console, self._selection.drafts
        notes = [f"Note: {note}" for note in self._selection.notes]
        notes += _advice(outcomes)
        if not self._quiet or not self._for_people:  # otherwise the total's count of them will do
            notes += summary.draft_lines(drafts)
        for note in notes:
            console.say(note, to_stderr=self._quiet or not self._for_people)
        if self._for_people and self._table:
            console.print(*table.total_lines(console, outcomes))
        elif self._for_people:
            console.print(*summary.closing_lines(console, outcomes, drafts))


def _advice(outcomes: Sequence[Outcome]) -> list[str]:
    """Give one line for each kind of doubt about the test data."""
    lines = {}
    for outcome in reversed(outcomes):
        problem = outcome.problem
        if outcome.lacks_only_cases:
            pair, add = f"1.in and 1.out in {problem.testdata}", hint("add", problem.name, "NAME")
            lines["add"] = f"A case is a pair such as {pair}; {add} makes one."
        elif outcome.verdict is Verdict.WA and problem.helpers.reference and not outcome.is_attempt:
            audit = hint("audit", problem.name)
            lines["audit"] = f"If a stored answer may be wrong, {audit} asks the reference."
    return list(lines.values())
