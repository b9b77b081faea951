"""The last lines of a run: which problems failed, and the totals."""

import re
from collections import Counter
from collections.abc import Sequence

from judge.core.build.cpp import diagnostics
from judge.core.model import Outcome, Verdict
from judge.core.report.console import Console
from judge.core.report.plain import escape
from judge.core.report.terminal import badge
from judge.core.wording import counted, listed, shortened

_ERROR_WIDTH = 100


def closing_lines(
    console: Console, outcomes: Sequence[Outcome], drafts: Sequence[str]
) -> list[str]:
    return [*_failed_problem_lines(console, outcomes), _total_line(console, outcomes, drafts)]


def draft_lines(drafts: Sequence[str]) -> list[str]:
    if not drafts:
        return []
    return [escape(f"Passed over {counted(len(drafts), 'draft')}: {listed(drafts)}")]


def first_failure(outcome: Outcome) -> str:
    """Say in one line why the outcome is not AC."""
    if outcome.failures:
        failure = outcome.failures[0]
        summary = f"{failure.case.name}: {failure.ruling.message}"
        if failure.verdict is not outcome.verdict:
            return f"{failure.verdict} on {summary}"
        return summary
    own_name_before_line = rf"^{re.escape(str(outcome.source))}:(?=[0-9])"
    error = re.sub(own_name_before_line, "line ", diagnostics.headline(outcome.message))
    return shortened(error, _ERROR_WIDTH)


def _failed_problem_lines(console: Console, outcomes: Sequence[Outcome]) -> list[str]:
    failed = [each for each in outcomes if each.verdict is not Verdict.AC]
    failed = [each for each in failed if not each.lacks_only_cases]  # which has had its one line
    if not failed or len({outcome.problem.name for outcome in outcomes}) == 1:
        return []
    width = max(len(escape(outcome.problem.name)) for outcome in failed)
    lines = [f"{len(failed):,} of {counted(len(outcomes), 'problem')} failed:"]
    for outcome in failed:
        name, reason = escape(outcome.problem.name), escape(first_failure(outcome))
        lines.append(f"    {badge(console, outcome.verdict)} {name:<{width}}  {reason}")
    return lines


def _total_line(console: Console, outcomes: Sequence[Outcome], drafts: Sequence[str]) -> str:
    judged = [outcome for outcome in outcomes if not outcome.is_unchanged]
    verdicts = Counter(result.verdict for outcome in judged for result in outcome.results)
    faults = [f"{count:,} {kind}" for kind, count in verdicts.items() if kind is not Verdict.AC]
    ran = [outcome for outcome in judged if outcome.results]
    if not_run := len(judged) - len(ran):
        noun = "attempt" if judged[0].is_attempt else "problem"
        faults.append(f"{counted(not_run, noun)} not run")
    if skipped_cases := sum(len(each.problem.cases) - len(each.results) for each in ran):
        faults.append(f"{skipped_cases:,} more not run")

    parts = ["Nothing was run"]
    if judged:
        parts = [f"{verdicts[Verdict.AC]:,} of {counted(verdicts.total(), 'case')} accepted"]
    if faults:
        parts.append(", ".join(faults))
    if unchanged := len(outcomes) - len(judged):
        parts.append(f"{counted(unchanged, 'problem')} unchanged")
    if drafts:
        parts.append(f"{counted(len(drafts), 'draft')} passed over")
    return console.paint("; ".join(parts), "red" if faults else "green")
