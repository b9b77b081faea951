"""Several attempts at one problem, one row each."""

from collections.abc import Sequence

from judge.model import Outcome, Verdict
from judge.report.console import Console
from judge.report.marks import score
from judge.report.plain import escape
from judge.report.summary import first_failure
from judge.report.terminal import badge
from judge.wording import counted


def row(console: Console, outcome: Outcome, name_width: int) -> str:
    columns = [f"{badge(console, outcome.verdict)} {escape(str(outcome.source)):<{name_width}}"]
    if marks := outcome.marks:
        full_marks = marks._replace(points=marks.max_points)
        width = len(score(full_marks)) + len(".25")
        columns.append(f"{score(marks):>{width}} marks")
    cases = len(outcome.problem.cases)
    columns.append(f"{outcome.cases_passed:>{len(str(cases))}}/{cases} cases")
    columns.append(escape(first_failure(outcome)))
    return "  ".join(columns).rstrip()


def total_lines(console: Console, outcomes: Sequence[Outcome]) -> list[str]:
    accepted = sum(outcome.verdict is Verdict.AC for outcome in outcomes)
    line = f"{accepted:,} of {counted(len(outcomes), 'attempt')} passed every case"
    if all_marks := [outcome.marks for outcome in outcomes if outcome.marks]:
        line += f"; {sum(marks.are_full for marks in all_marks):,} earned full marks"
    if accepted == len(outcomes):
        return [console.paint(line, "green")]
    return [console.paint(line, "red"), "Judge one alone to see its failures in full."]
