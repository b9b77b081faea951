"""judge preflight"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.checks.preflight import PYTHON, preflight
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
    options.add_solution(parser)


def execute(arguments: Namespace) -> Status:
    root = find_root()
    problems = load_problems(root, arguments.problems)
    if arguments.solution and len(problems) * bool(arguments.problems) != 1:
        example = f"judge preflight PROBLEM --solution {arguments.solution}"
        raise JudgeError(f"an attempt needs exactly one PROBLEM, as in `{example}`")
    sources = [options.solution(arguments, problem) for problem in problems]
    statuses: list[Status] = []
    with Console() as console, Pool(root, console.progress) as pool:
        builds = [] if sources[0].suffix == ".py" else toolchains(pool.worker)
        for problem, source in zip(problems, sources, strict=True):
            console.print(*[""] * bool(statuses), escape(problem.name))
            console.print(*indented([escape(f"Note: {note}") for note in problem.notes], 2))
            try:
                remarks = preflight(pool, problem, source, builds)
            except (JudgeError, OSError) as error:
                console.print(*indented(message_lines(f"cannot be checked: {explain(error)}"), 2))
                statuses.append(Status.CANNOT_JUDGE)
                continue
            statuses.append(max(remark.level.status for remark in remarks))
            lines = [*_remark_lines(console, remarks), *_conclusion(problem, source, remarks)]
            console.print(*indented(lines, 2))
    return max(statuses)


def _remark_lines(console: Console, remarks: list[Remark]) -> list[str]:
    """One fault often fails every build in the same way, and is shown once."""
    lines, shown = [], []
    for remark in remarks:
        level = console.paint(f"{remark.level:<8}", _COLOURS.get(remark.level, "yellow"))
        lines.append(f"{level} {escape(remark.summary)}")
        body = remark_details(remark)
        lines += indented(
            ["as above"] if remark.level.status and body in shown and body else body, 9
        )
        shown.append(body)
    return lines


def _conclusion(problem: Problem, source: Path, remarks: list[Remark]) -> list[str]:
    if any(remark.level.status for remark in remarks):
        return [escape(f"{source} is not ready to submit.")]
    skipped = sum(remark.level is Level.SKIPPED for remark in remarks)
    standard, url = problem.settings.standard.upper().replace("GNU", "GNU C"), problem.settings.url
    return [
        escape(f"Submit   {source}")
        + (f" ({counted(skipped, 'build')} not checked)" if skipped else ""),
        f"Language {PYTHON if source.suffix == '.py' else standard}",
        *[escape(f"Problem  stated at {url}")] * bool(url),
    ]
