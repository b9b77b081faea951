"""`judge new --from` a folder or zip that is no package."""

import pytest

from judge.tests.downloads import PAIR, zipped
from judge.tests.workspace import SUM, WRONG, adder

AS_OJ_LEFT_IT = {
    "main.cpp": adder("a + b + zero", above='#include "lib/zero.h"'),
    "lib/zero.h": "const int zero = 0;",
    "brute.cpp": WRONG,
    "build/id.cpp": "",
    ".cph/.main.cpp_1.prob": "{}",
    "a.out": b"\x7fELF\0\0\0",
    "test/sample-1.in": "1 2\r\n",
    "test/sample-1.out": "3\r\n",
    "test/input2.txt": "2 2",
    "test/output2.txt": "4",
    "test/random-000.in": "5 5",
}


def test_folder_is_taken_and_left_unchanged_and_the_rest_is_named(space):
    for name, content in AS_OJ_LEFT_IT.items():
        space.write(f"samples/a/{name}", content)
    (space.root / "samples/a/9.in").symlink_to(space.write("private", "1 1"))
    space.write("samples/a/9.out", "2")
    before = space.files()
    left = "Not taken: .cph, 9.in, 9.out, a.out, brute.cpp, build/id.cpp, test/random-000.in\n"
    space.judge("new", "abc/a", "--from", "samples/a").expect(0, left, "main.cpp", "Not followed")
    assert space.files().items() >= before.items()
    assert space.report().verdicts == {"sample/sample-1": "AC", "hidden/input2": "AC"}


@pytest.mark.parametrize(("folder", "case"), [("samples", "sample/1"), ("sample-a", "hidden/1")])
def test_zip_of_cases_alone_starts_from_the_template(space, folder, case):
    archive = zipped(space, {f"{folder}/{name}": text for name, text in PAIR.items()})
    space.write("problems/template.cpp", SUM)
    space.judge("new", "sum", "--from", archive).expect(0, "yours to write")
    assert space.report().verdicts == {case: "AC"}


def test_one_of_two_sources_is_not_guessed(space):
    archive = zipped(space, PAIR | {"a.cpp": SUM, "b.cpp": WRONG})
    space.judge("new", "sum", "--from", archive).expect(2, "several programs, a.cpp, b.cpp")


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        (PAIR | {"problem.xml": ""}, "Polygon"),
        (PAIR | {"task.yaml": ""}, "CMS"),
        (PAIR | {"init.yml": ""}, "DMOJ"),
        ({"a/problem.yaml": "", "b/problem.yaml": ""} | PAIR, "ICPC"),
        ({"checker.cpp": SUM}, "holds no problem"),
    ],
)
def test_what_is_no_plain_problem_is_refused(space, files, complaint):
    space.judge("new", "sum", "--from", zipped(space, files)).expect(2, complaint)
    assert not (space.root / "problems").exists()


@pytest.mark.parametrize("path", ["{0}/{1}.cpp", "{0}/{1}/main.cpp"])
def test_several_rounds_are_refused_with_a_loop_that_moves_them_in(space, path):
    for contest in "1", "2":
        for letter in "ab":
            space.write(f"my old/{path.format(contest, letter)}", SUM)
    said = space.judge("new", "cf", "--from", "my old").expect(2, "several programs")
    space.execute("sh", "-ec", said.err.splitlines()[-1]).expect(0)
    assert space.read("problems/cf/2/b/solution.cpp") == SUM.encode()
    assert len(list(space.root.glob("problems/cf/*/*/solution.cpp"))) == 4


def test_main_cpp_is_taken_from_among_several_programs(space):
    archive = zipped(space, {"main.cpp": SUM, "try.cpp": "", "old/main.cpp": ""})
    space.judge("new", "sum", "--from", archive).expect(0, "a copy of main.cpp")


def test_lone_source_becomes_the_solution_if_it_is_in_cpp(space):
    space.judge("new", "autori", "--from", space.write("autori.cpp", SUM)).expect(0)
    assert space.read("problems/autori/solution.cpp") == SUM.encode()
    space.judge("new", "b", "--from", space.write("b.py", "")).expect(2, "solution is in C++")


def test_main_cpp_does_not_gather_the_cases_of_other_programs(space):
    files = {"a/main.cpp": SUM, "b/sol.cpp": SUM, "b/1.in": "1 2", "b/1.out": "3"}
    space.judge("new", "sum", "--from", zipped(space, files)).expect(2, "several programs")


def test_scripts_beside_the_cases_do_not_keep_them_out(space):
    archive = zipped(space, PAIR | {"a.py": "", "b.py": ""})
    space.judge("new", "sum", "--from", archive).expect(0, "with 1 case", "a.py, b.py")
