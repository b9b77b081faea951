"""What the compiler may read for a student."""

import shutil

import pytest

from judge.tests.classes import marks
from judge.tests.machine import COMPILERS
from judge.tests.workspace import SUM, adder, needs_landlock

pytestmark = needs_landlock


@pytest.mark.parametrize("flags", [[], ["-I."], ["-Itestdata/sum"], ["-I.."]])
def test_student_includes_no_solution_answer_or_classmate(space, flags):
    root = space.problem(cxxflags=flags).root
    embedded = f'asm(".data; answer: .incbin \\"{root}/testdata/sum/sample/1.out\\"; .text");'
    students = {
        "ada/main.cpp": '#include "own.h"',
        "ada/own.h": SUM,
        "copies.cpp": f'#include "{root}/class/ada/own.h"',
        "includes.cpp": f'#include "{root}/problems/sum/solution.cpp"',
        "pastes.cpp": adder(f'\n#include "{root}/testdata/sum/sample/1.out"\n'),
        "embeds.cpp": adder("answer - '0'", above=f"{embedded}\nextern char answer;"),
    }
    cheats = "copies", "includes", "pastes", "embeds"
    assert marks(space, students) == {"ada": "1"} | dict.fromkeys(cheats, "")
    assert b"The compiler is confined" in space.read("results/includes.txt")
    if not flags:
        assert set(marks(space, students, JUDGE_UNCONFINED="1").values()) == {"1"}


def test_teachers_environment_is_not_handed_back(space):
    students = {
        "ada.py": "import os\nexit(str(os.environ))",
        "bo.cpp": '#include "/proc/self/environ"',
    }
    assert marks(space.problem(), students, TOKEN="hunter2") == {"ada": "", "bo": ""}
    assert b"PATH" in space.read("results/ada.txt")
    assert not any(b"hunter2" in file.read_bytes() for file in space.root.glob("results/*"))


def test_student_includes_the_teachers_headers(space):
    space.problem(cxxflags=["-I.", "problems/sum/grader.cpp"])
    space.write("problems/sum/grader.cpp", '#include "beside.h"')
    space.write("grader.h", '#include <shelf/all>\n#include "library/tree.cpp"')
    for name in "shelf/all", "library/tree.cpp", "problems/sum/beside.h":
        space.write(name, "")
    assert marks(space, {"ada.cpp": f"#include <grader.h>\n{SUM}"}) == {"ada": "1"}


@pytest.mark.parametrize("compiler", COMPILERS)
def test_precompiled_beginning_is_confined_and_used(space, compiler):
    space.forget_all()
    stolen = f'#include "{space.write("secret.h", "#pragma once")}"\n'
    students = {f"honest{number}.cpp": SUM for number in range(5)}
    students |= {f"cheat{number}.cpp": stolen + SUM for number in range(5)}
    given = marks(space.problem(), students, CXX=compiler)
    assert given == {name[:-4]: "1" if "honest" in name else "" for name in students}
    assert len(list(space.root.glob(".build/memo/*.gch"))) == 1


@pytest.mark.skipif(not shutil.which("ccache"), reason="needs ccache")
def test_compiler_may_be_behind_ccache(space):
    space.environment["CCACHE_DIR"] = str(space.root.with_name("ccache"))
    assert marks(space.problem(), {"ada.cpp": SUM}, CXX="ccache g++") == {"ada": "1"}


def test_compiler_may_lie_under_home(space):
    """This one keeps its own headers there, and says so as g++ does."""
    top = space.root.with_name("home") / "gcc"
    space.write("../home/gcc/lib/gcc/12/include/its_own.h", "")
    wrapper = f"""[ "$1" = -print-search-dirs ] && echo 'install: {top}/lib/gcc/12/'
        exec g++ -isystem {top}/lib/gcc/12/include "$@" """
    compiler = space.script("../home/gcc/bin/c++", wrapper)
    students = {"ada.cpp": f"#include <its_own.h>\n{SUM}"}
    assert marks(space.problem(), students, CXX=compiler) == {"ada": "1"}


def test_compiler_that_cannot_work_confined_gives_nobody_a_zero(space):
    inner = space.script("../elsewhere/inner", 'exec g++ "$@"')
    compiler = space.script("../outer", f'exec {inner} "$@"')
    assert marks(space.problem(), {"ada.cpp": SUM}, CXX=compiler) == {"ada": ""}
    assert b"cannot work while confined" in space.read("results/marks.csv")
