"""Compiling, and compiling again just when the binary would change."""

import os
import shutil

import pytest

from judge.tests.workspace import SUM, WRONG, adder, is_running, needs_linux, wait_for


@pytest.fixture(scope="module")
def compiler(new_workspace):
    """g++, which also logs each solution that it compiles in the folder where it runs."""
    body = 'case "$*" in *solution.cpp*) echo >>compiled ;; esac\nexec g++ "$@"'
    return new_workspace().script("logging-g++", body)


@pytest.fixture
def recompiles(space, compiler):
    def run(status=0, **variables):
        log = space.write("compiled", "")
        space.judge(CXX=compiler, **variables).expect(status)
        return bool(log.read_text())

    return run


def test_unchanged_solution_is_not_recompiled(space, recompiles):
    space.problem()
    assert recompiles()
    assert not recompiles()
    space.problem(time_limit=1, title="Saved again").case("2", "2 2", "4")
    assert not recompiles()


def test_edit_that_keeps_size_and_time_is_noticed(space, recompiles):
    source = space.problem().root / "problems/sum/solution.cpp"
    before = source.stat()
    assert recompiles()
    assert len(WRONG) == len(SUM)
    source.write_text(WRONG)
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert recompiles(status=1)


def test_header_flags_and_standard_are_noticed(space, recompiles):
    source = adder("a + b + EXTRA", above='#include "my extra.h"')
    space.problem(source).write("problems/sum/my extra.h", "#define EXTRA 1")
    assert recompiles(status=1)
    space.write("problems/sum/my extra.h", "#define EXTRA 0")
    assert recompiles()
    assert not recompiles()
    assert recompiles(CXXFLAGS="-DOTHER")
    space.problem(source, standard="c++14")
    assert recompiles()


def test_replaced_compiler_and_damaged_binary_are_noticed(space):
    (space.root / ".build").unlink()
    wrapper = space.script("c++", 'exec g++ -DEXTRA=1 "$@"')
    space.problem(adder("a + b + EXTRA")).judge(CXX=wrapper).expect(1)
    space.script("c++", 'exec g++ -DEXTRA=0 "$@"')
    space.judge(CXX=wrapper).expect(0)
    for binary in (space.root / ".build").glob("?" * 24):
        binary.write_bytes(b"")
    space.judge(CXX=wrapper).expect(0)


def test_header_saved_during_the_build_is_noticed(space):
    save = 'case "$*" in *solution.cpp*) echo "#define EXTRA 0" >problems/sum/extra.h ;; esac'
    wrapper = space.script("c++", f'g++ "$@" || exit\n{save}')
    space.problem(adder("a + b + EXTRA", above='#include "extra.h"'))
    space.write("problems/sum/extra.h", "#define EXTRA 1")
    space.judge(CXX=wrapper).expect(1, "WA")
    space.judge(CXX=wrapper).expect(0)


def test_another_folder_in_cpath_is_noticed(space):
    space.problem(adder("a + b + EXTRA", above="#include <extra.h>"))
    old, new = (space.write(f"lib{n}/extra.h", f"#define EXTRA {n}").parent for n in (0, 1))
    space.judge(CPATH=str(old)).expect(0)
    space.judge(CPATH=str(new)).expect(1, "WA")


def test_sanitizer_in_cxxflags_lifts_the_memory_limit(space):
    space.problem(memory_limit=4).judge(CXXFLAGS="-fsanitize=address").expect(0, "(no limit)")


def test_compiles_as_online_judges_do(space):
    demands = "#if !ONLINE_JUDGE || !__OPTIMIZE__ || __cplusplus != 201103\n#error\n#endif"
    space.problem(adder(above=demands), standard="c++11").judge().expect(0)


def test_compile_error_has_the_compilers_words_and_others_still_run(space):
    space.problem().problem(adder("undeclared_thing"), "broken")
    broken, sound = space.report().expect(1).problems.values()
    assert (broken["verdict"], broken["cases"], sound["verdict"]) == ("CE", [], "AC")
    assert "problems/broken/solution.cpp:12" in broken["message"]
    assert "undeclared_thing" in broken["message"]


@needs_linux
def test_compiler_that_never_returns_is_stopped_with_its_children(space):
    body = 'case "$*" in *stuck*) sleep 99 & echo $! >pid; wait ;; esac\nexec g++ "$@"'
    wrapper = space.problem().problem(name="stuck").script("c++", body)
    space.judge("sum", CXX=wrapper).expect(0)
    shorten = (
        "import judge.execute.compile as c;c.COMPILE_LIMITS = c.COMPILE_LIMITS._replace(wall_s=0.5)"
    )
    space.judge(prelude=shorten, CXX=wrapper).expect(1, "CE  stuck", "finish in 0.5 s", "AC  sum")
    wait_for(lambda: not is_running(int(space.read("pid"))))


@pytest.mark.parametrize(
    ("variables", "complaint"),
    [
        ({"PATH": "/nowhere"}, "no C++ compiler was found"),
        ({"CXX": "g+++"}, "CXX names the compiler g+++"),
        ({"CXX": "false"}, "cannot compile the judge's launcher"),
        ({"CXXFLAGS": "'unclosed"}, "cannot read CXXFLAGS"),
    ],
)
def test_missing_compiler_gets_one_line(space, variables, complaint):
    assert space.problem().judge(**variables).expect(2, complaint).text.count("\n") == 1


def test_old_python_gets_one_line(space):
    refusal = space.judge(prelude="import sys; sys.version_info = (3, 10, 0)")
    assert refusal.expect(2, "needs Python 3.11 or newer").text.count("\n") == 1


@pytest.mark.skipif(not shutil.which("clang++"), reason="needs clang++")
def test_cxx_chooses_the_compiler(space):
    space.problem(adder("a + b + __clang__ - 1")).judge(CXX="clang++").expect(0)


def test_someone_elses_attempt_may_have_any_name(space):
    space.problem().write("-my attempt.txt", WRONG)
    space.judge("sum", "--solution=-my attempt.txt").expect(1, "WA")
    space.judge("--solution=-my attempt.txt").expect(2, "exactly one PROBLEM")
    space.judge("sum", "--solution", "absent.cpp").expect(2, "absent.cpp: no such file")


def test_optional_header_is_noticed_when_it_appears(space):
    optional = '#if __has_include("debug.h")\n#define EXTRA 1\n#else\n#define EXTRA 0\n#endif'
    space.problem(adder("a + b + EXTRA", above=optional)).judge().expect(0)
    space.write("problems/sum/debug.h", "")
    space.judge().expect(1, "WA")


def test_flag_that_the_compiler_refuses_is_not_the_solutions_fault(space):
    space.problem().judge(CXXFLAGS="-std=c++99").expect(2, "JE", "refuses a flag", "c++99")
    space.problem("#error invalid value").judge().expect(1, "CE")
