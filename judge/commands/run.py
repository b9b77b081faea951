"""judge run"""

import os
from argparse import ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path

from judge.commands import options
from judge.commands.selection import Selection, selected
from judge.disk.catalog import find_root, nearest_root
from judge.disk.outputs import Outputs
from judge.execute.build import usual_profile
from judge.execute.pool import Pool
from judge.grade.judging import Submission, judge
from judge.model import JudgeError, Outcome, Status
from judge.report import table, terminal
from judge.report.console import Console
from judge.report.plain import blinded

_REPORTS = {"json": "json_report", "junit": "junit"}  # a flag, and its module in report/


def configure(parser: ArgumentParser) -> None:
    def switch(flag: str, job: str) -> None:
        parser.add_argument(flag, action="store_true", help=job)

    add = parser.add_argument
    add("problems", metavar="PROBLEM", nargs="*", help="default: all; source files are attempts")
    add("--case", metavar="GLOB", action="append", help="run only the cases that match")
    switch("--marked", "run only the cases that carry marks")
    add(
        "--solution",
        metavar="FILE",
        type=options.path,
        action="append",
        default=[],
        help="judge this file, or each in this folder, instead",
    )
    options.add_testdata(parser)
    add("--jobs", metavar="N", type=options.number(int, 1, 256), help="default: one for each core")
    options.add_sanitize(parser)
    switch("--fail-fast", "stop each solution at its first failure")
    switch("--watch", "judge again after each change")
    switch("--blind", "keep hidden data out of every report")
    switch("--verbose", "list every case")
    options.add_path(parser, "--json", "FILE", "write JSON (- for standard output)")
    options.add_path(parser, "--junit", "FILE", "write JUnit XML (- likewise)")


def execute(arguments: Namespace) -> Status:
    if arguments.watch:
        from judge.commands.watch import watch

        watch(arguments, _judge_once)
    return _judge_once(arguments)


def _judge_once(arguments: Namespace) -> Status:
    targets = {
        module: target for flag, module in _REPORTS.items() if (target := getattr(arguments, flag))
    }
    if len(set(map(os.path.realpath, targets.values()))) < len(targets):
        raise JudgeError(f"--json and --junit cannot both write to {arguments.json}")
    selection = Selection([], arguments.solution, [])
    try:
        selection = selected(root := find_root(), arguments)
    finally:
        _clear_reports(arguments, list(targets.values()), selection)
    submissions = [
        Submission(problem, source, usual_profile(problem.settings, arguments.sanitize))
        for problem in selection.problems
        for source in selection.attempts or [problem.solution]
    ]
    flags = options.repeated(
        testdata=arguments.testdata, sanitize=arguments.sanitize, blind=arguments.blind
    )
    for_people = options.STANDARD_STREAM not in targets.values()
    as_table = len(selection.attempts) > 1 and not arguments.verbose
    width = max(len(str(s.source) if as_table else s.problem.name) for s in submissions)

    outcomes, outputs = [], Outputs(root)
    with Console() as console, Pool(root, console.progress, arguments.jobs) as pool:
        for judged in judge(pool, submissions, arguments.fail_fast, for_people and not as_table):
            outcomes.append(outcome := outputs.keep(blinded(judged) if arguments.blind else judged))
            if for_people and as_table:
                console.print(table.row(console, outcome, width))
            elif for_people:
                console.print(
                    *terminal.outcome_lines(console, outcome, width, flags, arguments.verbose)
                )
        for note in selection.notes:
            console.say(f"Note: {note}", aside=not for_people)
        if for_people:
            total_lines = table.total_lines if as_table else terminal.total_lines
            console.print(*total_lines(console, outcomes))
    _write_reports(targets, outcomes)
    return max(outcome.verdict.status for outcome in outcomes)


def _clear_reports(arguments: Namespace, targets: list[Path], selection: Selection) -> None:
    for target in targets:
        if target != options.STANDARD_STREAM:
            from judge.disk import reports

            folders = [(nearest_root() or Path()) / "testdata", *filter(None, [arguments.testdata])]
            cases = [case for problem in selection.problems for case in problem.cases]
            files = [path for case in cases for path in (case.input, case.answer) if path]
            reports.clear(target, folders, selection.attempts + files)


def _write_reports(targets: dict[str, Path], outcomes: list[Outcome]) -> None:
    for module, target in targets.items():
        report = import_module(f"judge.report.{module}").render(outcomes)
        if target == options.STANDARD_STREAM:
            print(report, end="", flush=True)
        else:
            from judge.disk import reports

            reports.write(target, report)
