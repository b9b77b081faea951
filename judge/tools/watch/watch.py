"""`judge run --watch`: in each round, judge what has changed, and sum up all."""

from argparse import Namespace
from collections import deque
from itertools import compress
from typing import NoReturn

from judge.core.command import Recipes, Session, report_targets, request_of
from judge.core.ending import run_to_status
from judge.core.model import Outcome, Status
from judge.core.problem.layout import WHOLE_SET, Layout
from judge.core.problem.naming import resolve
from judge.core.problem.selection import split_words
from judge.core.report.console import Console
from judge.core.run.pool import Pool
from judge.tools.watch.changes import WatchedSet
from judge.tools.watch.earlier import EarlierOutcomes
from judge.tools.watch.restart import repeat_on_change


def watch(arguments: Namespace, recipes: Recipes) -> NoReturn:
    layout = Layout.find()
    problem_words, attempts = split_words(layout, request_of(arguments))
    named = resolve(layout, problem_words) if problem_words else [WHOLE_SET]
    reports = report_targets(arguments).values()
    repeat_on_change(
        lambda earlier: run_to_status(lambda: _judge_round(arguments, recipes, earlier)),
        WatchedSet(layout.root, named, attempts, arguments.testdata, reports),
    )


def _judge_round(arguments: Namespace, recipes: Recipes, earlier: EarlierOutcomes) -> Status:
    with Console() as console:
        session = Session(arguments, recipes, console)
        known = [earlier.load(submission) for submission in session.submissions]
        changed = list(compress(session.submissions, (outcome is None for outcome in known)))
        new: deque[Outcome] = deque()
        with Pool(session.layout, console, arguments.jobs, [arguments.testdata]) as pool:
            for outcome in session.judge(pool, changed):
                earlier.save(outcome)
                new.append(outcome)
        return session.finish([outcome or new.popleft() for outcome in known])
