"""judge preflight"""

from argparse import ArgumentParser, Namespace

from judge.checks.preflight import preflight
from judge.checks.toolchains import toolchains
from judge.commands import options
from judge.disk.catalog import find_root, load_problems
from judge.execute.pool import Pool
from judge.model import JudgeError, Level, Problem, Remark, Status, counted, explain
from judge.report.console import Console
from judge.report.plain import escape, message_lines
from judge.report.terminal import indented, remark_details

_COLOURS = {Level.PASSED: "green", Level.FAILED: "red"}


def configure(parser: ArgumentParser) -> None:
    options.add_problems(parser)


def execute(arguments: Namespace) -> Status:
    root = find_root()
    problems = load_problems(root, arguments.problems)
    statuses: list[Status] = []
    with Console() as console, Pool(root, console.progress) as pool:
        builds = toolchains(pool.worker)
        for problem in problems:
            console.print(*[""] * bool(statuses), escape(problem.name))
            try:
                remarks = preflight(pool, problem, builds)
            except (JudgeError, OSError) as error:
                console.print(*indented(message_lines(f"cannot be checked: {explain(error)}"), 2))
                statuses.append(Status.CANNOT_JUDGE)
                continue
            statuses.append(max(remark.level.status for remark in remarks))
            lines = [*_remark_lines(console, remarks), *_conclusion(problem, remarks)]
            console.print(*indented(lines, 2))
    return max(statuses)


def _remark_lines(console: Console, remarks: list[Remark]) -> list[str]:
    """One fault often fails every build in the same way, and is shown once."""
    lines, shown = [], []
    for remark in remarks:
        level = console.paint(f"{remark.level:<8}", _COLOURS.get(remark.level, "yellow"))
        lines.append(f"{level} {escape(remark.summary)}")
        body = remark_details(remark)
        lines += indented(["as above"] if body and body in shown else body, 9)
        shown.append(body)
    return lines


def _conclusion(problem: Problem, remarks: list[Remark]) -> list[str]:
    if any(remark.level.status for remark in remarks):
        return [escape(f"{problem.solution} is not ready to submit.")]
    skipped = sum(remark.level is Level.SKIPPED for remark in remarks)
    language = problem.settings.standard.upper().replace("GNU", "GNU C")
    return [
        escape(f"Submit   {problem.solution}")
        + (f" ({counted(skipped, 'build')} not checked)" if skipped else ""),
        f"Language {language}",
        escape(f"Address  {problem.settings.url or '(problem.toml has no url)'}"),
    ]
