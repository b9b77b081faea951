"""Several attempts, one row each."""

import re
from collections.abc import Sequence

from judge.model import Outcome, Verdict, counted
from judge.report.console import Console
from judge.report.marks import score
from judge.report.plain import escape
from judge.report.terminal import badge

_ERROR_WIDTH = 100


def row(console: Console, outcome: Outcome, name_width: int) -> str:
    columns = [f"{badge(console, outcome.verdict)} {escape(str(outcome.source)):<{name_width}}"]
    if marks := outcome.marks:
        widest = len(score(marks._replace(points=marks.max_points))) + len(".25")
        columns.append(f"{score(marks):>{widest}} marks")
    passed, cases = len(outcome.results) - len(outcome.failures), len(outcome.problem.cases)
    columns.append(f"{passed:>{len(str(cases))}}/{cases} cases")
    return "  ".join([*columns, escape(_first_failure(outcome))]).rstrip()


def total_lines(console: Console, outcomes: Sequence[Outcome]) -> list[str]:
    accepted = sum(outcome.verdict is Verdict.AC for outcome in outcomes)
    line = f"{accepted:,} of {counted(len(outcomes), 'attempt')} passed every case"
    if outcomes[0].marks:
        full = sum(bool(o.marks and o.marks.points == o.marks.max_points) for o in outcomes)
        line += f"; {full:,} earned full marks"
    if accepted == len(outcomes):
        return [console.paint(line, "green")]
    return [console.paint(line, "red"), "Judge one alone to see its failures in full."]


def _first_failure(outcome: Outcome) -> str:
    if outcome.failures:
        case, ruling, *_ = outcome.failures[0]
        kind = "" if ruling.verdict is outcome.verdict else f"{ruling.verdict} on "
        return f"{kind}{case.name}: {ruling.message}"
    said = outcome.message
    error = re.search("undefined reference.*", said) or re.search("(?m)^.*error.*", said)
    line = error[0] if error else said.partition("\n")[0]
    return re.sub(rf"^{re.escape(str(outcome.source))}:(?=[0-9])", "line ", line)[:_ERROR_WIDTH]
