"""The spreadsheet, and the texts that go back to the students."""

import re

from judge.tests.steps import expect_refusal
from judge.tests.subtasks import GROUPS, marked_problem, wrong_above
from judge.tests.workspace import SUM, adder


def test_spreadsheet_and_texts(space):
    marked_problem(space, SUM).case("hidden/extra", "1 1", "no mark, and so not run")
    space.write("class/=1+1.cpp", wrong_above(600))
    space.write("class/Дина.py", "import json\njson.loads('')")
    space.write("class/bob.cpp", adder(before="assert(a < 600); int unused;"))
    space.write("class/cy.cpp", "#include <vector>\nstd::vector<void> v;")
    space.judge("mark", "sum", "class", "results").expect(0, "40/100", "each of 4 students")
    heading, formula, bob, cy, dina = space.read("results/marks.csv").decode().splitlines()
    assert heading == "\ufeffstudent,marks,out_of,small,all or nothing,one by one,remark"
    assert formula.startswith("'=1+1,40,100,30,0,10,") and bob.startswith("bob,40,")
    assert cy.startswith("cy,0,100,0,0,0,") and dina.startswith("Дина,0,100,0,0,0,")

    texts = {path.stem: path.read_text() for path in space.root.glob("results/*.txt")}
    assert "You earned 40/100 marks.\n\nsmall: 30/30\n" in texts["=1+1"]
    assert texts["=1+1"].count("input     900 1") == 2
    assert "bob.cpp:11" in texts["bob"] and "unused" in texts["bob"]
    assert "raised an exception at Дина.py:2" in texts["Дина"]
    for name, text in texts.items():
        assert not re.search(r"/(tmp|usr|lib)|judge|\.build|class/", text), text
        assert not any(f"{other}." in text for other in texts.keys() - {name})

    space.judge("mark", "sum", "class", "blind", "--blind").expect(0)
    assert "WA on hidden/large-2" in (blind := space.read("blind/=1+1.txt").decode())
    assert "90" not in blind


def test_fault_of_the_judges_gives_no_mark(space):
    marked_problem(space, SUM).write("class/ann.py", "print('x')")
    space.write("testdata/sum/checker.py", "import sys\nint(open(sys.argv[2]).read())")
    space.judge("mark", "sum", "class", "results").expect(2, "checker.py raised")
    assert b"ann,,100,,,," in space.read("results/marks.csv")
    assert b"no fault of your program" in space.read("results/ann.txt")
    space.write("problems/sum/problem.toml", GROUPS.replace('"hidden/small-*"', '"private"'))
    expect_refusal(space, "mark", "sum", "class", "again", naming="--testdata")
