"""The fields of the JSON report."""

import json


def test_json_has_the_promised_fields_and_nothing_else_is_printed(space):
    finished = space.problem().report().expect(0)
    case = finished.case
    assert 0 <= case["time_ms"] < 2000
    assert isinstance(case["memory_kib"], int)
    measured = {"time_ms": case["time_ms"], "memory_kib": case["memory_kib"]}
    cases = [{"name": "sample/1", "verdict": "AC", "message": "", **measured}]
    problems = [{"name": "sum", "verdict": "AC", "message": "", "cases": cases}]
    problems[0]["solution"] = "problems/sum/solution.cpp"
    assert json.loads(finished.text) == {"version": 1, "problems": problems}
