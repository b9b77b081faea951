"""Several attempts at one problem, one row each."""

from collections.abc import Sequence
from pathlib import Path

from judge.core.model import Outcome, Problem, Verdict, slowest_ms
from judge.core.report.console import Console
from judge.core.report.plain import escape, screen_width
from judge.core.report.scores import format_points, score
from judge.core.report.summary import first_failure
from judge.core.report.terminal import badge
from judge.core.wording import counted


class Table:
    """Its columns are fixed from the start, so that each row can be printed as it is known."""

    def __init__(self, console: Console, problem: Problem, attempts: Sequence[Path]) -> None:
        self._console = console
        self._cases = len(problem.cases)
        self._name_width = max(screen_width(escape(str(attempt))) for attempt in attempts)
        groups = [matched.group for matched in problem.groups]
        self._shows_groups = len(groups) > 1
        # Each heading, with the widest cell that it may have.
        columns = [("cases", f"{self._cases}/{self._cases}"), ("slowest", "10000 ms")]
        if self._shows_groups:
            columns += [(escape(group.name), f"{group.points:.1f}") for group in groups]
        if groups:
            total = format_points(sum(group.points for group in groups))
            columns.append(("marks", f"{total}.5/{total}"))
        self._headings = [heading for heading, _ in columns]
        self._widths = [max(map(screen_width, column)) for column in columns]

    def heading(self) -> str:
        return self._console.paint(f"    {self._lay_out('', self._headings)}", "dim")

    def row(self, outcome: Outcome) -> str:
        slowest = f"{slowest_ms(outcome.results):.0f} ms" if outcome.results else ""
        cells = [f"{outcome.cases_passed}/{self._cases}", slowest]
        if outcome.marks:
            if self._shows_groups:
                cells += [format_points(group.points) for group in outcome.marks.groups]
            cells.append(score(outcome.marks))
        columns = self._lay_out(escape(str(outcome.source)), cells)
        reason = escape(first_failure(outcome))
        return f"{badge(self._console, outcome.verdict)} {columns}  {reason}".rstrip()

    def _lay_out(self, name: str, cells: list[str]) -> str:
        line = name + " " * (self._name_width - screen_width(name))
        for cell, width in zip(cells, self._widths, strict=True):
            line += " " * (2 + max(width - screen_width(cell), 0)) + cell
        return line


def total_lines(console: Console, outcomes: Sequence[Outcome]) -> list[str]:
    accepted = sum(outcome.verdict is Verdict.AC for outcome in outcomes)
    line = f"{accepted:,} of {counted(len(outcomes), 'attempt')} passed every case"
    if all_marks := [outcome.marks for outcome in outcomes if outcome.marks]:
        line += f"; {sum(marks.are_full for marks in all_marks):,} earned full marks"
    if accepted == len(outcomes):
        return [console.paint(line, "green")]
    return [console.paint(line, "red"), "Judge one alone to see its failures in full."]
