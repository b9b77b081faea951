"""The report that CI servers read: a suite for each solution, and a test for each case."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from judge.model import Case, Outcome, Result, Ruling, Verdict
from judge.report.plain import escape, full_message


def render(outcomes: Sequence[Outcome]) -> str:
    root = Element("testsuites", name="judge")
    several_attempts = len({outcome.problem.name for outcome in outcomes}) < len(outcomes)
    for outcome in outcomes:
        name, source = escape(outcome.problem.name), escape(str(outcome.source))
        name += f": {source}" * several_attempts
        suite = SubElement(root, "testsuite", name=name, file=source)
        # A suite with no tests would read as a pass.
        stand_in = Result(Case("build", outcome.source), Ruling(outcome.verdict, outcome.message))
        for result in outcome.results or [stand_in]:
            _add_test(suite, name, result)
        _add_totals(suite)
    _add_totals(root)
    indent(root)
    body = tostring(root, encoding="us-ascii").decode()
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def _add_test(suite: Element, problem: str, result: Result) -> None:
    seconds = f"{(result.time_ms or 0) / 1000:.3f}"
    name = escape(result.case.name)
    test = SubElement(suite, "testcase", classname=problem, name=name, time=seconds)
    if result.failed:
        message = full_message(result.ruling)
        kind = "error" if result.verdict is Verdict.JE else "failure"
        headline = message.partition("\n")[0]
        SubElement(test, kind, type=result.verdict.value, message=headline).text = message


def _add_totals(element: Element) -> None:
    for attribute, tag in ("tests", "testcase"), ("failures", "failure"), ("errors", "error"):
        element.set(attribute, str(len(element.findall(f".//{tag}"))))
    seconds = sum(float(test.attrib["time"]) for test in element.iter("testcase"))
    element.set("time", f"{seconds:.3f}")
