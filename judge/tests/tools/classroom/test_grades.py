"""Every program is tried, and a number is one that the teacher need not check."""

import json

import pytest

from judge.tests.classes import mark, marks
from judge.tests.sources import PYTHON_SUM as RIGHT
from judge.tests.steps import expect_refusal
from judge.tests.subtasks import GROUPS, marked_problem
from judge.tests.workspace import SUM, WRONG, adder, program

CASES = {"1": ("1 2\n", "3\n"), "2": ("2 0\n", "2\n")}
HALF = "print(input().split()[0])"
USES_ADD = adder("add(a, b)", above="long long add(long long, long long);")
ADD = "// main() calls this\nlong long add(long long a, long long b) { return a + b; }\n"
NO_RETURN = "int step(int i) { if (i == 0) return 0; }"


def half_then(statement):
    return f"a, b = input().split()\nif b != '0': {statement}\nprint(a)"


# What each student handed in, their marks, and part of the remark.
CLASS = {
    "utf-16": ({"a.cpp": SUM.encode("utf-16")}, "2", ""),
    "utf-16 script": ({"a.py": RIGHT.encode("utf-16")}, "2", ""),
    "test imports": (
        {"test.py": "import calc\ncalc.go()", "calc.py": f"def go(): exec({RIGHT!r})"},
        "2",
        "is test imports/test.py",
    ),
    "two problems": ({"ants.py": "print(1 / 0)", "sum.py": RIGHT}, "2", "best of 2 programs"),
    "versions": ({"v1.cpp": WRONG, "v2.cpp": SUM, "v3.cpp": "int main() { no }"}, "2", "v2.cpp"),
    "own time": (
        {
            "a.cpp": '#include "util/time.h"\n#include <time.h>\nclock_t c;\n' + SUM,
            "util/time.h": "",
        },
        "2",
        "",
    ),
    "old copy": ({"main.cpp": USES_ADD, "add.cpp": ADD, "old/add.cpp": ADD}, "2", ""),
    "includes": ({"a.cpp": f'#include "add.cpp"\n{USES_ADD}', "add.cpp": ADD}, "2", ""),
    "project": (
        {
            "src/a.cpp": f'#include "my.h"\n{SUM}',
            "include/my.h": "",
            "CMakeFiles/id.cpp": "int main() {}",
        },
        "2",
        "",
    ),
    "random": ({"random.py": "import random\nrandom.seed()\n" + RIGHT}, "2", ""),
    "half": ({"a.py": f"import tools\n{HALF}", "tools.py": "x = 1"}, "1", "WA 1"),
    "draft": ({"a.py": HALF, "final.py": "print('Sum?')"}, "", "earns no marks; at least 1"),
    "unopened": ({"a.py": HALF, "final.py.txt": RIGHT}, "", "final.py.txt; at least 1"),
    "crash": ({"a.py": half_then("1 / 0")}, "1", "ZeroDivisionError"),
    "conio": ({"a.cpp": f"#include <conio.h>\n{SUM}"}, "", "conio.h"),
    "stdafx": ({"a.cpp": f'#include "stdafx.h"\n{SUM}'}, "", "stdafx.h"),
    "void": ({"a.cpp": "void main() {}"}, "", "must return"),
    "second": ({"main.cpp": USES_ADD, "add.cpp": ADD.replace(";", "")}, "", "add.cpp:2"),
    "no return": ({"a.cpp": adder("a + step(b) * 0", above=NO_RETURN)}, "", "returns no value"),
    "module": ({"a.py": half_then("import no_such")}, "", "no_such'; at least 1"),
    "file": ({"a.py": "open('input.txt')"}, "", "input.txt"),
    "prompt": ({"a.py": RIGHT.replace("input(", "input('Two? '")}, "", "it printed: Two? 3"),
    "asks again": ({"a.py": half_then("input()")}, "", "EOFError"),
    "pauses": ({"a.py": half_then("__import__('time').sleep(9)")}, "", "pauses; at least 1"),
    "broken too": ({"a.py": HALF, "b.py": "print 3"}, "", "about broken too/b.py"),
    "java too": ({"a.py": HALF, "Main.java": ""}, "", "Main.java; at least 1"),
    "many": ({f"{number}.py": HALF for number in range(21)}, "", "over 20 programs; at least 1"),
}


