"""Printing a run as it goes, in the form that its flags choose."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.model import Outcome, Verdict
from judge.problem.selection import Selection
from judge.report import summary, table, terminal
from judge.report.console import Console


class RunPrinter(NamedTuple):
    console: Console
    selection: Selection
    rerun_flags: Sequence[str]
    for_people: bool  # if not, standard output is for a report
    verbose: bool
    quiet: bool

    @property
    def as_table(self) -> bool:
        return len(self.selection.attempts) > 1 and not self.verbose

    @property
    def shows_failures_in_full(self) -> bool:
        return self.for_people and not self.as_table

    def print_outcome(self, outcome: Outcome) -> None:
        console, selection = self.console, self.selection
        if not self.for_people or (self.quiet and outcome.verdict is Verdict.AC):
            return
        if self.as_table:
            width = max(len(str(attempt)) for attempt in selection.attempts)
            console.print(table.row(console, outcome, width))
        elif self.verbose or not outcome.is_unchanged:
            width = max(len(problem.name) for problem in selection.problems)
            console.print(
                *terminal.outcome_lines(console, outcome, width, self.rerun_flags, self.verbose)
            )

    def print_ending(self, outcomes: Sequence[Outcome]) -> None:
        console, drafts = self.console, self.selection.drafts
        notes = [f"Note: {note}" for note in self.selection.notes]
        if not self.quiet or not self.for_people:  # otherwise the total's count of them will do
            notes += summary.draft_lines(drafts)
        for note in notes:
            console.say(note, to_stderr=self.quiet or not self.for_people)
        if self.for_people and self.as_table:
            console.print(*table.total_lines(console, outcomes))
        elif self.for_people:
            console.print(*summary.closing_lines(console, outcomes, drafts))
