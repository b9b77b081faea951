"""Other people's attempts, in C++ and Python, and what a failure shows."""

import json
import re
import shutil
from xml.etree import ElementTree

import pytest

from judge.tests.workspace import CAT, CHECKOUT, SPIN, SUM, WRONG, adder

PYTHON_SUM = "a, b = map(int, input().split())\nprint(a + b)\n"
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
    assert re.search(r"sum.cc +0/1 cases +sample/1: first difference", table)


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


def test_python_attempt_does_not_take_the_shells_settings(space):
    space.problem().write("careful.py", "assert False\n" + PYTHON_SUM)
    space.judge("sum", "careful.py", PYTHONOPTIMIZE="1").expect(1, "AssertionError")


def test_fail_fast_stops_at_the_first_failure_in_order(space):
    cases = {str(n): (f"{n} 0", str(n)) for n in range(1, 30)}
    space.problem(adder("a + (a > 3)"), cases=cases)
    assert list(space.report("--fail-fast").expect(1).verdicts) == ["1", "2", "3", "4"]
    space.judge("--fail-fast").expect(1, "25 more not run")


def test_difference_has_context_extent_and_the_whole_output(space):
    answer = "".join(f"{n}\n" for n in range(1, 1001))
    printed = "".join(f"{n + (n > 663)}\n" for n in range(1, 1001))
    shown = space.problem(CAT, cases={"1": (printed, answer)}).judge().expect(1).out
    assert "337 of 1,000 lines differ" in shown
    expected, got = re.search(r"(?s)expected(.*)got(.*?)output", shown).groups()
    assert expected.split()[2::3] == ["662", "663", "664", "665", "666"]
    assert re.search(r"663 \| 663\n( +664 \| 66)5\n +\^\n +665 \| 666\n +666 \| 667\n", got)
    assert space.read(re.search(r"output +(\S+)", shown)[1]).decode() == printed


@pytest.mark.parametrize(
    ("printed", "answer", "settings", "extent"),
    [
        ("1 2\n9 4 9", "1 2 3 4 5", {"compare": "tokens"}, "2 of 5 words differ"),
        ("1\n", "1\n2\n3\n", {}, "2 of 3 lines differ"),
        ("9\n2 \n0.50\n", "1\n2\n0.5\n", {"tolerance": 0.01}, "1 of 3 lines differs"),
        ("x\n" * 200_000, "y\n" * 200_000, {}, "at least 100,000 of 200,000 lines differ"),
    ],
    ids=["words", "short", "forgiven", "huge"],
)
def test_extent_counts_what_the_comparison_would(space, printed, answer, settings, extent):
    space.problem(CAT, cases={"1": (printed, answer)}, **settings).judge().expect(1, f" {extent}\n")


def test_only_failures_shown_in_full_keep_their_output(space):
    space.problem(WRONG, "kept", {str(n): (f"{n} 1", "x") for n in range(9)}).judge().expect(1)
    kept = space.root / ".build/outputs/kept"
    assert {path.name: path.read_text() for path in kept.iterdir()} == {
        f"{n}.txt": f"{n - 1}\n" for n in range(3)
    }
    space.judge("--blind", "--case", "5").expect(1)
    assert not (kept / "5.txt").exists()


@pytest.mark.parametrize("ending", ["", SPIN], ids=["WA", "TLE"])
def test_standard_error_and_cached_warnings_stand_beside_a_failure(space, ending):
    source = adder("a - b", before='int unused; fputs("got here", stderr);', after=ending)
    space.problem(source, time_limit=0.05)
    for _ in range(2):
        space.judge().expect(1, "stderr    got here", "solution.cpp:11", "-Wunused-variable")


def test_passing_run_shows_no_warning_and_werror_adds_none(space):
    space.problem(adder(before="int unused;"))
    assert space.judge(CXXFLAGS="-Werror").expect(0).text.count("\n") == 2
    assert "warn" not in space.judge().expect(0).text


def test_blind_hides_the_extent_and_the_kept_output(space):
    space.problem(CAT, cases={"hidden/1": ("a\nb\n", "c\nd\n")})
    assert not re.search("lines differ|outputs/", space.judge("--blind").expect(1).text)