@pytest.fixture(scope="module")
def marked(new_workspace):
    space = new_workspace().problem(cases=CASES, time_limit=0.3)
    files = {
        f"{student}/{name}": text for student in CLASS for name, text in CLASS[student][0].items()
    }
    return space, *mark(space, files)


@pytest.mark.parametrize("student", CLASS)
def test_mark_is_given_or_left_to_the_teacher(marked, student):
    _, given, remark = CLASS[student]
    row = marked[1][student]
    assert row["marks"] == given and remark in row["remark"], row


def test_closing_lines_count_the_rows_by_cause(marked):
    marked[2].expect(
        2, "15 got no mark", "    5: a program does not compile\n", "1: a program earns no"
    )
    marked[2].expect(2, "several programs earn marks in many, versions")


def test_student_is_told_the_cause_first(marked):
    space = marked[0]
    assert b"-Wreturn-type" in space.read("results/no return.txt").splitlines()[3]
    assert b"add.cpp:2" in space.read("results/second.txt")


def test_output_that_a_checker_cannot_read_is_wrong_only_in_run(space):
    checker = "import sys\nsys.exit(0 if open(sys.argv[2]).read() == '2\\n' else 2)"
    space.problem(cases=CASES).write("testdata/sum/checker.py", checker)
    given, _ = mark(space, {"ann.py": HALF})
    assert given["ann"]["marks"] == "" and "cannot be read; at least 1" in given["ann"]["remark"]
    space.judge("sum", "class/ann.py").expect(1, "WA", "could not read the output")


OTHER_FORMS = [
    *[("1\n2", "1 2"), ("1 2", "[1, 2]"), ("1 2", "1-2"), ("1, 7", "1,7"), ("1, 7", "1\n7")],
    *[("8", "The answer is 8."), ("8", "1) 8"), ("8", "8.0"), ("3000", "3,000"), ("01:05", "1:05")],
    *[("YES", "Yes"), ("No way.", "No way"), ("FizzBuzz", "Fizz Buzz"), ("* .", "*.")],
]
WRONG_ANSWERS = [
    *[("1 2", "0 1 2"), ("1 2", "2 and 1"), ("5", "-5"), ("5", "x = -5"), ("1.05", "1.5")],
    *[("YES", "NO"), ("YES", "YES YES"), ("* .", ". *"), ("8", ""), ("0", "00 0")],
]


def test_with_no_checker_the_form_of_a_right_answer_costs_no_marks(space):
    pairs = OTHER_FORMS + WRONG_ANSWERS
    space.problem(cases={str(n): (str(n), answer) for n, (answer, _) in enumerate(pairs)})
    files = {}
    for student, (_, printed) in enumerate(pairs):
        outputs = [printed if n == student else answer for n, (answer, _) in enumerate(pairs)]
        literals = ", ".join(map(json.dumps, outputs))
        body = f'const char* outputs[] = {{{literals}}}; int n; scanf("%d", &n); puts(outputs[n]);'
        files[f"s{student}.cpp"] = program(body)
    wanted = [""] * len(OTHER_FORMS) + [str(len(pairs) - 1)] * len(WRONG_ANSWERS)
    assert list(marks(space, files).values()) == wanted


def test_error_status_after_an_output_that_counts_is_left_to_the_teacher(space):
    group = '[[group]]\nname = "{0}"\ncases = ["{0}"]\npoints = 1\ncredit_on_fault = {1}\n'
    settings = group.format(1, "true") + group.format(2, "false")
    space.problem(cases=CASES).write("problems/sum/problem.toml", settings)
    mark(space, {"ann.py": f"{RIGHT}exit(-1)"})[1].expect(2, "error status; at least 1")


def test_fault_of_the_judges_gives_no_mark(space):
    marked_problem(space, SUM).write("testdata/sum/checker.py", "int('x')")
    mark(space, {"ann.py": RIGHT})[1].expect(2, "the judge failed", "checker.py raised")
    assert b"ann,,100,,,," in space.read("results/marks.csv")


def test_private_cases_must_be_given_and_must_carry_marks(space):
    marked_problem(space, SUM).case("1", "1 1", "2", folder="secret").write("class/ann.py", RIGHT)
    command = "mark", "sum", "class", "results"
    expect_refusal(space, *command, "--testdata", "secret", naming="private/1 would carry no marks")
    space.write("problems/sum/problem.toml", GROUPS.replace('"hidden/small-*"', '"private"'))
    expect_refusal(space, *command, naming="--testdata")
    space.judge(*command, "--testdata", "secret").expect(0, "100/100")
