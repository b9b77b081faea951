"""`judge mutate`: find the bugs that the cases would miss, and cases that catch them."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from itertools import groupby

from judge.core import options
from judge.core.grade.judging import require_cases
from judge.core.model import Problem, Status
from judge.core.problem.layout import Layout
from judge.core.report.console import Console
from judge.core.report.plain import escape, indented, labelled
from judge.core.run.pool import Pool
from judge.core.wording import counted
from judge.tools.cases.loading import load_problem
from judge.tools.cases.new_cases import case_paths, new_numbered_case, store_cases
from judge.tools.cases.recipes.missing import with_cases_made
from judge.tools.common.arguments import add_problem
from judge.tools.stress.shrinker import shrunk_input
from judge.tools.stress.survey import Fate, Survey, survey_mutants


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    options.add_switch(parser, "--save", "store the inputs found as cases")


def execute(arguments: Namespace) -> Status:
    layout = Layout.find()
    problem = load_problem(layout, arguments.problem)
    with Console() as console, Pool(layout, console) as pool:
        problem = with_cases_made(pool, problem)
        require_cases(problem)
        survey = survey_mutants(pool, problem)
        console.print(*_survey_lines(console, survey), _total_line(problem, survey))
        missing = survey.missing_cases()
        if arguments.save:
            for original, mutant in missing.items():
                target = new_numbered_case(problem.testdata, f"mutant-line-{mutant.line}")
                [stored] = store_cases({target: original})
                console.say(f"Saved {case_paths(stored)}")
        elif missing:
            console.print(f"Add --save to store {counted(len(missing), 'new case')}.")
    return Status.FAULT_FOUND if missing else Status.OK


def _survey_lines(console: Console, survey: Survey) -> list[str]:
    searched = counted(survey.inputs_searched, "generated input")
    unexposed = f"Exposed by none of {searched}: harmless, or in error handling?"
    headings = {
        Fate.CAUGHT: console.paint("Caught by the cases", "green"),
        Fate.UNEXPOSED: console.paint(unexposed, "yellow"),
        Fate.MISSED: console.paint("Missed by the cases, and exposed by the input shown", "red"),
    }
    code_lines = survey.code.split("\n")
    lines = []
    for fate, heading in headings.items():
        findings = [finding for finding in survey.findings if finding.fate is fate]
        if not findings:
            continue
        lines.append(heading)
        for number, on_this_line in groupby(findings, lambda finding: finding.mutant.line):
            code = escape(code_lines[number - 1].strip())
            if fate is Fate.CAUGHT:
                count = console.paint(f"{len(list(on_this_line)):>2} in", "dim")
                lines.append(f"{number:>5}  {count}  {code}")
            else:
                lines.append(f"{number:>5}  {code}")
                for mutant, _, case in on_this_line:
                    change = f"becomes {mutant.new}" if mutant.new else "is dropped"
                    lines += indented([f"column {mutant.column}: {mutant.old} {change}"], 9)
                    if case:
                        lines += indented(labelled("input", shrunk_input(case.input)), 11)
        lines.append("")
    return lines


def _total_line(problem: Problem, survey: Survey) -> str:
    counts = Counter(finding.fate for finding in survey.findings)
    return (
        f"{escape(str(problem.solution))}: {counted(counts.total(), 'mutant')},"
        f" {counts[Fate.CAUGHT]} caught, {counts[Fate.MISSED]} missed,"
        f" {counts[Fate.UNEXPOSED]} with no exposing input found"
    )
