"""Finding a problem's helpers, and attempts at it."""

import pytest

from judge.tests.downloads import zipped
from judge.tests.sources import PYTHON_SUM
from judge.tests.workspace import SUM


def test_helper_may_be_a_folder_unless_that_holds_cases(space):
    space.problem()
    space.write("testdata/sum/checker/verdict.h", "int verdict();")
    space.write("testdata/sum/checker/verdict.cpp", "int verdict() { return 1; }")
    space.write(
        "testdata/sum/checker/check.cpp", '#include "verdict.h"\nint main() { return verdict(); }'
    )
    space.write("testdata/sum/checker/words.txt", "")
    assert "not used" not in space.judge().expect(1, "WA").out
    space.write("testdata/sum/checker/verdict.cpp", "int verdict() { return 2 - 2; }")
    space.judge().expect(0)
    space.write("testdata/sum/checker/verdict.cpp", "broken")
    assert space.case("checker/1", "2 2", "4").report().verdicts == {
        "sample/1": "AC",
        "checker/1": "AC",
    }


REJECTING = {"cpp": "int main() { return 1; }", "py": "raise SystemExit(1)"}


@pytest.mark.parametrize(
    "name",
    ["checker.cc", "checker.c++", "checker.C", "Checker.CXX", "checker.PY", "checker/A.CPP"],
)
def test_helper_may_have_any_suffix_of_its_language(space, name):
    space.problem().write(f"testdata/sum/{name}", REJECTING["py" if "PY" in name else "cpp"])
    assert "Note" not in space.judge().expect(1, "the checker rejected").out


def test_usual_suffix_wins_and_the_other_is_named(space):
    space.problem().write("testdata/sum/checker.cc", REJECTING["cpp"])
    space.write("testdata/sum/checker.cxx", REJECTING["cpp"])
    space.judge().expect(2, "both testdata/sum/checker.cc and testdata/sum/checker.cxx")
    space.write("testdata/sum/checker.py", "")
    space.judge().expect(0, "not used: testdata/sum/checker.cc, testdata/sum/checker.cxx")
    space.judge("audit").expect(0, "the helper `checker` is testdata/sum/checker.py")
    space.write("testdata/sum/checker.cpp", REJECTING["cpp"])
    space.judge().expect(2, "both testdata/sum/checker.py and testdata/sum/checker.cpp")


def test_attempt_is_judged_in_its_language_whatever_its_letter_case(space):
    space.problem()
    for name, source in {"A.CPP": SUM, "ANTS.PY": PYTHON_SUM, "b.C": SUM}.items():
        space.write(f"class/{name}", source)
        space.judge("sum", f"class/{name}").expect(0)
    space.write("class/c.c", SUM)
    space.judge("sum", "--solution", "class").expect(0, "3 of 3 attempts", "nor Python: class/c.c")


def test_archive_is_no_attempt(space):
    archive = zipped(space.problem(), {"ada.cpp": SUM})
    for command in "run", "play", "bundle":
        space.judge(command, "sum", "--solution", archive).expect(
            2, "unpack it and name the folder"
        )
