"""Choosing problems by tag, and passing over drafts."""

import pytest

from judge.tests.icpc_packages import TOLERANT, import_package
from judge.tests.workspace import SUM, WRONG, adder


@pytest.fixture
def tagged(space):
    space.problem(name="cf/a", tags=["graphs"]).problem(name="b", tags=["dp", "math"])
    return space.problem(WRONG, "cf/c", cases={}, tags=["graphs"], draft=True)


def test_tags_choose_the_problems(tagged):
    assert list(tagged.report("--tag", "graphs").expect(0).problems) == ["cf/a"]
    assert list(tagged.report("--tag=graphs", "--tag=dp").expect(0).problems) == ["b", "cf/a"]
    tagged.judge("run", "--tag=dp", "--tag=graph").expect(2, "did you mean graphs?")
    tagged.judge("run", "cf", "--tag=dp").expect(2, "no problem in cf")


def test_problem_whose_tags_cannot_be_read_is_not_hidden(tagged):
    tagged.write("problems/b/problem.toml", "tags =")
    tagged.judge("run", "--tag", "graphs").expect(2, "JE  b")


def test_draft_is_passed_over_unless_it_is_named(tagged):
    tagged.judge("run", "cf").expect(0, "1 draft: cf/c", "1 of 1 case accepted; 1 draft")
    tagged.judge("audit", "cf").expect(0, "1 draft: cf/c")
    tagged.judge("run", "cf", "c").expect(2, "JE  cf/c")


def test_set_of_drafts_alone_passes(space):
    space.problem(WRONG, draft=True)
    assert space.report().expect(0, "1 draft").problems == {}
    for command in "run", "audit", "preflight":
        space.judge(command).expect(0, "1 draft: sum")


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
        ("ignore_case = true", "belongs in each problem.toml"),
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
    space.judge("audit").expect(0, "defaults.toml in problems/ or a collection")


def test_new_masks_no_default_but_an_import_depends_on_none(space):
    space.write("problems/defaults.toml", 'standard = "c++20"\ncxxflags = ["-Dmain=other"]')
    space.judge("new", "fresh").expect(0)
    assert b"standard" not in space.read("problems/fresh/problem.toml")
    import_package(space, TOLERANT).expect(0)
    space.judge("run", "sum").expect(0)


def test_defaults_give_limits_and_draft_which_a_new_problem_does_not_mask(space):
    space.write("problems/cf/defaults.toml", "time_limit = 3\nmemory_limit = 99\ndraft = true\n")
    space.judge("new", "cf/a", "--from", space.write("a.cpp", SUM)).expect(0)
    space.case("1", "1 2", "3", problem="cf/a").judge().expect(0, "1 draft passed over")
    space.judge("cf/a").expect(0, "of 3 s", "of 99 MiB")
