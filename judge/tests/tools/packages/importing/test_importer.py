"""The trial run, the time limit and the notes of an imported ICPC package."""

import zipfile

from judge.tests.icpc_packages import (
    BASE,
    POINTS,
    TOLERANT,
    case_files,
    import_package,
    python_adder,
)
from judge.tests.steps import stored_settings
from judge.tests.workspace import needs_landlock, program


def test_a_zip_with_a_tolerance_runs_and_audits_at_once(space):
    others = {
        "submissions/accepted/Sum.java": "class Sum {}\n",
        "submissions/accepted/old.py": "print 3\n",
        "submissions/runtime_error/index.py": python_adder("[][a]"),
        "input_validators/made/build": "#!/bin/sh\n",
    }
    with zipfile.ZipFile(space.root.parent / "download", "w") as archive:
        for name, content in (TOLERANT | others).items():
            archive.writestr(f"sum/{name}", content)
    space.judge("new", "sum", "--from", "../download").expect(
        0, "2 cases", "derived: 5 times", "jury's submissions/accepted/sum.cc", "format.ctd"
    ).expect(0, "Sum.java", "Python 2", "old.py", "made/build", "big.desc")
    assert (stored_settings(space)["title"], stored_settings(space)["memory_limit"]) == ("Sum", 512)
    assert b"# derived" in space.read("problems/sum/problem.toml")
    for credit in b"The jury", b"Practice round", b"cc by-sa", b"format.ctd":
        assert credit in space.read("problems/sum/README.md")
    assert b"Add two" in space.read("problems/sum/statement/problem.en.tex")
    assert space.report().expect(0).verdicts == {"sample/one": "AC", "hidden/big": "AC"}
    space.judge("audit").expect(0, "6 submissions as labelled")


def test_a_label_that_does_not_hold_is_reported(space):
    files = BASE | case_files("secret", a=(5, 5)) | {"submissions/accepted/bad.cpp": program("")}
    import_package(space, files).expect(0, "bad.cpp gets WA here", "yours to write")
    space.judge("audit").expect(1, "bad.cpp gets WA")


@needs_landlock
def test_packages_programs_reach_nothing_of_the_users(space):
    diary = space.write("diary", "mine")
    prying = f"""import os
for attempt in open, os.unlink:
    try: attempt('{diary}')
    except PermissionError: continue
    raise SystemExit(9)
"""
    files = POINTS | {
        name: prying + POINTS[name]
        for name in ("output_validators/points.py", "submissions/accepted/plain.py")
    }
    import_package(space, files).expect(0)  # a checker that exits with 9 would end the import
    assert diary.read_text() == "mine"
