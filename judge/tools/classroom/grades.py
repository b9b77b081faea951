"""Judging each student's program on the cases that carry marks."""

from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.grade.judging import Submission, judge, require_cases
from judge.core.grade.jury import build_jury
from judge.core.grade.marks import award_marks
from judge.core.model import Marks, Outcome, Problem, Verdict
from judge.core.run.pool import Pool
from judge.tools.classroom.compiling import class_profile, students_profile
from judge.tools.classroom.students import Student


class Grade(NamedTuple):
    student: Student
    marks: Marks  # whose points are None if the student has no mark
    outcome: Outcome | None = None  # None if their program could not be told


def grade_class(pool: Pool, problem: Problem, students: list[Student], folder: Path) -> list[Grade]:
    problem = _ready_to_mark(pool, problem)
    profile = class_profile(pool.worker, problem.settings, folder)
    submissions = [
        Submission(problem, student.sources[0], students_profile(profile, student))
        for student in students
        if student.sources
    ]
    outcomes = {outcome.source: outcome for outcome in judge(pool, submissions)}
    no_marks = award_marks(problem.groups, ()) or Marks("", None, len(problem.cases))
    grades = []
    for student in students:
        outcome = outcomes[student.sources[0]] if student.sources else None
        if outcome is None or outcome.verdict is Verdict.JE:
            grades.append(Grade(student, no_marks, outcome))
        else:
            marks = outcome.marks or no_marks._replace(points=outcome.cases_passed)
            grades.append(Grade(student, marks, outcome))
    return grades


def _ready_to_mark(pool: Pool, problem: Problem) -> Problem:
    """Keep the marked cases, and raise at once for what would leave everyone without a mark."""
    require_cases(problem)
    build_jury(pool.worker, problem)
    if problem.groups:
        marked = problem.marked_names
        problem = problem._replace(
            cases=tuple(case for case in problem.cases if case.name in marked)
        )
        if missing := marked - {case.name for case in problem.cases}:
            raise JudgeError(f"the marks depend on {min(missing)}; give its folder with --testdata")
    for case in problem.cases:
        if case.error:
            raise JudgeError(f"{case.name}: {case.error}")
    return problem
