"""`judge audit`: check the test data itself."""

from argparse import ArgumentParser, Namespace

from judge.checks.audit import audit
from judge.commands import options
from judge.execute.pool import Pool
from judge.model import Status
from judge.problem.catalog import load_problems
from judge.problem.layout import Layout
from judge.recipes.missing import with_cases_made
from judge.report.console import Console
from judge.report.remarks import audit_lines
from judge.report.summary import draft_lines


def configure(parser: ArgumentParser) -> None:
    options.add_problems(parser)
    options.add_testdata(parser)


def execute(arguments: Namespace) -> Status:
    layout = Layout.find()
    problems, drafts = load_problems(layout, arguments.problems, arguments.testdata)
    name_width = max((len(problem.name) for problem in problems), default=0)
    statuses = [Status.OK]
    with Console() as console, Pool(layout.cache, console.progress) as pool:
        for problem in problems:
            remarks = audit(pool, with_cases_made(pool, problem, as_in_a_fresh_clone=True))
            statuses += [remark.level.status for remark in remarks]
            console.print(*audit_lines(console, problem, remarks, name_width))
        console.print(*draft_lines(drafts))
    return max(statuses)
