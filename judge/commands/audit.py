"""judge audit"""

from argparse import ArgumentParser, Namespace
from collections import Counter

from judge.checks.audit import audit
from judge.commands import options
from judge.disk.catalog import find_root, load_problems
from judge.execute.pool import Pool
from judge.model import Level, Problem, Remark, Status, counted
from judge.report.console import Console
from judge.report.plain import escape, message_lines
from judge.report.terminal import indented, remark_details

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
            remarks = sorted(audit(pool, problem), key=lambda remark: -remark.level.status)
            statuses += [remark.level.status for remark in remarks]
            console.print(f"{escape(problem.name):<{width}}  {_summary(console, problem, remarks)}")
            remarks = [remark for remark in remarks if remark.level is not Level.PASSED]
            for remark in remarks[:_REMARKS_SHOWN]:
                console.print(*indented(message_lines(remark.summary) + remark_details(remark)))
            if unshown := len(remarks[_REMARKS_SHOWN:]):
                console.print(*indented([f"... and {unshown:,} more"]))
    return max(statuses)


def _summary(console: Console, problem: Problem, remarks: list[Remark]) -> str:
    levels = Counter(remark.level for remark in remarks)
    cases = counted(len(problem.cases), "case")
    if faults := levels[Level.FAILED] + levels[Level.ERROR]:
        return console.paint(f"{cases}, {counted(faults, 'fault')}", "red")
    labelled = f"; {counted(levels[Level.PASSED], 'submission')} as labelled" * bool(
        levels[Level.PASSED]
    )
    if levels[Level.SKIPPED] or levels[Level.WARNING]:
        return console.paint(
            f"{cases}, no fault found, but not all was checked{labelled}", "yellow"
        )
    sound = (
        " and distinct"
        if problem.settings.interactive
        else ", distinct and in accord with the reference"
    )
    return console.paint(f"{cases}, all valid{sound}{labelled}", "green")
