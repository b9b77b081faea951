"""`judge run`: compile the solutions, run their cases and report."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from judge.core import options
from judge.core.build.profile import solver_profile
from judge.core.grade.judging import Submission, judge_in_turn
from judge.core.grade.passes import Passes
from judge.core.model import STANDARD_STREAM, Outcome, Problem, Status
from judge.core.problem.catalog import ListGenerated
from judge.core.problem.layout import Layout
from judge.core.problem.selection import select
from judge.core.report.console import Console
from judge.core.report.outputs import KeptOutputs
from judge.core.report.plain import blinded
from judge.core.report.run_printer import RunPrinter
from judge.core.run.pool import Pool


class Recipes(NamedTuple):
    """What a problem with a recipe needs from outside the core. cli.py supplies it."""

    list_cases: ListGenerated
    make_cases: Callable[[Pool, Problem], Problem]


def configure(parser: ArgumentParser) -> None:
    options.add_problems(parser, "; source files are attempts")
    options.add_tags(parser)
    options.add_switch(parser, "--changed", "skip each problem that is unchanged since it passed")
    options.add_repeated(parser, "--case", "GLOB", "run only the cases that match")
    options.add_switch(parser, "--marked", "run only the cases that carry marks")
    instead = "judge this file, or each in this folder, instead"
    options.add_repeated(parser, "--solution", "FILE", instead, options.path)
    options.add_testdata(parser)
    jobs = options.number(int, 1, 256)
    parser.add_argument("--jobs", metavar="N", type=jobs, help="default: one for each core")
    options.add_sanitize(parser)
    options.add_switch(parser, "--fail-fast", "stop each solution at its first failure")
    options.add_switch(parser, "--blind", "keep hidden data out of every report")
    options.add_switch(parser, "--verbose", "list every case")
    options.add_switch(parser, "--quiet", "show only the failures and the total")
    options.add_path(parser, "--json", "FILE", "write JSON (- for standard output)")
    options.add_path(parser, "--junit", "FILE", "write JUnit XML (- likewise)")


def execute(arguments: Namespace, recipes: Recipes) -> Status:
    with Console() as console:
        session = Session(arguments, recipes, console)
        with Pool(session.layout, console, arguments.jobs, [arguments.testdata]) as pool:
            outcomes = list(session.judge(pool, session.submissions))
        return session.finish(outcomes)


class Session:
    """One `judge run` in its three steps: choosing what to judge, judging it, and summing up."""

    def __init__(self, arguments: Namespace, recipes: Recipes, console: Console) -> None:
        self._arguments = arguments
        self._recipes = recipes
        self._reports = None
        if targets := report_targets(arguments):
            from judge.core.report.report_files import ReportFiles  # most runs never need it

            self._reports = ReportFiles(targets)
        # Earlier reports must go even if the arguments are wrong, or they could pass for new ones.
        in_use = [path for path in arguments.solution if not path.is_dir()]
        try:
            self.layout = Layout.find()
            selection = select(self.layout, arguments, recipes.list_cases)
            for problem in selection.problems if self._reports else ():
                in_use += [file for case in problem.cases for file in case.files]
        finally:
            if self._reports:
                folders = Layout.nearest().all_testdata, arguments.testdata
                self._reports.clear(in_use, list(filter(None, folders)))

        self.submissions = [
            Submission(problem, source, solver_profile(problem.settings, arguments.sanitize))
            for problem in selection.problems
            for source in selection.attempts or [problem.solution]
        ]
        self._has_attempts = bool(selection.attempts)
        for_people = STANDARD_STREAM not in targets.values()
        self._printer = RunPrinter(console, selection, arguments, for_people)

    def judge(self, pool: Pool, submissions: list[Submission]) -> Iterator[Outcome]:
        """Judge the submissions, and print and yield each outcome as soon as it is known."""
        problems = {each.problem.name: each.problem for each in submissions}
        for name, problem in problems.items():
            if problem.has_recipe:
                problems[name] = self._recipes.make_cases(pool, problem)
        submissions = [each._replace(problem=problems[each.problem.name]) for each in submissions]

        passes = None
        if not self._has_attempts:
            takes_every_case = not (self._arguments.marked or self._arguments.case)
            passes = Passes(pool.memo, takes_every_case, self._arguments.changed)
        kept_outputs = KeptOutputs(self.layout)
        fail_fast, keep_outputs = self._arguments.fail_fast, self._printer.shows_failures_in_full
        for outcome in judge_in_turn(pool, submissions, fail_fast, keep_outputs, passes):
            outcome = kept_outputs.keep(blinded(outcome) if self._arguments.blind else outcome)
            self._printer.print_outcome(outcome)
            yield outcome

    def finish(self, outcomes: list[Outcome]) -> Status:
        self._printer.print_ending(outcomes)
        if self._reports:
            self._reports.write(outcomes)
        return max((outcome.verdict.status for outcome in outcomes), default=Status.OK)


def report_targets(arguments: Namespace) -> dict[str, Path]:
    """Return the file that each report is to go to, by the name of its format."""
    return {name: target for name in ("json", "junit") if (target := getattr(arguments, name))}
