"""A source is compiled again just when its binary could change."""

import os

import pytest

from judge.tests.workspace import SUM, WRONG, adder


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
    for binary in space.root.glob(".build/memo/*-*"):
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


def test_optional_header_is_noticed_when_it_appears(space):
    optional = '#if __has_include("debug.h")\n#define EXTRA 1\n#else\n#define EXTRA 0\n#endif'
    space.problem(adder("a + b + EXTRA", above=optional)).judge().expect(0)
    space.write("problems/sum/debug.h", "")
    space.judge().expect(1, "WA")


RIGHT_EXTRA, WRONG_EXTRA = "#define EXTRA 0\n", "#define EXTRA 1\n"


def including(header):
    return f'#include "{header}"\n' + adder("a + b + EXTRA")


def test_edit_behind_a_precompiled_header_is_noticed(space):
    space.problem(including("tpl.h"))
    flags = ("-std=c++17", "-O2", "-DONLINE_JUDGE", "-pthread")
    for header, status in (RIGHT_EXTRA, 0), (WRONG_EXTRA, 1):
        space.write("problems/sum/tpl.h", header)
        space.execute("g++", *flags, "-x", "c++-header", "problems/sum/tpl.h").expect(0)
        space.judge().expect(status)


def test_header_above_a_linked_problem_is_noticed(space):
    space.problem(including("../lib.h")).write("elsewhere/lib.h", RIGHT_EXTRA)
    space.write("problems/lib.h", "// Another file, which the compiler never reads.\n")
    (space.root / "problems/sum").rename(space.root / "elsewhere/sum")
    (space.root / "problems/sum").symlink_to("../elsewhere/sum")
    space.judge().expect(0)
    space.write("elsewhere/lib.h", WRONG_EXTRA)
    space.judge().expect(1, "WA")


def test_new_header_earlier_on_the_include_path_is_noticed(space):
    space.problem(including("lib.h")).write("second/lib.h", RIGHT_EXTRA)
    (space.root / "first").mkdir()
    space.judge(CXXFLAGS="-Ifirst -Isecond").expect(0)
    space.write("first/lib.h", WRONG_EXTRA)
    space.judge(CXXFLAGS="-Ifirst -Isecond").expect(1, "WA")


def test_new_header_that_another_header_asks_for_is_noticed(space):
    optional = f'#if __has_include("debug.h")\n{WRONG_EXTRA}#else\n{RIGHT_EXTRA}#endif\n'
    space.problem(including("lib.h")).write("problems/sum/lib.h", optional)
    space.judge().expect(0)
    space.write("problems/sum/debug.h", "")
    space.judge().expect(1, "WA")


def test_edit_to_a_file_of_flags_is_noticed(space):
    space.problem(adder("a + b + EXTRA"))
    for extra, status in (0, 0), (1, 1):
        space.write("flags.txt", f"-DEXTRA={extra}")
        space.judge(CXXFLAGS="@flags.txt").expect(status)


def test_header_is_noticed_when_the_flags_name_a_second_source(space):
    space.problem(including("lib.h")).write("debug.cpp", "")
    for header, status in (RIGHT_EXTRA, 0), (WRONG_EXTRA, 1):
        space.write("problems/sum/lib.h", header)
        space.judge(CXXFLAGS="debug.cpp").expect(status)
