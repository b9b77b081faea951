"""Whatever one student hands in costs at most that student's row."""

import zipfile

from judge.tests.classes import mark, rows, write_zip
from judge.tests.sources import PYTHON_SUM
from judge.tests.workspace import patch


def test_empty_folder_broken_zip_and_link_are_named(space):
    (space.root / "class/ann").mkdir(parents=True)
    (space.root / "class/cy.py").symlink_to("gone.py")
    given, said = mark(space.problem(), {"bob.zip": "cut short", "di.py": PYTHON_SUM})
    said.expect(2, "it is empty", "bob.zip cannot be read as a zip", "cy.py is a link")
    assert [row["marks"] for row in given.values()] == ["", "", "", "1"]


def test_huge_files_cost_no_other_row_and_none_of_the_judges_memory(space):
    files = {
        "elifs.py": "x = 0\nif x: pass\n" + "elif x: pass\n" * 5000,
        "long/" + "n" * 300 + ".py": PYTHON_SUM,
        "long_source.cpp": " " * (17 << 20),
        "table.py": "TABLE = [" + "1," * (1 << 20) + "]\n" + PYTHON_SUM,
        "video/sum.py": PYTHON_SUM,
        **{f"many/{number}.txt": "" for number in range(2001)},
    }
    with zipfile.ZipFile(write_zip(space.root / "class.zip", files), "a") as archive:
        archive.writestr("video/demo.mp4", b"")
        archive.getinfo("video/demo.mp4").file_size = 513 << 20  # as its index will say
    less_memory = patch("judge.core.build.python", "COMPILE_LIMITS", "old._replace(memory_mib=99)")
    peak = (
        "import atexit, resource\natexit.register(lambda: print(resource.getrusage(0).ru_maxrss))"
    )
    said = space.problem().judge("mark", "sum", "class.zip", "results", prelude=less_memory + peak)
    said.expect(
        2, "over 2,000 files", "name too long", "larger than 16 MiB", "too large for Python"
    )
    assert {row["student"] for row in rows(space) if row["marks"]} - {"elifs"} == {"video"}
    assert int(said.out.split()[-1]) < 200 << 10
