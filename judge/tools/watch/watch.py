"""`judge run --watch`: in each round, judge what has changed, and sum up all."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from judge.core.command import Recipes, Session, report_targets
from judge.core.ending import run_to_status
from judge.core.grade.judging import Submission
from judge.core.model import Outcome, Status
from judge.core.problem.layout import WHOLE_SET, Layout
from judge.core.problem.naming import resolve
from judge.core.problem.selection import split_words
from judge.core.report.console import Console
from judge.core.run.pool import Pool
from judge.tools.watch.changes import WatchedSet
from judge.tools.watch.restart import Known, repeat_on_change


def watch(arguments: Namespace, recipes: Recipes) -> NoReturn:
    layout = Layout.find()
    problem_words, attempts = split_words(layout, arguments)
    named = resolve(layout, problem_words) if problem_words else [WHOLE_SET]
    reports = report_targets(arguments).values()

    def judge_round(known: Known, report: Callable[[Outcome], None]) -> Status:
        with Console() as console:
            session = Session(arguments, recipes, console)
            changed = [each for each in session.submissions if _key(each) not in known]
            with Pool(session.layout, console, arguments.jobs, [arguments.testdata]) as pool:
                for outcome in session.judge(pool, changed):
                    known[_key(outcome)] = outcome
                    report(outcome)
            return session.finish([known[_key(each)] for each in session.submissions])

    repeat_on_change(
        lambda known, report: run_to_status(lambda: judge_round(known, report)),
        WatchedSet(layout, named, attempts, arguments.testdata, reports),
    )


def _key(judged: Submission | Outcome) -> tuple[str, Path]:
    return judged.problem.name, judged.source
