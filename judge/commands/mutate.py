"""judge mutate"""

import itertools
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator

from judge.commands import options
from judge.disk.catalog import find_root, load_problem
from judge.disk.store import new_case, store_case
from judge.execute.pool import Pool
from judge.grade.excerpt import shrunk_input
from judge.grade.judging import require_cases
from judge.hunt.examples import load_maker
from judge.hunt.mutate import Fate, Finding, Survey, survey
from judge.model import Case, Problem, Status, counted, unused_name
from judge.report.console import Console
from judge.report.plain import escape, labelled
from judge.report.terminal import indented


def configure(parser: ArgumentParser) -> None:
    options.add_problem(parser)
    parser.add_argument("--save", action="store_true", help="store the inputs found as cases")


def execute(arguments: Namespace) -> Status:
    root = find_root()
    problem = load_problem(root, arguments.problem)
    require_cases(problem)
    with Console() as console, Pool(root, console.progress) as pool:
        found = survey(pool, problem, load_maker(pool.worker, problem))
        console.print(*_report(console, problem, found))
        exposures: dict[Case, int] = {}
        for finding in found.findings:
            if finding.exposed_by:
                exposures.setdefault(finding.exposed_by, finding.mutant.line)
        if exposures and not arguments.save:
            console.print(f"Add --save to store {counted(len(exposures), 'new case')}.")
        for example, line in exposures.items() if arguments.save else ():
            case = _free_case(problem, f"mutant-line-{line}")
            console.say(f"Saved {store_case(case, example)}")
    return Status.FAULT_FOUND if exposures else Status.OK


def _free_case(problem: Problem, name: str) -> Case:
    folder = problem.testdata / "hidden"
    taken = {path.stem.casefold() for path in folder.glob("*")}
    return new_case(problem.testdata, "hidden", unused_name(name, taken))


def _report(console: Console, problem: Problem, found: Survey) -> Iterator[str]:
    searched = counted(found.inputs_searched, "generated input")
    headings = {
        Fate.CAUGHT: ("Caught by the cases", "green"),
        Fate.UNEXPOSED: (
            f"Exposed by none of {searched}: harmless, or in error handling?",
            "yellow",
        ),
        Fate.MISSED: ("Missed by the cases, and exposed by the input shown", "red"),
    }
    source_lines = found.source.split("\n")
    for fate, (heading, colour) in headings.items():
        findings = [finding for finding in found.findings if finding.fate is fate]
        if not findings:
            continue
        yield console.paint(heading, colour)
        for line, group in itertools.groupby(findings, lambda finding: finding.mutant.line):
            code = escape(source_lines[line - 1].strip())
            if fate is Fate.CAUGHT:
                yield f"{line:>5}  {console.paint(f'{len(list(group)):>2} in', 'dim')}  {code}"
            else:
                yield f"{line:>5}  {code}"
                yield from indented([row for finding in group for row in _change(finding)], 9)
        yield ""
    counts = Counter(finding.fate for finding in found.findings)
    yield (
        f"{escape(str(problem.solution))}: {counted(counts.total(), 'mutant')},"
        f" {counts[Fate.CAUGHT]} caught, {counts[Fate.MISSED]} missed,"
        f" {counts[Fate.UNEXPOSED]} with no exposing input found"
    )


def _change(finding: Finding) -> list[str]:
    mutant = finding.mutant
    change = f"{mutant.old} becomes {mutant.new}" if mutant.new else f"{mutant.old} is dropped"
    rows = [f"column {mutant.column}: {change}"]
    if finding.exposed_by:
        rows += indented(labelled("input", shrunk_input(finding.exposed_by.input)), 2)
    return rows
