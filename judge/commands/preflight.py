"""`judge preflight`: check that a solution is ready to submit."""

from argparse import ArgumentParser, Namespace

from judge.checks.preflight import preflight
from judge.checks.toolchains import toolchains_for
from judge.commands import options
from judge.errors import JudgeError, explain
from judge.execute.pool import Pool
from judge.model import Status
from judge.problem.catalog import load_problems
from judge.problem.layout import Layout
from judge.problem.selection import require_one_problem
from judge.recipes.missing import with_cases_made
from judge.report.console import Console
from judge.report.plain import escape, indented, message_lines
from judge.report.remarks import preflight_lines
from judge.report.summary import draft_lines


def configure(parser: ArgumentParser) -> None:
    options.add_problems(parser)
    options.add_solution(parser)


def execute(arguments: Namespace) -> Status:
    layout = Layout.find()
    problems, drafts = load_problems(layout, arguments.problems)
    if arguments.solution:
        example = f"judge preflight PROBLEM --solution {arguments.solution}"
        require_one_problem(arguments.problems, problems, example)
    sources = [options.chosen_solution(arguments, problem) for problem in problems]

    statuses = [Status.OK]
    with Console() as console, Pool(layout.cache, console.progress) as pool:
        # All the sources are in one language.
        toolchains = toolchains_for(pool.worker, sources[0]) if sources else []
        for problem, source in zip(problems, sources, strict=True):
            if problem is not problems[0]:
                console.print("")
            notes = [escape(f"Note: {note}") for note in problem.notes]
            console.print(escape(problem.name), *indented(notes, 2))
            try:
                remarks = preflight(pool, with_cases_made(pool, problem), source, toolchains)
            except (JudgeError, OSError) as error:
                statuses.append(Status.CANNOT_JUDGE)
                lines = message_lines(f"cannot be checked: {explain(error)}")
            else:
                statuses += [remark.level.status for remark in remarks]
                lines = preflight_lines(console, problem, source, remarks)
            console.print(*indented(lines, 2))
        console.print(*draft_lines(drafts))
    return max(statuses)
