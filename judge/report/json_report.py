"""The report that scripts read. Fields may be added; none may change or go."""

import json
from collections.abc import Sequence

from judge.model import Outcome
from judge.report.plain import escape, escape_lines, full_message


def render(outcomes: Sequence[Outcome]) -> str:
    problems = [
        {
            "name": escape(outcome.problem.name),
            "verdict": outcome.verdict,
            "message": "\n".join(escape_lines(outcome.message)),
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
