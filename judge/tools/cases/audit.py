"""`judge audit`: check the test data itself."""

from argparse import ArgumentParser, Namespace
from collections import Counter

from judge.core import options
from judge.core.model import Problem, Status
from judge.core.problem.layout import Layout
from judge.core.report.console import Console
from judge.core.report.plain import escape, indented, message_lines
from judge.core.report.summary import draft_lines
from judge.core.run.pool import Pool
from judge.core.wording import counted
from judge.tools.cases.data_checks import audit
from judge.tools.cases.loading import load_problems
from judge.tools.cases.recipes.missing import advice_on_files, with_cases_made
from judge.tools.common.remarks import Level, Remark, detail_lines

_REMARKS_SHOWN = 20  # of one problem's audit


def configure(parser: ArgumentParser) -> None:
    options.add_problems(parser)
    options.add_testdata(parser)


def execute(arguments: Namespace) -> Status:
    layout = Layout.find()
    problems, drafts = load_problems(layout, arguments.problems, arguments.testdata)
    name_width = max((len(problem.name) for problem in problems), default=0)
    statuses = [Status.OK]
    with Console() as console, Pool(layout, console, private=[arguments.testdata]) as pool:
        for problem in problems:
            problem = with_cases_made(pool, problem)
            remarks = audit(pool, problem)
            remarks += [Remark(Level.WARNING, note) for note in advice_on_files(problem)]
            statuses += [remark.level.status for remark in remarks]
            console.print(*_audit_lines(console, problem, remarks, name_width))
        console.print(*draft_lines(drafts))
    return max(statuses)


def _audit_lines(
    console: Console, problem: Problem, remarks: list[Remark], name_width: int
) -> list[str]:
    lines = [f"{escape(problem.name):<{name_width}}  {_audit_summary(console, problem, remarks)}"]
    findings = [remark for remark in remarks if remark.level is not Level.PASSED]
    findings.sort(key=lambda remark: remark.level.status, reverse=True)
    for remark in findings[:_REMARKS_SHOWN]:
        lines += indented(message_lines(remark.summary) + detail_lines(remark))
    if len(findings) > _REMARKS_SHOWN:
        lines += indented([f"... and {len(findings) - _REMARKS_SHOWN:,} more"])
    return lines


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
