"""`judge preflight`: check that a solution is ready to submit."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.core import options
from judge.core.errors import JudgeError, explain
from judge.core.model import Problem, Status
from judge.core.problem.layout import Layout
from judge.core.problem.selection import require_one_problem
from judge.core.problem.unused import notes_on_unused
from judge.core.report.console import Console
from judge.core.report.plain import escape, indented, message_lines
from judge.core.report.summary import draft_lines
from judge.core.run.pool import Pool
from judge.core.wording import counted
from judge.tools.cases.loading import load_problems
from judge.tools.cases.recipes.missing import with_cases_made
from judge.tools.common.arguments import add_solution, chosen_solution
from judge.tools.common.remarks import Level, Remark, detail_lines
from judge.tools.submit.readiness import preflight
from judge.tools.submit.toolchains import language_version, toolchains_for

_LEVEL_COLOURS = {Level.PASSED: "green", Level.FAILED: "red"}
_LEVEL_WIDTH = 8


def configure(parser: ArgumentParser) -> None:
    options.add_problems(parser)
    add_solution(parser)


def execute(arguments: Namespace) -> Status:
    layout = Layout.find()
    problems, drafts = load_problems(layout, arguments.problems)
    if arguments.solution:
        require_one_problem(arguments.problems, problems, "preflight", arguments.solution)
    sources = [chosen_solution(arguments, problem) for problem in problems]

    statuses = [Status.OK]
    with Console() as console, Pool(layout, console) as pool:
        # All the sources are in one language.
        toolchains = toolchains_for(pool.worker, sources[0]) if sources else []
        for problem, source in zip(problems, sources, strict=True):
            if problem is not problems[0]:
                console.print("")
            notes = [escape(f"Note: {note}") for note in notes_on_unused([problem])]
            console.print(escape(problem.name), *indented(notes, 2))
            try:
                remarks = preflight(pool, with_cases_made(pool, problem), source, toolchains)
            except (JudgeError, OSError) as error:
                statuses.append(Status.CANNOT_JUDGE)
                lines = message_lines(f"cannot be checked: {explain(error)}")
            else:
                statuses += [remark.level.status for remark in remarks]
                lines = _preflight_lines(console, problem, source, remarks)
            console.print(*indented(lines, 2))
        console.print(*draft_lines(drafts))
    return max(statuses)


def _preflight_lines(
    console: Console, problem: Problem, source: Path, remarks: list[Remark]
) -> list[str]:
    lines = []
    details_shown = []
    for remark in remarks:
        colour = _LEVEL_COLOURS.get(remark.level, "yellow")
        level = console.paint(remark.level.ljust(_LEVEL_WIDTH), colour)
        lines.append(f"{level} {escape(remark.summary)}")
        details = detail_lines(remark)
        # One fault often fails every build in the same way.
        is_repeat = remark.is_fault and details and details in details_shown
        lines += indented(["as above"] if is_repeat else details, _LEVEL_WIDTH + 1)
        details_shown.append(details)
    return lines + [escape(line) for line in _preflight_conclusion(problem, source, remarks)]


def _preflight_conclusion(problem: Problem, source: Path, remarks: list[Remark]) -> list[str]:
    if any(remark.is_fault for remark in remarks):
        return [f"{source} is not ready to submit."]
    submit = f"Submit   {source}"
    if skipped := sum(remark.level is Level.SKIPPED for remark in remarks):
        submit += f" ({counted(skipped, 'build')} not checked)"
    lines = [submit, f"Language {language_version(source, problem.settings)}"]
    if problem.settings.url:
        lines.append(f"Problem  stated at {problem.settings.url}")
    return lines
