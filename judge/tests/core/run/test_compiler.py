"""Finding the compiler."""

import shutil

import pytest

from judge.tests.workspace import adder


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


@pytest.mark.skipif(not shutil.which("clang++"), reason="needs clang++")
def test_cxx_chooses_the_compiler(space):
    space.problem(adder("a + b + __clang__ - 1")).judge(CXX="clang++").expect(0)
