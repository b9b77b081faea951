"""Laying out what `audit` and `preflight` have found."""

from collections import Counter
from pathlib import Path

from judge.checks.remarks import Level, Remark
from judge.languages.table import language_of
from judge.model import Problem
from judge.report.console import Console
from judge.report.plain import escape, evidence_lines, indented, message_lines
from judge.wording import counted

_REMARKS_SHOWN = 20  # of one problem's audit
_LEVEL_COLOURS = {Level.PASSED: "green", Level.FAILED: "red"}
_LEVEL_WIDTH = 8


def audit_lines(
    console: Console, problem: Problem, remarks: list[Remark], name_width: int
) -> list[str]:
    lines = [f"{escape(problem.name):<{name_width}}  {_audit_summary(console, problem, remarks)}"]
    findings = [remark for remark in remarks if remark.level is not Level.PASSED]
    findings.sort(key=lambda remark: remark.level.status, reverse=True)
    for remark in findings[:_REMARKS_SHOWN]:
        lines += indented(message_lines(remark.summary) + _detail_lines(remark))
    if len(findings) > _REMARKS_SHOWN:
        lines += indented([f"... and {len(findings) - _REMARKS_SHOWN:,} more"])
    return lines


def preflight_lines(
    console: Console, problem: Problem, source: Path, remarks: list[Remark]
) -> list[str]:
    lines = []
    details_shown = []
    for remark in remarks:
        colour = _LEVEL_COLOURS.get(remark.level, "yellow")
        level = console.paint(remark.level.ljust(_LEVEL_WIDTH), colour)
        lines.append(f"{level} {escape(remark.summary)}")
        details = _detail_lines(remark)
        # One fault often fails every build in the same way.
        is_repeat = remark.is_fault and details and details in details_shown
        lines += indented(["as above"] if is_repeat else details, _LEVEL_WIDTH + 1)
        details_shown.append(details)
    return lines + [escape(line) for line in _preflight_conclusion(problem, source, remarks)]


def _detail_lines(remark: Remark) -> list[str]:
    return message_lines(remark.details) + indented(evidence_lines(remark.evidence))


def _audit_summary(console: Console, problem: Problem, remarks: list[Remark]) -> str:
    cases = counted(len(problem.cases), "case")
    if faults := sum(remark.is_fault for remark in remarks):
        return console.paint(f"{cases}, {counted(faults, 'fault')}", "red")

    levels = Counter(remark.level for remark in remarks)
    if levels[Level.SKIPPED] or levels[Level.WARNING]:
        summary, colour = f"{cases}, no fault found, but not all was checked", "yellow"
    elif problem.settings.interactive:
        summary, colour = f"{cases}, all valid and distinct", "green"
    else:
        summary, colour = f"{cases}, all valid, distinct and in accord with the reference", "green"
    if levels[Level.PASSED]:
        summary += f"; {counted(levels[Level.PASSED], 'submission')} as labelled"
    return console.paint(summary, colour)


def _preflight_conclusion(problem: Problem, source: Path, remarks: list[Remark]) -> list[str]:
    if any(remark.is_fault for remark in remarks):
        return [f"{source} is not ready to submit."]
    submit = f"Submit   {source}"
    if skipped := sum(remark.level is Level.SKIPPED for remark in remarks):
        submit += f" ({counted(skipped, 'build')} not checked)"
    lines = [submit, f"Language {language_of(source).version(problem.settings)}"]
    if problem.settings.url:
        lines.append(f"Problem  stated at {problem.settings.url}")
    return lines
