"""The report that scripts read. Fields may be added; none may change or go."""

import json
from collections.abc import Sequence

from judge.core.model import Outcome, Result
from judge.core.report.plain import escape, escape_lines, full_message

OPENING = rb'\{\s*"version": 1,\s*"problems": \['


def render(outcomes: Sequence[Outcome]) -> str:
    problems = [_problem_entry(outcome) for outcome in outcomes]
    return json.dumps({"version": 1, "problems": problems}, indent=2) + "\n"


def _problem_entry(outcome: Outcome) -> dict[str, object]:
    entry: dict[str, object] = {
        "name": escape(outcome.problem.name),
        "solution": escape(str(outcome.source)),
        "verdict": outcome.verdict,
        "message": "\n".join(escape_lines(outcome.message)),
    }
    if outcome.is_unchanged:
        entry["unchanged"] = True
    if marks := outcome.marks:
        entry["points"] = marks.points
        entry["max_points"] = marks.max_points
        entry["groups"] = [
            {"name": escape(group.name), "points": group.points, "max_points": group.max_points}
            for group in marks.groups
        ]
    entry["cases"] = [_case_entry(result) for result in outcome.results]
    return entry


def _case_entry(result: Result) -> dict[str, object]:
    return {
        "name": escape(result.case.name),
        "verdict": result.verdict,
        "time_ms": result.time_ms,
        "memory_kib": result.memory_kib,
        "message": full_message(result.ruling) if result.failed else "",
    }
