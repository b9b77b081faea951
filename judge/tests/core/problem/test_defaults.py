"""What a problem takes from the defaults.toml files above it."""

import pytest

from judge.tests.icpc_packages import TOLERANT, import_package
from judge.tests.workspace import adder


def test_nearest_file_wins_key_by_key_and_the_problem_wins_over_all(space):
    space.write("problems/defaults.toml", 'standard = "c++11"\ncxxflags = ["-DN=1", "-I", "lib"]')
    space.write("problems/cf/defaults.toml", 'standard = "c++14"\ncompare = "tokens"')
    space.write("lib/zero.h", "#pragma once\nconst int zero = 0;\n")
    source = adder("__cplusplus / 100 + zero", above="#include <zero.h>", after='printf("%d", N);')
    space.problem(source, "top", {"1": ("1 2", "2011\n1")})
    space.problem(source, "cf/a", {"1": ("1 2", "2014 1")})
    space.problem(source, "cf/b", {"1": ("1 2", "2017 1")}, standard="c++17")
    space.judge(folder="problems/cf").expect(0, "3 of 3")
    space.judge("top", CXXFLAGS="-UN -DN=2").expect(1, "WA")


def test_bundle_takes_the_folders_of_cxxflags_and_not_the_macros(space):
    space.write("problems/defaults.toml", 'cxxflags = ["-DLOCAL", "-Ilib"]')
    space.write("lib/zero.h", "const int zero = 0;\n")
    space.problem(adder(above='#include "zero.h"\n#ifdef LOCAL\n#include <absent.h>\n#endif'))
    space.judge("bundle", "sum").expect(0, "int zero", "#include <absent.h>")
    space.judge("preflight", "sum").expect(1, "includes zero.h")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("time_limit = 1", "belongs in each problem.toml"),
        ("standrd = 1", "did you mean standard?"),
        ('cxxflags = "-O3"', "must be a list"),
        ('cxxflags = ["-DLOCAL -Ilib"]', "each flag apart"),
        ('compare = "exact"', "problems/cf/a/problem.toml"),
    ],
)
def test_bad_default_names_its_file(space, text, complaint):
    space.problem(name="cf/a", tolerance=1e-6).write("problems/cf/defaults.toml", text)
    space.judge().expect(2, "problems/cf/defaults.toml", complaint)


def test_misplaced_defaults_are_named(space):
    places = "defaults.toml", "problems/default.toml", "problems/sum/defaults.toml"
    for place in places:
        space.write(place, "")
    space.problem().judge().expect(0, f"Note: not used: {', '.join(places)};")
    space.judge("audit").expect(0, "defaults go in a file named defaults.toml")


def test_new_masks_no_default_but_an_import_depends_on_none(space):
    space.write("problems/defaults.toml", 'standard = "c++20"\ncxxflags = ["-Dmain=other"]')
    space.judge("new", "fresh").expect(0)
    assert b"standard" not in space.read("problems/fresh/problem.toml")
    import_package(space, TOLERANT).expect(0)
    space.judge("run", "sum").expect(0)
