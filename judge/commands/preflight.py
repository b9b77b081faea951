"""judge preflight"""

from argparse import ArgumentParser, Namespace

from judge.checks.preflight import Check, Mark, preflight
from judge.checks.toolchains import toolchains
from judge.commands import options
from judge.disk.catalog import find_root, load_problems
from judge.engine.pool import Pool
from judge.model import JudgeError, Problem, Status, counted, explain
from judge.report.console import Console
from judge.report.plain import escape, message_lines
from judge.report.terminal import failure_lines, indented

_COLOURS = {
    Mark.PASSED: "green",
    Mark.WARNING: "yellow",
    Mark.SKIPPED: "yellow",
    Mark.FAILED: "red",
}


def configure(parser: ArgumentParser) -> None:
    options.add_problems(parser)


def execute(arguments: Namespace) -> Status:
    root = find_root()
    problems = load_problems(root, arguments.problems)
    statuses: list[Status] = []
    with Console() as console, Pool(root, console.progress) as pool:
        builds = toolchains(pool)
        for problem in problems:
            console.print(*[""] * bool(statuses), escape(problem.name))
            try:
                checks = preflight(pool, problem, builds)
            except (JudgeError, OSError) as error:
                console.print(*indented(message_lines(f"cannot be checked: {explain(error)}"), 2))
                statuses.append(Status.CANNOT_JUDGE)
                continue
            statuses.append(max(check.status for check in checks))
            lines = [*_check_lines(console, checks), *_conclusion(problem, checks)]
            console.print(*indented(lines, 2))
    return max(statuses)


def _check_lines(console: Console, checks: list[Check]) -> list[str]:
    """One fault often fails every build in the same way, and is shown once."""
    lines, shown = [], []
    for mark, summary, details, failure in checks:
        lines.append(f"{console.paint(f'{mark:<8}', _COLOURS[mark])} {escape(summary)}")
        body = failure_lines(console, failure) if failure else message_lines(details)
        lines += indented(["as above"] if body and body in shown else body, 9)
        shown.append(body)
    return lines


def _conclusion(problem: Problem, checks: list[Check]) -> list[str]:
    if any(check.mark is Mark.FAILED for check in checks):
        return [escape(f"{problem.solution} is not ready to submit.")]
    skipped = sum(check.mark is Mark.SKIPPED for check in checks)
    language = problem.settings.standard.upper().replace("GNU", "GNU C")
    return [
        escape(f"Submit   {problem.solution}")
        + (f" ({counted(skipped, 'build')} not checked)" if skipped else ""),
        f"Language {language}",
        escape(f"Address  {problem.settings.url or '(problem.toml has no url)'}"),
    ]
