"""Who the students are, in a class as it really arrives."""

import zipfile

import pytest

from judge.tests.classes import mark, marks, rows
from judge.tests.sources import PYTHON_SUM as RIGHT
from judge.tests.steps import expect_refusal
from judge.tests.workspace import SUM, adder

USES_HEADER = adder("add(a, b)", above='#include "add.h"')
HEADER = "inline long long add(long long a, long long b) { return a + b; }"


def test_every_student_has_exactly_one_row(space):
    files = {
        "ada.CPP": SUM,
        "ada.pdf": "%PDF",
        "bo b.jr.py": RIGHT,
        "cy/": "",
        "ivy.docx": "",
        "ants.py": RIGHT,
        "ants.cpp": SUM,
        "J. Doe": RIGHT,
        "Zoe\u0301.py": RIGHT,
        "mo/hand-in.zip": {"homework/sum.py": RIGHT},
        "李.zip": {"a.zip": {"sum.py": RIGHT}},
        "Thumbs.db": "",
        "ada.CPP~": "",
        "../outside.py": RIGHT,
    }
    files = {f"7B/{name}": text for name, text in files.items()} | {"__MACOSX/7B/._ada.CPP": ""}
    assert list(marks(space.problem(), files, source="class.zip").items()) == [
        *[("ada", "1"), ("ants.cpp", "1"), ("ants.py", "1"), ("bo b.jr", "1"), ("cy", "")],
        *[("ivy", ""), ("J. Doe", ""), ("mo", "1"), ("Zoé", "1"), ("李", "1")],
    ]
    assert "id" not in rows(space)[0]
    assert all(space.read(f"results/{row['student']}.txt") for row in rows(space))


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["Course/HW1/ann/a.py", "Course/HW1/bob/a.py"], ["ann", "bob"]),
        (["Course/HW1/ann.py", "Course/HW1/bob.py"], ["ann", "bob"]),
        (["7B/ann/main.py", "7B/ann/notes.txt"], ["ann"]),
        (["lab_3_41_ann.py", "lab_3_42_bob.py"], ["lab_3_41_ann", "lab_3_42_bob"]),
        (["7B\\ann\\main.py", "7B\\bob.py"], ["ann", "bob"]),
        (["ann_12_2026_a.py", "bob_12_2026_a.py"], ["ann_12_2026_a", "bob_12_2026_a"]),
    ],
)
def test_folders_that_wrap_a_zip_are_no_students(space, names, students):
    given = marks(space.problem(), dict.fromkeys(names, RIGHT), source="class.zip")
    assert given == dict.fromkeys(students, "1")


@pytest.mark.parametrize("source", ["class", "class.zip"])
@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        (
            {
                "Ann Lee_11_assignsubmission_file/main.cpp": USES_HEADER,
                "Ann Lee_11_assignsubmission_file/add.h": HEADER,
            },
            [("Ann Lee", "11", "1")],
        ),
        (
            {
                "Ann Lee_11_assignsubmission_file_/sum.py": RIGHT,
                "Ann Lee_11_assignsubmission_onlinetext_/onlinetext.html": "<p>Sorry it is late",
                "Ann Lee_12_assignsubmission_onlinetext/onlinetext.html": RIGHT,
                "Bo_9_assignsubmission_file_main.cpp": USES_HEADER,
                "Bo_9_assignsubmission_file_add.h": HEADER,
            },
            [("Ann Lee", "11", "1"), ("Ann Lee", "12", ""), ("Bo", "9", "1")],
        ),
        (
            {
                "leeann_LATE_101_9001_main-1.cpp": USES_HEADER,
                "leeann_LATE_101_9002_add-1.h": HEADER,
                "obrien_102_9003_sum_2_3_b.py": RIGHT,
                "wu_103_text.html": "",
            },
            [("leeann", "101", "1"), ("obrien", "102", "1"), ("wu", "103", "")],
        ),
    ],
    ids=["Moodle, one", "Moodle", "Canvas"],
)
def test_platforms_download_gives_names_and_ids(space, source, files, wanted):
    mark(space.problem(), files, source=source)
    assert [(row["student"], row["id"], row["marks"]) for row in rows(space)] == wanted
    assert list(rows(space)[0])[-1] == "id"
    assert len(list(space.root.glob("results/*.txt"))) == len(wanted)


def test_names_in_an_unknown_code_page_stay_apart(space):
    with zipfile.ZipFile(space.root / "class.zip", "w") as archive:
        for name in "XXAA/a.py", "XXBB/a.py":
            archive.writestr(name, RIGHT)
    packed = space.read("class.zip")
    for stand_in, name in (b"XXAA", "能登"), (b"XXBB", "能美"):
        packed = packed.replace(stand_in, name.encode("shift_jis"))
    space.write("class.zip", packed)
    space.problem().judge("mark", "sum", "class.zip", "results").expect(0, "names no code page")
    assert [row["marks"] for row in rows(space)] == ["1", "1"]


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
    space.problem().write("class/ann.py", RIGHT)
    expect_refusal(space, "mark", "sum", *arguments, naming=complaint)
