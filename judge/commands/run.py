"""`judge run`: compile the solutions, run their cases and report."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from typing import NoReturn

from judge.commands import options
from judge.commands.ending import run_to_status
from judge.errors import JudgeError
from judge.execute.pool import Pool
from judge.grade.judging import Submission, judge
from judge.languages.profile import solver_profile
from judge.model import Outcome, Status
from judge.problem.catalog import load_problems
from judge.problem.layout import Layout
from judge.problem.selection import Request, Selection, select, split_words
from judge.report import table, terminal
from judge.report.console import Console
from judge.report.files import FORMATS, clear_report, write_report
from judge.report.outputs import KeptOutputs
from judge.report.plain import blinded


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "problems", metavar="PROBLEM", nargs="*", help="default: all; source files are attempts"
    )
    parser.add_argument(
        "--case", metavar="GLOB", action="append", default=[], help="run only the cases that match"
    )
    options.add_switch(parser, "--marked", "run only the cases that carry marks")
    parser.add_argument(
        "--solution",
        metavar="FILE",
        type=options.path,
        action="append",
        default=[],
        help="judge this file, or each in this folder, instead",
    )
    options.add_testdata(parser)
    parser.add_argument(
        "--jobs", metavar="N", type=options.number(int, 1, 256), help="default: one for each core"
    )
    options.add_sanitize(parser)
    options.add_switch(parser, "--fail-fast", "stop each solution at its first failure")
    options.add_switch(parser, "--watch", "judge again after each change")
    options.add_switch(parser, "--blind", "keep hidden data out of every report")
    options.add_switch(parser, "--verbose", "list every case")
    for name, format in FORMATS.items():
        options.add_path(parser, f"--{name}", "FILE", format.HELP)


def execute(arguments: Namespace) -> Status:
    if arguments.watch:
        _watch(arguments)
    return _judge_once(arguments)


def _judge_once(arguments: Namespace) -> Status:
    targets = _report_targets(arguments)
    _refuse_shared_target(targets)
    # Earlier reports must go even if the arguments are wrong, or they could pass for this run's.
    selection = Selection(problems=[], attempts=arguments.solution, notes=[])
    try:
        layout = Layout.find()
        selection = select(layout, _request(arguments))
    finally:
        _clear_reports(targets.values(), selection, arguments.testdata)

    for_people = options.STANDARD_STREAM not in targets.values()
    outcomes = _judge_and_print(layout, selection, arguments, for_people)
    for name, target in targets.items():
        report = FORMATS[name].render(outcomes)
        if target == options.STANDARD_STREAM:
            print(report, end="", flush=True)
        else:
            write_report(target, report)
    return max(outcome.verdict.status for outcome in outcomes)


def _judge_and_print(
    layout: Layout, selection: Selection, arguments: Namespace, for_people: bool
) -> list[Outcome]:
    """Print each outcome as it comes, unless standard output is for a report."""
    submissions = [
        Submission(problem, source, solver_profile(problem.settings, arguments.sanitize))
        for problem in selection.problems
        for source in selection.attempts or [problem.solution]
    ]
    as_table = for_people and len(selection.attempts) > 1 and not arguments.verbose
    in_full = for_people and not as_table
    if as_table:
        width = max(len(str(attempt)) for attempt in selection.attempts)
    else:
        width = max(len(problem.name) for problem in selection.problems)
    rerun_flags = options.as_flags(
        testdata=arguments.testdata, sanitize=arguments.sanitize, blind=arguments.blind
    )

    outcomes = []
    kept_outputs = KeptOutputs(layout)
    with Console() as console, Pool(layout.cache, console.progress, arguments.jobs) as pool:
        for outcome in judge(pool, submissions, arguments.fail_fast, keep_outputs=in_full):
            if arguments.blind:
                outcome = blinded(outcome)
            outcome = kept_outputs.keep(outcome)
            outcomes.append(outcome)
            if as_table:
                console.print(table.row(console, outcome, width))
            elif in_full:
                console.print(
                    *terminal.outcome_lines(console, outcome, width, rerun_flags, arguments.verbose)
                )
        for note in selection.notes:
            console.say(f"Note: {note}", to_stderr=not for_people)
        if as_table:
            console.print(*table.total_lines(console, outcomes))
        elif in_full:
            console.print(*terminal.total_lines(console, outcomes))
    return outcomes


def _watch(arguments: Namespace) -> NoReturn:
    # These are imported here, since they would add 0.5 ms to every start.
    from judge.watch.changes import take_snapshot
    from judge.watch.restart import repeat_on_change

    layout = Layout.find()
    problem_words, attempts = split_words(layout, _request(arguments))
    names = []
    if problem_words:
        names = [problem.name for problem in load_problems(layout, problem_words)]
    reports = _report_targets(arguments).values()
    repeat_on_change(
        work=lambda: run_to_status(lambda: _judge_once(arguments)),
        take_snapshot=lambda: take_snapshot(layout, names, attempts, arguments.testdata, reports),
        say=lambda line: print(line, file=sys.stderr, flush=True),
    )


def _request(arguments: Namespace) -> Request:
    return Request(
        words=arguments.problems,
        solutions=arguments.solution,
        private=arguments.testdata,
        only_marked=arguments.marked,
        case_globs=arguments.case,
    )


def _report_targets(arguments: Namespace) -> dict[str, Path]:
    """Return the file that each report is to go to, by the name of its format."""
    return {name: target for name in FORMATS if (target := getattr(arguments, name))}


def _refuse_shared_target(targets: dict[str, Path]) -> None:
    for first, second in combinations(targets, 2):
        if os.path.realpath(targets[first]) == os.path.realpath(targets[second]):
            raise JudgeError(f"--{first} and --{second} cannot both write to {targets[first]}")


def _clear_reports(targets: Iterable[Path], selection: Selection, private: Path | None) -> None:
    for target in targets:
        if target != options.STANDARD_STREAM:
            data_folders = [Layout.nearest().all_testdata]
            if private:
                data_folders.append(private)
            clear_report(target, data_folders, in_use=selection.files())
