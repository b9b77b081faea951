"""judge audit"""

from argparse import ArgumentParser, Namespace

from judge.checks.audit import Remark, audit
from judge.commands import options
from judge.disk.catalog import find_root, load_problems
from judge.engine.pool import Pool
from judge.model import Problem, Status, counted
from judge.report.console import Console
from judge.report.plain import escape, evidence_lines, message_lines
from judge.report.terminal import indented

_REMARKS_SHOWN = 20


def configure(parser: ArgumentParser) -> None:
    options.add_problems(parser)
    options.add_testdata(parser)


def execute(arguments: Namespace) -> Status:
    root = find_root()
    problems = load_problems(root, arguments.problems, arguments.testdata)
    width = max(len(problem.name) for problem in problems)
    statuses = [Status.OK]
    with Console() as console, Pool(root, console.progress) as pool:
        for problem in problems:
            remarks = sorted(audit(pool, problem), key=lambda remark: -remark.status)
            statuses += [remark.status for remark in remarks]
            console.print(f"{escape(problem.name):<{width}}  {_summary(console, problem, remarks)}")
            for _, message, evidence in remarks[:_REMARKS_SHOWN]:
                console.print(
                    *indented(message_lines(message) + indented(evidence_lines(evidence)))
                )
            if unshown := len(remarks[_REMARKS_SHOWN:]):
                console.print(*indented([f"... and {unshown:,} more"]))
    return max(statuses)


def _summary(console: Console, problem: Problem, remarks: list[Remark]) -> str:
    cases = counted(len(problem.cases), "case")
    if faults := sum(remark.status is not Status.OK for remark in remarks):
        return console.paint(f"{cases}, {counted(faults, 'fault')}", "red")
    if remarks:
        return console.paint(f"{cases}, no fault found, but not all was checked", "yellow")
    return console.paint(f"{cases}, all valid, distinct and in accord with the reference", "green")
