"""`judge mark`: mark a class, with a spreadsheet and a text for each student."""

from argparse import ArgumentParser, Namespace

from judge.core import options
from judge.core.errors import JudgeError
from judge.core.files.walk import is_inside
from judge.core.files.writing import write_whole
from judge.core.model import Status
from judge.core.problem.layout import Layout
from judge.core.problem.unused import notes_on_unused
from judge.core.report.console import Console
from judge.core.report.plain import blinded, escape, screen_width
from judge.core.report.scores import score
from judge.core.run.pool import Pool
from judge.core.wording import counted
from judge.tools.cases.loading import load_problem
from judge.tools.cases.recipes.missing import with_cases_made
from judge.tools.classroom.grades import Grade, grade_class
from judge.tools.classroom.handouts import SPREADSHEET, remark, result_files
from judge.tools.classroom.students import read_class
from judge.tools.common.arguments import add_problem
from judge.tools.common.names import check_new_outside
from judge.tools.common.remarks import note_lines


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("students", metavar="CLASS", type=options.path, help="a folder or a zip")
    parser.add_argument("results", metavar="RESULTS", type=options.path, help="a new folder")
    options.add_testdata(parser)
    options.add_switch(parser, "--blind", "keep hidden data out of the students' texts")


def execute(arguments: Namespace) -> Status:
    layout, results = Layout.find(), arguments.results
    problem = load_problem(layout, arguments.problem, arguments.testdata)
    check_new_outside(layout, results)
    if is_inside(results, arguments.students):
        raise JudgeError(f"{results} would pass for a student; put it beside {arguments.students}")

    private = arguments.testdata, arguments.students
    with Console() as console, Pool(layout, console, private=private, must_confine=True) as pool:
        students = read_class(arguments.students, pool.worker.lasting_folder())
        grades = grade_class(pool, with_cases_made(pool, problem), students, arguments.students)
        if arguments.blind:
            grades = [
                each._replace(outcome=each.outcome and blinded(each.outcome)) for each in grades
            ]
        write_whole({results / name: text for name, text in result_files(problem, grades).items()})

        console.print(*_rows(grades), *note_lines(notes_on_unused([problem])))
        texts = f"a text for each of {counted(len(grades), 'student')}"
        console.say(f"Wrote {results / SPREADSHEET}, and {texts}.")
        if unmarked := sum(grade.marks.points is None for grade in grades):
            console.say(f"{unmarked:,} got no mark, and must be marked by hand.", "yellow")
    return Status.CANNOT_JUDGE if unmarked else Status.OK


def _rows(grades: list[Grade]) -> list[str]:
    names = [escape(grade.student.name) for grade in grades]
    name_width = max(map(screen_width, names))
    score_width = max(len(score(grade.marks)) for grade in grades)
    rows = []
    for name, grade in zip(names, grades, strict=True):
        padding = " " * (name_width - screen_width(name))
        rows.append(
            f"{name}{padding}  {score(grade.marks):>{score_width}}  {remark(grade)}".rstrip()
        )
    return rows
