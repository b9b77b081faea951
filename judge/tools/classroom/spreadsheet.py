"""The marks as the teacher sees them: marks.csv, and the remark on each student."""

import csv
import io
import re
from collections.abc import Sequence

from judge.core.model import Marks, Problem, Result
from judge.core.report.plain import escape
from judge.core.report.scores import format_points
from judge.core.wording import int_if_whole, shortened
from judge.tools.classroom.grades import Grade, marked_failures

SPREADSHEET = "marks.csv"

_OUTPUT_WIDTH = 80
# Where the decimal mark is a comma, a spreadsheet parts cells at each semicolon.
_FORMULA = r"""(^|;)(?=[\s"]*[-=+@])"""
_CHANGED_AS_A_NUMBER = r"(?![1-9][0-9]{0,10}$)[0-9][-+0-9 .,:/%eE]*"


def spreadsheet(problem: Problem, grades: Sequence[Grade]) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    has_ids = any(grade.student.id for grade in grades)
    groups = [_as_text(matched.group.name) for matched in problem.groups]
    table.writerow(["student", "marks", "out_of", *groups, "remark", *["id"] * has_ids])
    for grade in grades:
        marks, student = given_marks(grade), grade.student
        numbers = [marks.points, marks.max_points, *(group.points for group in marks.groups)]
        cells = ["" if number is None else int_if_whole(number) for number in numbers]
        row = _as_text(student.name), *cells, _as_text(remark(grade)), *[student.id] * has_ids
        table.writerow(row)
    return text.getvalue().encode("utf-8-sig")  # without that mark, Excel guesses another encoding


def given_marks(grade: Grade) -> Marks:
    """Leave out every number if there is a doubt."""
    if grade.doubt is None:
        return grade.marks
    groups = tuple(group._replace(points=None) for group in grade.marks.groups)
    return grade.marks._replace(points=None, groups=groups)


def remark(grade: Grade) -> str:
    """Say in one line why there is no mark, and where the first was lost."""
    parts, outcome = [], grade.best
    if doubt := grade.doubt:
        parts.append(f"{doubt.cause}: {doubt.detail}" if doubt.detail else doubt.cause)
        if grade.marks.points:
            parts.append(f"at least {format_points(grade.marks.points)}")
    if outcome and grade.program_count > 1:
        parts.append(f"the best of {grade.program_count:,} programs is {outcome.source}")
    if doubt and doubt.outcome and doubt.outcome is not outcome:
        outcome = doubt.outcome
        parts.append(f"the doubt is about {outcome.source}")
    if outcome and (failures := marked_failures(outcome)) and not grade.marks.are_full:
        first = next((each for each in failures if each.ruling.is_unread), failures[0])
        parts.append(f"{first.verdict} {first.case.name}: {first.ruling.message}")
        if doubt and (printed := _printed(first)):
            parts.append(f"it printed: {printed}")
    return grade.student.without_paths("; ".join(parts))


def _printed(failure: Result) -> str:
    evidence = failure.ruling.evidence
    return shortened(" / ".join(evidence.got.lines or evidence.printed.lines), _OUTPUT_WIDTH)


def _as_text(cell: str) -> str:
    """Put a `'` before what a spreadsheet would take for a formula, or would change as a number."""
    cell = escape(cell)
    return (
        f"'{cell}" if re.fullmatch(_CHANGED_AS_A_NUMBER, cell) else re.sub(_FORMULA, r"\1'", cell)
    )
