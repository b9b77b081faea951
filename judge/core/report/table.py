"""Several attempts at one problem, one row each."""

from collections.abc import Sequence

from judge.core.model import Outcome, Verdict, slowest_ms
from judge.core.report.console import Console
from judge.core.report.plain import aligned, escape
from judge.core.report.scores import format_points, score
from judge.core.report.summary import first_failure
from judge.core.report.terminal import badge
from judge.core.wording import counted


def table_lines(console: Console, outcomes: Sequence[Outcome], only_failures: bool) -> list[str]:
    problem = outcomes[0].problem
    groups = [escape(matched.group.name) for matched in problem.groups]
    shows_groups = len(groups) > 1
    heading = ["", "cases", "slowest", *(groups if shows_groups else []), "marks" if groups else ""]
    shown = [each for each in outcomes if each.verdict is not Verdict.AC or not only_failures]
    rows = []
    for outcome in shown:
        marks = outcome.marks
        cells = [escape(str(outcome.source)), f"{outcome.cases_passed}/{len(problem.cases)}"]
        cells.append(f"{slowest_ms(outcome.results):.0f} ms" if outcome.results else "")
        if marks and shows_groups:
            cells += [format_points(group.points) for group in marks.groups]
        rows.append([*cells, score(marks) if marks else "", escape(first_failure(outcome))])
    top, *table = aligned([[*heading, ""], *rows], to_right=range(1, len(heading)))
    lines = [console.paint(f"    {top}", "dim")] if table else []
    lines += [
        f"{badge(console, each.verdict)} {row}" for each, row in zip(shown, table, strict=True)
    ]

    accepted = sum(outcome.verdict is Verdict.AC for outcome in outcomes)
    total = f"{accepted:,} of {counted(len(outcomes), 'attempt')} passed every case"
    if all_marks := [outcome.marks for outcome in outcomes if outcome.marks]:
        total += f"; {sum(marks.are_full for marks in all_marks):,} earned full marks"
    if accepted == len(outcomes):
        return [*lines, console.paint(total, "green")]
    return [*lines, console.paint(total, "red"), "Judge one alone to see its failures in full."]
