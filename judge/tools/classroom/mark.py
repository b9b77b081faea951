"""`judge mark`: mark a class, with a spreadsheet and a text for each student."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections import Counter

from judge.core import options
from judge.core.errors import JudgeError
from judge.core.files.walk import is_inside
from judge.core.files.writing import write_whole
from judge.core.model import Status
from judge.core.problem.layout import Layout
from judge.core.problem.unused import notes_on_unused
from judge.core.report.console import Console
from judge.core.report.plain import aligned, escape, indented
from judge.core.report.scores import score
from judge.core.run.pool import Pool
from judge.core.wording import counted, listed
from judge.tools.cases.loading import load_problem
from judge.tools.cases.recipes.missing import with_cases_made
from judge.tools.classroom.grades import grade_class
from judge.tools.classroom.handouts import handouts
from judge.tools.classroom.spreadsheet import SPREADSHEET, given_marks, remark, spreadsheet
from judge.tools.classroom.students import read_class
from judge.tools.common.arguments import add_problem
from judge.tools.common.names import check_new_outside
from judge.tools.common.remarks import note_lines


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("students", metavar="CLASS", type=options.path, help="a folder or a zip")
    parser.add_argument("results", metavar="RESULTS", type=options.path, help="a new folder")
    options.add_testdata(parser)
    blind = "keep hidden data out of the students' texts (the default)"
    parser.add_argument("--blind", action=BooleanOptionalAction, default=True, help=blind)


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
        files = {SPREADSHEET: spreadsheet(problem, grades)}
        files |= handouts(problem, grades, arguments.blind)
        write_whole({results / name: text for name, text in files.items()})

        notes = notes_on_unused([problem])
        if garbled := [student.name for student in students if student.is_garbled]:
            notes.append(f"a zip names no code page, so these may be misspelt: {listed(garbled)}")
        if several := [grade.student.name for grade in grades if grade.scoring_count > 1]:
            advice = "if they are different students', move each to the top of the class"
            notes.append(f"several programs earn marks in {listed(several)}; {advice}")
        rows = [(each.student.name, score(given_marks(each)), remark(each)) for each in grades]
        table = aligned([list(map(escape, row)) for row in rows], to_right=[1])
        console.print(*table, *note_lines(notes))
        texts = f"a text for each of {counted(len(grades), 'student')}"
        console.say(f"Wrote {results / SPREADSHEET}, and {texts}.")
        causes = Counter(grade.doubt.cause for grade in grades if grade.doubt)
        if causes:
            console.say(f"{causes.total():,} got no mark, and must be marked by hand:", "yellow")
            console.print(*indented(f"{count:,}: {cause}" for cause, count in causes.most_common()))
    return Status.CANNOT_JUDGE if causes else Status.OK
