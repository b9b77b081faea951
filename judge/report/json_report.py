"""The report that scripts read. Fields may be added; none may change or go."""

import json
from collections.abc import Sequence

from judge.model import Marks, Outcome
from judge.report.plain import escape, escape_lines, full_message


def render(outcomes: Sequence[Outcome]) -> str:
    problems = [
        {
            "name": escape(outcome.problem.name),
            "solution": escape(str(outcome.source)),
            "verdict": outcome.verdict,
            "message": "\n".join(escape_lines(outcome.message)),
            **_marks(outcome.marks),
            "cases": [
                {
                    "name": escape(result.case.name),
                    "verdict": result.verdict,
                    "time_ms": result.time_ms,
                    "memory_kib": result.memory_kib,
                    "message": full_message(result.ruling),
                }
                for result in outcome.results
            ],
        }
        for outcome in outcomes
    ]
    return json.dumps({"version": 1, "problems": problems}, indent=2) + "\n"


def _marks(marks: Marks | None) -> dict[str, object]:
    if marks is None:
        return {}
    groups = [
        {"name": escape(g.name), "points": g.points, "max_points": g.max_points}
        for g in marks.groups
    ]
    return {"points": marks.points, "max_points": marks.max_points, "groups": groups}
