"""A class as students really hand it in."""

import csv
import io
import shutil
import zipfile

import pytest

from judge.tests.sources import PYTHON_SUM
from judge.tests.steps import expect_refusal
from judge.tests.workspace import SUM, WRONG, adder

USES_ADD = adder("add(a, b)", above='#include "add.h"')
ADD = "long long add(long long a, long long b) { return a + b; }\n"
UNTOLD = "cannot tell which is the program"

# What each student handed in, their marks, and part of the remark.
CLASS = {
    "ada": ({"ada.CPP": SUM, "ada.pdf": "%PDF"}, "1", ""),
    "ann": ({"ann.py": PYTHON_SUM, "ann.cpp": SUM}, "", UNTOLD),
    "bo b.jr": ({"bo b.jr.cc": WRONG}, "0", "WA sample/1"),
    "cy": ({"cy/main.py": "import board", "cy/board.py": PYTHON_SUM, "cy/.DS_Store": ""}, "1", ""),
    "di": (
        {"di/sum.py": "import part", "di/part.py": PYTHON_SUM, "di/sum_test.py": "import sum"},
        "1",
        "",
    ),
    "ed": (
        {
            "ed/src/main.cpp": USES_ADD,
            "ed/src/add.cpp": f"// main() calls this\n{ADD}",
            "ed/include/add.h": "long long add(long long, long long);",
            "ed/build/CMakeFiles/id.cpp": "int main() {}",
        },
        "1",
        "",
    ),
    "flo": ({"flo/a.cpp": USES_ADD.replace("add.h", "b.cpp"), "flo/b.cpp": ADD}, "1", ""),
    "gus": ({"gus/v1.cpp": WRONG, "gus/v2.cpp": SUM}, "", UNTOLD),
    "hal": ({"hal/Main.java": ""}, "", "neither C++ nor Python"),
    "ivy": ({"ivy.docx": ""}, "", "ivy.docx"),
    "J. Doe": ({"J. Doe": SUM}, "", "J. Doe"),
    "jo": ({"jo.cpp": "int main() { oops }"}, "0", "does not compile: jo.cpp:1:"),
    "kit": ({"kit.py": "import random"}, "0", "WA"),
    "lu": ({"lu/main.py": "print('Hi, PyCharm')", "lu/sum.py": PYTHON_SUM}, "", UNTOLD),
    "mo": ({"mo/hand-in.zip": None}, "1", ""),
    "ned": ({"ned.py": "a, b = map(int, raw_input().split())\nprint a + b"}, "", "Python 2"),
    "random": ({"random.py": "import random\nrandom.seed()\n" + PYTHON_SUM}, "1", ""),
    "Zoé": ({"Zoe\u0301.py": PYTHON_SUM}, "1", ""),
    "李": ({"李.zip": None}, "1", ""),
}


def rows(space, results="results"):
    return list(csv.DictReader(io.StringIO(space.read(f"{results}/marks.csv").decode("utf-8-sig"))))


def test_every_student_has_exactly_one_row(space):
    for files, _, _ in CLASS.values():
        for name, text in files.items():
            path = space.write(f"handed/7B/{name}", text or "")
            if text is None:
                with zipfile.ZipFile(path, "w") as own:
                    own.writestr("homework/sum.py", PYTHON_SUM)
    for rubbish in "__MACOSX/7B/._ada.CPP", "7B/Thumbs.db", "7B/ada.CPP~":
        space.write(f"handed/{rubbish}", "")
    shutil.make_archive(space.root / "class", "zip", space.root / "handed")
    space.problem().judge("mark", "sum", "class.zip", "results").expect(2, "7 got no mark")

    assert [row["student"] for row in rows(space)] == list(CLASS)
    for row, (_, marks, remark) in zip(rows(space), CLASS.values(), strict=True):
        assert (row["marks"], row["out_of"]) == (marks, "1") and remark in row["remark"], row
        assert space.read(f"results/{row['student']}.txt")


def test_empty_folder_and_broken_zip_cost_only_their_own_rows(space):
    space.problem().write("class/bob.zip", "cut short")
    (space.root / "class/ann").mkdir()
    (space.root / "class/cy.py").symlink_to("gone.py")
    space.judge("mark", "sum", "class", "results").expect(2, "is empty", "as a zip", "is a link")
    assert [row["marks"] for row in rows(space)] == ["", "", ""]


def test_empty_folder_in_a_zip_is_a_student(space):
    with zipfile.ZipFile(space.root / "class.zip", "w") as archive:
        archive.writestr("ann/", "")
        archive.writestr("bob/sum.py", PYTHON_SUM)
    space.problem().judge("mark", "sum", "class.zip", "results").expect(2)
    assert [(row["student"], row["marks"]) for row in rows(space)] == [("ann", ""), ("bob", "1")]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("class", "testdata"), "exists already"),
        (("class", "class/results"), "would pass for a student"),
        (("absent", "results"), "no such zip or folder"),
        (("class/ann.py", "results"), "cannot be read as a zip"),
    ],
)
def test_bad_places_are_refused(space, arguments, complaint):
    space.problem().write("class/ann.py", PYTHON_SUM)
    expect_refusal(space, "mark", "sum", *arguments, naming=complaint)
