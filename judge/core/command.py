"""`judge run`: compile the solutions, run their cases and report."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from judge.core import options
from judge.core.build.profile import solver_profile
from judge.core.ending import run_to_status
from judge.core.errors import JudgeError
from judge.core.grade.judging import Submission, judge_in_turn
from judge.core.grade.passes import Passes
from judge.core.model import Outcome, Status
from judge.core.problem.layout import WHOLE_SET, Layout
from judge.core.problem.naming import resolve
from judge.core.problem.selection import Request, Selection, select, split_words
from judge.core.report.console import Console
from judge.core.report.outputs import KeptOutputs
from judge.core.report.plain import blinded
from judge.core.report.report_files import FORMATS, clear_report, write_report
from judge.core.report.run_printer import RunPrinter
from judge.core.run.pool import Pool

if TYPE_CHECKING:
    from judge.tools.watch.earlier import EarlierOutcomes


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "problems",
        metavar="PROBLEM",
        nargs="*",
        help="or a collection; default: all; source files are attempts",
    )
    options.add_tags(parser)
    options.add_switch(parser, "--changed", "skip each problem that is unchanged since it passed")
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
    options.add_switch(parser, "--watch", "judge each problem again when it changes")
    options.add_switch(parser, "--blind", "keep hidden data out of every report")
    options.add_switch(parser, "--verbose", "list every case")
    options.add_switch(parser, "--quiet", "show only the failures and the total")
    for name, format in FORMATS.items():
        options.add_path(parser, f"--{name}", "FILE", format.HELP)


def execute(arguments: Namespace) -> Status:
    if arguments.watch:
        _watch(arguments)
    return _judge_once(arguments)


def _judge_once(arguments: Namespace, earlier: "EarlierOutcomes | None" = None) -> Status:
    targets = _report_targets(arguments)
    _refuse_shared_target(targets)
    # Earlier reports must go even if the arguments are wrong, or they could pass for this run's.
    selection = Selection(problems=[], attempts=arguments.solution, notes=[], drafts=[])
    try:
        layout = Layout.find()
        selection = select(layout, _request(arguments))
    finally:
        _clear_reports(targets.values(), selection, arguments.testdata)

    outcomes = _judge_and_print(layout, selection, arguments, earlier)
    for name, target in targets.items():
        report = FORMATS[name].render(outcomes)
        if target == options.STANDARD_STREAM:
            print(report, end="", flush=True)
        else:
            write_report(target, report)
    return max((outcome.verdict.status for outcome in outcomes), default=Status.OK)


def _judge_and_print(
    layout: Layout, selection: Selection, arguments: Namespace, earlier: "EarlierOutcomes | None"
) -> list[Outcome]:
    """Judge all that is selected, but for what an earlier round of --watch has judged."""
    submissions = [
        Submission(problem, source, solver_profile(problem.settings, arguments.sanitize))
        for problem in selection.problems
        for source in selection.attempts or [problem.solution]
    ]
    outcomes: dict[tuple[str, Path], Outcome] = {}  # by the problem's name and the source
    to_judge = []
    for each in submissions:
        if earlier and (outcome := earlier.load(each.problem.name, each.source)):
            outcomes[each.problem.name, each.source] = outcome
        else:
            to_judge.append(each)
    passes = None
    if not selection.attempts:
        takes_every_case = _request(arguments).takes_every_case
        passes = Passes(layout, arguments.testdata, takes_every_case, arguments.changed)

    kept_outputs = KeptOutputs(layout)
    with Console() as console, Pool(layout.cache, console.progress, arguments.jobs) as pool:
        printer = _printer(console, selection, arguments)

        def report(outcome: Outcome) -> None:
            outcome = kept_outputs.keep(blinded(outcome) if arguments.blind else outcome)
            outcomes[outcome.problem.name, outcome.source] = outcome
            printer.print_outcome(outcome)
            if earlier:
                earlier.save(outcome)

        to_judge = _with_cases_made(pool, to_judge)
        keep_outputs = printer.shows_failures_in_full
        for outcome in judge_in_turn(pool, to_judge, arguments.fail_fast, keep_outputs, passes):
            report(outcome)
        in_order = [outcomes[each.problem.name, each.source] for each in submissions]
        printer.print_ending(in_order)
    return in_order


def _with_cases_made(pool: Pool, submissions: list[Submission]) -> list[Submission]:
    problems = {each.problem.name: each.problem for each in submissions}
    if not any(problem.recipe for problem in problems.values()):
        return submissions
    from judge.tools.cases.recipes.missing import with_cases_made  # here, to save other runs 2 ms

    made = {name: with_cases_made(pool, problem) for name, problem in problems.items()}
    return [each._replace(problem=made[each.problem.name]) for each in submissions]


def _printer(console: Console, selection: Selection, arguments: Namespace) -> RunPrinter:
    rerun_flags = options.as_flags(
        testdata=arguments.testdata, sanitize=arguments.sanitize, blind=arguments.blind
    )
    for_people = options.STANDARD_STREAM not in _report_targets(arguments).values()
    return RunPrinter(
        console, selection, rerun_flags, for_people, arguments.verbose, arguments.quiet
    )


def _watch(arguments: Namespace) -> NoReturn:
    # These are imported here, since they would add 5 ms to every start.
    from judge.tools.watch.changes import WatchedSet
    from judge.tools.watch.restart import repeat_on_change

    layout = Layout.find()
    problem_words, attempts = split_words(layout, _request(arguments))
    named = resolve(layout, problem_words) if problem_words else [WHOLE_SET]
    reports = _report_targets(arguments).values()
    repeat_on_change(
        work=lambda earlier: run_to_status(lambda: _judge_once(arguments, earlier)),
        watched=WatchedSet(layout.root, named, attempts, arguments.testdata, reports),
        say=lambda line: print(line, file=sys.stderr, flush=True),
        clear_screen=Console().clear_screen,
    )


def _request(arguments: Namespace) -> Request:
    return Request(
        words=arguments.problems,
        solutions=arguments.solution,
        private=arguments.testdata,
        only_marked=arguments.marked,
        case_globs=arguments.case,
        tags=arguments.tag,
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
