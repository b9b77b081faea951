"""marks.csv, as a spreadsheet reads it."""

from judge.tests.classes import mark, marks
from judge.tests.sources import PYTHON_SUM
from judge.tests.subtasks import marked_problem, wrong_above
from judge.tests.workspace import SUM


def test_columns_and_marks(space):
    marked_problem(space, SUM).case("hidden/extra", "1 1", "no mark, and so not run")
    mark(space, {"bob.cpp": wrong_above(600), "Дина.py": "print(0)"})[1].expect(2, "40/100")
    heading, bob, dina = space.read("results/marks.csv").decode().splitlines()
    assert heading == "\ufeffstudent,marks,out_of,small,all or nothing,one by one,remark"
    assert bob.startswith("bob,40,100,30,0,10,") and dina.startswith("Дина,,100,,,,")


def test_names_stay_text_and_each_has_their_own_file(space):
    names = "007", "=1+1", "x;=1+1", "12-3", "12345", "Ann", "ann", "ann-2"
    given = marks(space.problem(), {f"{name}.py": PYTHON_SUM for name in names})
    assert set(given) == {"'007", "'=1+1", "x;'=1+1", "'12-3", "12345", "Ann", "ann", "ann-2"}
    for text in space.root.glob("results/*.txt"):
        assert text.read_text().startswith(f"sum: {text.stem.partition('~')[0]}\n")


def test_thirds_add_up(space):
    group = '[[group]]\nname = "{0}"\ncases = ["{0}/*"]\npoints = 10\nrule = "each"\n'
    cases = {f"{name}/{n}": (f"1 {n}", str(1 + n)) for name in "abc" for n in range(3)}
    space.problem(cases=cases).write("problems/sum/problem.toml", "".join(map(group.format, "abc")))
    assert marks(space, {"ann.py": "print(1)"}) == {"ann": "10"}
    assert space.report("sum", "class/ann.py").problems["sum"]["points"] == 10
