"""judge run"""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from judge.commands import options
from judge.disk.cases import select
from judge.disk.catalog import find_root, load_problems
from judge.execute.build import SANITIZERS, contest_profile
from judge.execute.pool import Pool
from judge.grade.judging import Submission, judge
from judge.model import JudgeError, Outcome, Problem, Status
from judge.report import terminal
from judge.report.console import Console
from judge.report.plain import blinded, escape


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_problems(parser)
    add("--case", metavar="GLOB", help="run only the cases that match")
    options.add_solution(parser)
    options.add_testdata(parser)
    add("--jobs", metavar="N", type=options.number(int, 1, 256), help="default: one for each core")
    add("--sanitize", action="store_true", help="look for memory errors and undefined behaviour")
    add("--blind", action="store_true", help="keep hidden data out of every report")
    add("--verbose", action="store_true", help="list every case")
    add("--json", metavar="FILE", type=options.path, help="write JSON (- for standard output)")
    add("--junit", metavar="FILE", type=options.path, help="write JUnit XML (- likewise)")


def execute(arguments: Namespace) -> Status:
    if arguments.json and arguments.json == arguments.junit:
        raise JudgeError(f"--json and --junit cannot both write to {arguments.json}")
    _discard_old_reports(arguments)
    root = find_root()
    problems = load_problems(root, arguments.problems, arguments.testdata)
    if arguments.solution and len(arguments.problems) != 1:
        raise JudgeError("--solution needs exactly one PROBLEM")
    attempt, extra = options.attempt(arguments.solution), SANITIZERS * arguments.sanitize
    lacking = _without_private_cases(problems) if arguments.testdata else []
    if arguments.case is not None:
        problems = _narrow(problems, arguments.case)
    name_width = max(len(problem.name) for problem in problems)
    flags = options.repeated(
        solution=arguments.solution,
        testdata=arguments.testdata,
        sanitize=arguments.sanitize,
        blind=arguments.blind,
    )
    for_people = options.STANDARD_STREAM not in (arguments.json, arguments.junit)

    submissions = [
        Submission(p, attempt or p.solution, contest_profile(p.settings, *extra)) for p in problems
    ]
    outcomes = []
    with Console() as console, Pool(root, console.progress, arguments.jobs) as pool:
        for judged in judge(pool, submissions):
            outcome = blinded(judged) if arguments.blind else judged
            outcomes.append(outcome)
            if for_people:
                console.print(
                    *terminal.outcome_lines(console, outcome, name_width, flags, arguments.verbose)
                )
        if for_people and lacking:
            console.print(escape(f"Note: no private case was run for {', '.join(lacking)}"))
        if for_people:
            console.print(terminal.total_line(console, outcomes))
    _write_reports(arguments, outcomes)
    return max(outcome.verdict.status for outcome in outcomes)


def _without_private_cases(problems: list[Problem]) -> list[str]:
    return [p.name for p in problems if not any(case.is_private for case in p.cases)]


def _narrow(problems: list[Problem], pattern: str) -> list[Problem]:
    narrowed = [problem._replace(cases=select(problem.cases, pattern)) for problem in problems]
    if kept := [problem for problem in narrowed if problem.cases or problem.error]:
        return kept
    raise JudgeError(f"no case matches '{pattern}'; `judge run --verbose` lists the names")


def _discard_old_reports(arguments: Namespace) -> None:
    """If this run ends early, the last one's verdicts must not pass for its own."""
    for target in filter(None, (arguments.json, arguments.junit)):
        if target != options.STANDARD_STREAM and target.is_file() and not target.is_symlink():
            with suppress(OSError):  # writing it will say why
                target.unlink()


def _write_reports(arguments: Namespace, outcomes: list[Outcome]) -> None:
    for target, module in (arguments.json, "json_report"), (arguments.junit, "junit"):
        if target:
            _write(target, import_module(f"judge.report.{module}").render(outcomes))


def _write(target: Path, report: str) -> None:
    if target == options.STANDARD_STREAM:
        print(report, end="", flush=True)
        return
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(report)
    except OSError as error:
        raise JudgeError(f"cannot write the report to {target}: {error.strerror}") from None
