"""The report that CI servers read: a suite for each solution, and a test for each case."""

from collections.abc import Sequence
from xml.etree import ElementTree

from judge.core.model import Case, Outcome, Result, Ruling, Verdict
from judge.core.report.plain import escape, full_message

OPENING = rb'<\?xml [^>]*>\s*<testsuites name="judge"'


def render(outcomes: Sequence[Outcome]) -> str:
    root = ElementTree.Element("testsuites", {"name": "judge", **_totals(outcomes)})
    share_a_problem = len({outcome.problem.name for outcome in outcomes}) < len(outcomes)
    for outcome in outcomes:
        name, source = escape(outcome.problem.name), escape(str(outcome.source))
        if share_a_problem:
            name += f": {source}"
        attributes = {"name": name, "file": source, **_totals([outcome])}
        suite = ElementTree.SubElement(root, "testsuite", attributes)
        for result in _tests(outcome):
            case, time = escape(result.case.name), f"{_seconds(result):.3f}"
            test = ElementTree.SubElement(suite, "testcase", classname=name, name=case, time=time)
            if outcome.is_unchanged:
                ElementTree.SubElement(test, "skipped", message="unchanged since it passed")
            elif result.failed:
                message = full_message(result.ruling)
                attributes = {"type": result.verdict.value, "message": message.partition("\n")[0]}
                tag = "error" if result.verdict is Verdict.JE else "failure"
                ElementTree.SubElement(test, tag, attributes).text = message
    ElementTree.indent(root)
    body = ElementTree.tostring(root, encoding="us-ascii").decode()
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def _tests(outcome: Outcome) -> Sequence[Result]:
    """Give a solution that did not run one failing test, since none would read as a pass."""
    if outcome.is_unchanged:  # and so took no time
        return [result._replace(time_ms=None) for result in outcome.results]
    if outcome.results:
        return outcome.results
    return [Result(Case("build", outcome.source), Ruling(outcome.verdict, outcome.message))]


def _seconds(result: Result) -> float:
    return round((result.time_ms or 0) / 1000, 3)


def _totals(outcomes: Sequence[Outcome]) -> dict[str, str]:
    results = [result for outcome in outcomes for result in _tests(outcome)]
    errors = sum(result.verdict is Verdict.JE for result in results)
    failures = sum(result.failed for result in results) - errors
    totals = {
        "tests": str(len(results)),
        "failures": str(failures),
        "errors": str(errors),
        "time": f"{sum(_seconds(result) for result in results):.3f}",
    }
    if skipped := sum(len(outcome.results) for outcome in outcomes if outcome.is_unchanged):
        totals["skipped"] = str(skipped)
    return totals
