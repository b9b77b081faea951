"""The table of a class's attempts, in C++ and Python."""

import json
import re
import shutil
from xml.etree import ElementTree

import pytest

from judge.tests.sources import PYTHON_SUM
from judge.tests.workspace import CHECKOUT, SPIN, SUM, WRONG, adder

CLASS = {
    "class/ada.cpp": (SUM, "AC"),
    "class/bo/sum.cc": (WRONG, "WA"),
    "class/cy.C": ("int main() { oops }", "CE"),
    "class/di.py": ("import queue\n" + PYTHON_SUM, "AC"),
    "class/ed.py": ("print 3\n", "CE"),
    "class/flo.py": ("def f(x):\n    return 1 // x\nprint(f(0))\n", "RE"),
    "class/gus.cxx": (adder(after=SPIN), "TLE"),
    "class/hal.py": ("while True: print('3' * 999)", "OLE"),
    "class/ivy.py": ("x = b'1' * (60 << 20)", "MLE"),
    "class/jo.py": ("x = [0] * 10**13", "MLE"),
    "class/kit.cpp": (SUM.encode("utf-16"), "CE"),
    "class/lu.py": (("\ufeff" + PYTHON_SUM).replace("\n", "\r\n"), "AC"),
    "class/queue.py": (PYTHON_SUM, "AC"),
}


@pytest.fixture(scope="module")
def classroom(new_workspace):
    space = new_workspace().problem(time_limit=0.3, memory_limit=16, output_limit=1)
    for name, (source, _) in CLASS.items():
        space.write(name, source)
    space.write("class/Max.java", "")
    table = space.judge("sum", "--solution", "class", "--json", "r.json", "--junit", "r.xml")
    return (
        space,
        table.expect(1).out,
        {p["solution"]: p for p in json.loads(space.read("r.json"))["problems"]},
    )


def test_each_attempt_costs_only_its_own_row(classroom):
    space, table, entries = classroom
    wanted = [(verdict, name) for name, (_, verdict) in CLASS.items()]
    assert re.findall(r"(?m)^(\w+) +(class/\S+)", table) == wanted
    assert [(entry["verdict"], name) for name, entry in entries.items()] == wanted
    assert [suite.get("file") for suite in ElementTree.fromstring(space.read("r.xml"))] == list(
        CLASS
    )
    assert "4 of 13 attempts passed" in table
    assert "passed over, as neither C++ nor Python: class/Max.java" in table
    assert re.search(r"sum.cc +0/1 +\d+ ms +sample/1: first difference", table)
    assert 300 <= int(re.search(r"gus.cxx +0/1 +(\d+) ms", table)[1]) < 2000


def test_faults_name_their_line_or_cause(classroom):
    entries = classroom[2]
    assert entries["class/ed.py"]["message"].startswith("class/ed.py:1: SyntaxError")
    assert "UTF-16" in entries["class/kit.cpp"]["message"]
    raised = entries["class/flo.py"]["cases"][0]["message"]
    assert raised.startswith("raised ZeroDivisionError at class/flo.py:2")
    assert "return 1 // x" in raised
    assert "more than 48 MiB" in entries["class/ivy.py"]["cases"][0]["message"]


def test_every_way_to_name_an_attempt(classroom):
    space = classroom[0]
    space.judge("run", "sum", "class/di.py").expect(0, "class/di.py")
    space.judge("problems/sum/solution.cpp", "class/ed.py").expect(
        1, "class/ed.py does not compile"
    )
    space.judge("class/di.py").expect(2, "exactly one PROBLEM")
    space.judge("sum", "--solution", "testdata").expect(2, "holds no attempt")
    assert space.judge("play", "sum", "--solution", "class/di.py", stdin="4 5").out == "9\n"
    shutil.copy(CHECKOUT / "Makefile", space.root)
    space.execute("make", "judge", "P=sum", "SOLUTION=class/flo.py").expect(2, "RE", "class/flo.py")


def test_each_group_has_a_column(space):
    space.problem(cases={"small": ("1 2", "3"), "large": ("50 1", "51")})
    groups = [
        f'{{name = "{n}", cases = ["{n}"], points = {len(n) * 3}}}' for n in ("small", "large")
    ]
    space.write("problems/sum/problem.toml", f"group = [{', '.join(groups)}]")
    space.write("class/ann.py", "print(3)")
    space.write("class/bob.py", "print(")
    heading, ann, bob, *_ = space.judge("sum", "--solution", "class").expect(1).out.splitlines()
    assert heading.split() == ["cases", "slowest", "small", "large", "marks"]
    assert re.match(r"WA  class/ann.py +1/2 +\d+ ms +15 +0 +15/30  large: ", ann)
    assert ann.index("15/30") + 5 == bob.index("0/30") + 4 == len(heading)
