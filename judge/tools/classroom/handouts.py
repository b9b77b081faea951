"""What a class's marking leaves: a spreadsheet for the teacher, and a text for each student."""

import csv
import io
import os
import re
from collections.abc import Sequence
from pathlib import Path

from judge.core.model import Excerpt, Marks, Outcome, Problem, Result, Verdict
from judge.core.report.plain import escape, evidence_lines, indented, message_lines
from judge.core.report.scores import score
from judge.core.report.summary import first_failure
from judge.core.report.terminal import warning_lines
from judge.core.wording import int_if_whole, unused_name
from judge.tools.classroom.grades import Grade

SPREADSHEET = "marks.csv"

_STARTS_FORMULA = ("=", "+", "-", "@")
_LONGEST_NAME_BYTES = 200
_FOLDERS = r"(?<![\w./-])/(?:[^/\s:'\"]+/)+"  # of a path from the root


def result_files(problem: Problem, grades: Sequence[Grade]) -> dict[str, bytes]:
    files = {SPREADSHEET: _spreadsheet(problem, grades)}
    taken: set[str] = set()  # in lower case, which is all that some file systems tell apart
    for grade in grades:
        stem = os.fsdecode(os.fsencode(grade.student.name)[:_LONGEST_NAME_BYTES])
        number = unused_name(stem.casefold(), taken).removeprefix(stem.casefold())
        taken.add(stem.casefold() + number)
        files[f"{stem}{number}.txt"] = "".join(
            f"{line}\n" for line in _handout(problem, grade)
        ).encode()
    return files


def remark(grade: Grade) -> str:
    """Say in one line why there is no mark, or where the first was lost."""
    outcome = grade.outcome
    if outcome is None:
        return escape(grade.student.why_unmarked)
    if outcome.verdict is Verdict.AC:
        return ""
    reason = first_failure(outcome._replace(message=_without_paths(grade, outcome.message)))
    what = "does not compile:" if outcome.verdict is Verdict.CE else outcome.verdict
    return escape(f"{what} {_without_paths(grade, reason)}")


def _spreadsheet(problem: Problem, grades: Sequence[Grade]) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    groups = [_as_text(escape(matched.group.name)) for matched in problem.groups]
    table.writerow(["student", "marks", "out_of", *groups, "remark"])
    for grade in grades:
        marks = grade.marks
        numbers = [marks.points, marks.max_points, *(group.points for group in marks.groups)]
        cells = ["" if number is None else int_if_whole(number) for number in numbers]
        table.writerow([_as_text(escape(grade.student.name)), *cells, _as_text(remark(grade))])
    return text.getvalue().encode("utf-8-sig")  # without that mark, Excel guesses another encoding


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(_STARTS_FORMULA) else cell


def _handout(problem: Problem, grade: Grade) -> list[str]:
    lines = [escape(f"{problem.settings.title or problem.name}: {grade.student.name}"), ""]
    outcome, marks = grade.outcome, grade.marks
    if outcome is None:
        return [*lines, escape(f"Not marked: {grade.student.why_unmarked}")]
    if marks.points is None:
        return [*lines, "Not marked, through no fault of your program."]

    lines.append(f"You earned {score(marks)} marks.")
    if outcome.verdict is Verdict.CE:
        errors = message_lines(_without_paths(grade, outcome.message))
        return [*lines, "", "Your program does not compile:", *indented(errors)]
    for group in marks.groups:
        lines += ["", f"{escape(group.name)}: {score(group)}"]
        if group.lost_on:
            lines += indented(_failure_lines(grade, _first_failure_in(group, outcome)))
    if outcome.failures and not marks.groups:
        lines += ["", "Each case is worth one mark. The first that you lost was:"]
        lines += indented(_failure_lines(grade, outcome.failures[0]))
    if outcome.failures and outcome.program:
        program = outcome.program._replace(warnings=_without_paths(grade, outcome.program.warnings))
        if warnings := warning_lines(program):
            lines += ["", *warnings]
    return lines


def _first_failure_in(group: Marks, outcome: Outcome) -> Result:
    return next(result for result in outcome.results if result.case.name == group.lost_on[0])


def _failure_lines(grade: Grade, failure: Result) -> list[str]:
    evidence = failure.ruling.evidence._replace(hint=Excerpt())  # which is for the problem's setter
    said = {
        field: excerpt._replace(lines=tuple(_without_paths(grade, line) for line in excerpt.lines))
        for field, excerpt in evidence._asdict().items()
        if field not in ("input", "expected")
    }
    headline = f"{failure.verdict} on {failure.case.name}: {failure.ruling.message}"
    rows = evidence_lines(evidence._replace(**said))
    return [escape(_without_paths(grade, headline)), *indented(rows)]


def _without_paths(grade: Grade, text: str) -> str:
    """Name the student's files as they did, and any other by its last part alone."""
    for folder in grade.student.folder, Path.cwd():  # either may have spaces
        text = text.replace(f"{folder}/", "")
    return re.sub(_FOLDERS, "", text)
