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
    space.judge("new", "sum", "--from", archive).expect(0, "Not taken: a.cpp, b.cpp")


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
