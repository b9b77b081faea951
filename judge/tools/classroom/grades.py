"""Judging each student's programs, and giving a mark only where the teacher need not check it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.core.build.cpp import diagnostics
from judge.core.build.languages import NO_KNOWN_LANGUAGE
from judge.core.errors import JudgeError
from judge.core.files.walk import natural_order, walk
from judge.core.grade.judging import Submission, judge, require_cases
from judge.core.grade.jury import build_jury
from judge.core.grade.marks import award_marks
from judge.core.model import Marks, Outcome, Problem, Result, Verdict
from judge.core.run.pool import Pool
from judge.core.wording import listed, shortened
from judge.tools.classroom.compiling import class_profile, students_profile
from judge.tools.classroom.programs import find_programs, may_hold_program, modules_among
from judge.tools.classroom.students import Student

MOST_PROGRAMS = 20
_ERROR_WIDTH = 160
RETURNS_NO_VALUE = "a function returns no value"

# A script may meet these here, and not on the student's machine or at a keyboard.
_OWED_TO_THE_MACHINE = {
    error.__name__
    for kind in (ImportError, OSError, EOFError)
    for error in (kind, *kind.__subclasses__())
}


class Doubt(NamedTuple):
    """Why a mark is left to the teacher."""

    cause: str  # in fixed words, by which the rows are counted
    detail: str = ""
    outcome: Outcome | None = None  # of the program that it is about


class Grade(NamedTuple):
    student: Student
    marks: Marks  # the best program's, which are only a lower bound if there is a doubt
    best: Outcome | None
    program_count: int
    scoring_count: int  # how many of those earned marks
    doubt: Doubt | None


def grade_class(pool: Pool, problem: Problem, students: list[Student], folder: Path) -> list[Grade]:
    problem = _ready_to_mark(pool, problem)
    shared_profile = class_profile(pool.worker, problem.settings, folder)
    names = [sorted(walk(student.folder).files, key=natural_order) for student in students]
    programs, alone, linked = [], [], []
    for student, own_names in zip(students, names, strict=True):
        files = [student.folder / name for name in own_names]
        profile = students_profile(shared_profile, student.folder, files)
        programs.append(find_programs(files))
        for source, others in programs[-1][:MOST_PROGRAMS]:
            alone.append(Submission(problem, source, profile))
            if others:
                linked.append(Submission(problem, source, profile._replace(linked=others)))

    outcomes = {outcome.source: outcome for outcome in judge(pool, alone)}
    linked = [each for each in linked if outcomes[each.source].verdict is Verdict.CE]
    outcomes |= {outcome.source: outcome for outcome in judge(pool, linked)}
    return [
        _grade(problem, student, own_names, [outcomes.get(each.source) for each in own_programs])
        for student, own_names, own_programs in zip(students, names, programs, strict=True)
    ]


def marked_failures(outcome: Outcome) -> list[Result]:
    """Leave out the samples, if they were run only to be shown."""
    marked = outcome.problem.marked_names
    return [result for result in outcome.failures if not marked or result.case.name in marked]


def _ready_to_mark(pool: Pool, problem: Problem) -> Problem:
    """Keep the marked cases and the samples. Raise at once for what would spoil every mark."""
    require_cases(problem)
    build_jury(pool.worker, problem)
    marked = problem.marked_names or {case.name for case in problem.cases}
    if missing := marked - {case.name for case in problem.cases}:
        raise JudgeError(f"the marks depend on {min(missing)}; give its folder with --testdata")
    for case in problem.cases:
        if case.is_private and case.name not in marked:
            advice = 'name it in the `cases` of a [[group]], as "private" names them all'
            raise JudgeError(f"{problem.settings_file}: {case.name} would carry no marks; {advice}")
        if case.error and case.name in marked:
            raise JudgeError(f"{case.name}: {case.error}")
    kept = marked | {case.name for case in problem.cases if case.is_sample and not case.dialogue}
    return problem._replace(cases=tuple(case for case in problem.cases if case.name in kept))


def _grade(
    problem: Problem, student: Student, names: list[str], tried: list[Outcome | None]
) -> Grade:
    """`tried` has None for each program that was one too many to be judged."""
    no_marks = award_marks(problem.groups, ()) or Marks("", None, len(problem.cases))

    def marks_of(outcome: Outcome) -> Marks:
        return outcome.marks or no_marks._replace(points=outcome.cases_passed)

    outcomes = list(filter(None, tried))
    best = max(outcomes, key=lambda outcome: marks_of(outcome).points or 0, default=None)
    marks = marks_of(best) if best else no_marks
    zeros = [outcome for outcome in outcomes if not marks_of(outcome).points]
    grade = Grade(student, marks, best, len(tried), len(outcomes) - len(zeros), doubt=None)
    if marks.are_full:
        return grade

    doubts = [Doubt("a file cannot be read", why) for why in student.left_out]
    if foreign := list(filter(may_hold_program, names)):
        doubts.append(Doubt(f"a file is in {NO_KNOWN_LANGUAGE}", listed(foreign)))
    if best is None:
        doubts.append(Doubt("there is no program", listed(names) or "it is empty"))
    if len(tried) > MOST_PROGRAMS:
        doubts.append(Doubt(f"there are over {MOST_PROGRAMS} programs"))
    for outcome in sorted(outcomes, key=lambda outcome: outcome is not best):
        doubts += _doubts_about(student, outcome)
    modules = modules_among([outcome.source for outcome in outcomes]) if marks.points else set()
    doubts += [
        Doubt("a program earns no marks", "", each) for each in zeros if each.source not in modules
    ]
    return grade._replace(doubt=next(iter(doubts), None))


def _doubts_about(student: Student, outcome: Outcome) -> Iterator[Doubt]:
    """Yield each reason for which a program might earn more at the teacher's own machine."""
    failures = marked_failures(outcome)
    if outcome.verdict is Verdict.CE:
        error = diagnostics.headline(student.without_paths(outcome.message))
        yield Doubt("a program does not compile", shortened(error, _ERROR_WIDTH), outcome)
    if not outcome.results or any(result.verdict is Verdict.JE for result in failures):
        yield Doubt("the judge failed", outcome.message.partition("\n")[0], outcome)
    for warning in diagnostics.warnings(outcome.program.warnings if outcome.program else ""):
        if "return-type" in warning.option:
            yield Doubt(RETURNS_NO_VALUE, warning.text, outcome)
    for result in failures:
        if result.ruling.exception in _OWED_TO_THE_MACHINE:
            said = result.ruling.evidence.stderr.lines[-1:]
            yield Doubt("a program needs a module, a file or more input", "".join(said), outcome)
        has_exited = result.verdict is Verdict.RE and not (result.signal or result.ruling.exception)
        if has_exited and result.ruling.share == 1:
            yield Doubt("a right output ends with an error status", outcome=outcome)
        cpu_s = (result.time_ms or 0) / 1000
        if result.verdict is Verdict.TLE and cpu_s < outcome.problem.settings.time_limit / 2:
            yield Doubt("a program pauses", outcome=outcome)
        if result.ruling.is_unread:
            yield Doubt("an output cannot be read", outcome=outcome)
