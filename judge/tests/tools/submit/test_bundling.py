"""Pasting local headers into the one file to submit."""

import re
import shutil

import pytest

from judge.tests.machine import COMPILERS
from judge.tests.workspace import CHECKOUT, SUM, adder

INCLUDES = """// #include "absent.h"
/*
#include "absent.h"
*/
#ifdef LOCAL
#include "debug.h"
#endif
#if 0
#include "../../lïb/one.h"
#endif
  #  include "../../lïb/add.h" /* the sum,
                                  of two */
#include "../../lïb/one.h"  // again
#include <team/zero.h>
#include "../../lïb/add.h"
const char* text = R"(
#include "../../lïb/add.h"
)";
"""
LOCAL_HEADERS = {
    "lïb/add.h": '\ufeff#pragma once\r\n#include "one.h"\r\n#define ADD(a, b) a + b * one // adds',
    "lïb/one.h": '#ifndef ONE\n#define ONE\n#include "add.h"\nconst int one = 1;\n#endif\n',
    "include/team/zero.h": '#define A\n#include <stdio.h>\n#include "value.h"',
    "include/team/value.h": "const int zero = 0;",
    "problems/sum/debug.h": "#error only at home\n",
}


@pytest.mark.parametrize("compiler", COMPILERS)
def test_headers_are_pasted_once_and_in_order(space, compiler):
    space.problem(adder("ADD(a, b) + zero", above=INCLUDES))
    for name, text in LOCAL_HEADERS.items():
        space.write(name, text)
    made = space.judge("bundle", "sum", CXX=compiler, CXXFLAGS="-DLOCAL -Iinclude").expect(0)
    parts = [
        "of two */",
        "int one",
        "#define ADD(a, b) a + b * one // adds",
        "// again",
        "int zero",
    ]
    assert [made.out.count(part) for part in parts] == [1] * len(parts)
    assert sorted(parts, key=made.out.index) == parts
    for kept in INCLUDES[: INCLUDES.index("  #  include")], INCLUDES[INCLUDES.index("const") :]:
        assert kept in made.out
    assert "pragma" not in made.out and not made.err
    space.write("far/away/submit.cpp", made.out)
    shutil.rmtree(space.root / "lïb")
    space.judge("run", "sum", "far/away/submit.cpp").expect(0)


def test_header_with_no_guard_is_pasted_each_time(space):
    twice = '#include "step.h"\n#include "step.h"'
    space.problem().write("mine.cpp", adder("a + b - 2", before=twice))
    space.write("step.h", "++a;\n")
    made = space.judge("bundle", "sum", "--solution", "mine.cpp").expect(0)
    assert made.out == adder("a + b - 2", before="++a;\n++a;")


def test_file_with_no_local_header_is_unchanged(space):
    source = SUM.replace("\n", "\r\n") + "// é\t"
    shutil.copy(CHECKOUT / "Makefile", space.problem(source).root)
    assert space.execute("make", "-s", "bundle", "P=sum").expect(0).out == source


@pytest.mark.parametrize(
    ("above", "complaint"),
    [
        ('#include "absent.h"', "absent.h"),
        ('#include "b.h"\n#if __LINE__ == 8\nint c;\n#endif', "`c ; int main"),
        (
            '#define B "b.h"\n#if __has_include(B)\nint c = 1;\n#else\nint c = 2;\n#endif',
            "`1 ; int",
        ),
    ],
)
def test_nothing_is_printed_unless_it_is_the_same_program(space, above, complaint):
    space.problem(adder(above=above)).write("problems/sum/b.h", "int b;\nint d;\n")
    assert not space.judge("bundle", "sum").expect(1, complaint).out


def test_only_a_new_warning_is_reported(space):
    space.problem(adder(before="int old;", above='#include "a.h"'))
    space.write("problems/sum/a.h", "#pragma GCC system_header\nvoid f() { int hushed; }\n")
    made = space.judge("bundle", "sum").expect(0, "new warning")
    assert "hushed" in made.err and "old" not in made.err


OR_ELSE = "\n#else\nconst int zero = 1;\n#endif"
SAME_PROGRAMS = {
    "has_include": adder(
        "a + b + zero", above='#if __has_include("z.h")\n#include "z.h"' + OR_ELSE
    ),
    "library": adder(
        "a + b + zero", above="#if __has_include(<team/all>)\n#include <team/all>" + OR_ELSE
    ),
    "glob in a comment": adder("a + b + zero", above='#include "z.h" // lib/*.h\n/* end */'),
    "system_header": adder("a + b + zero", above='#include "hushed.h"'),
    "macro": adder("a + b + zero", above='#define Z "z.h"\n#include Z\n/**/ #include \\\n Z'),
    "line": adder(
        "a + b + zero", above='#line 1 "a"\n#if 0\n#line 9\n#endif\n#line 1\n#include "z.h"'
    ),
    "assert": adder("a + b + zero", before="assert(a > 0);", above='#include "z.h"'),
    "itself": f"#ifndef MAIN\n#define MAIN\n#include __FILE__\n{adder('a + b + zero')}"
    '#else\n#include "z.h"\n#endif\n',
    "itself by level": f"#if !__INCLUDE_LEVEL__\n#include __FILE__\n{adder('a + b + zero')}"
    '#else\n#include "z.h"\n#endif\n',
}


@pytest.mark.parametrize("compiler", COMPILERS)
def test_bundle_passes_where_the_source_does(space, compiler):
    space.write("problems/sum/z.h", "#pragma once\nconst int zero = 0;\n")
    space.write("problems/sum/hushed.h", '#pragma GCC system_header\n#include "z.h"\n')
    space.write("lib/team/all", '#include "../../problems/sum/z.h"\n')
    for name, source in SAME_PROGRAMS.items():
        made = space.problem(source).judge("bundle", "sum", CXX=compiler, CXXFLAGS="-Ilib")
        assert made.status == 0, name
        named = re.findall(r"__has_include\((.*)\) is true here", made.err)
        assert named == re.findall(r"__has_include\((.*)\)", source), name
        space.write(f"far/{name}.cpp", made.out)
    space.judge("run", "sum", "--solution", "far").expect(0, *SAME_PROGRAMS)


def test_file_that_includes_only_itself_is_unchanged(space):
    source = f"#if !__INCLUDE_LEVEL__\n#include __FILE__\n#else\n{SUM}#endif\n"
    assert space.problem(source).judge("bundle", "sum").expect(0).out == source


def test_large_bundle_gets_a_warning(space):
    space.problem(adder(above='#include "a.h"')).write("problems/sum/a.h", "// x\n" * 14_000)
    assert "under 50,000" in space.judge("bundle", "sum").expect(0).err
