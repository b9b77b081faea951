"""judge preflight, on solutions that pass `judge run`."""

import re
import shutil

import pytest

from judge.tests.workspace import SUM, adder

ADDRESS = "https://judge.example/sum"
OVERFLOW = "volatile int big = 2147483647; volatile int sum = big + int(a); (void)sum;"
PAST_THE_END = "std::vector<int> v(b); volatile int beyond = v[b]; (void)beyond;"
BALLAST = "int unused; for (int i = 0; i < 9000000; i += 512) heap[i] = 1;"

SOLUTIONS = {
    "sound": SUM,
    "header": adder(above='#include "mine.h"'),
    "library": adder(above="#include <mine.h>"),
    "large": SUM + "//" + "x" * (50_000 - len(SUM) - 2),
    "overflow": adder(before=OVERFLOW),
    "vector": adder(before=PAST_THE_END, above="#include <vector>"),
    "long": adder("long(a * 10000000000) / 10000000000 + b"),
    "keyword": adder("concept + b", before="long long concept = a;"),
    "careless": adder(before=BALLAST, above="volatile char heap[90000000];"),
}


@pytest.fixture(scope="module")
def reports(new_workspace):
    space = new_workspace()
    for name, source in SOLUTIONS.items():
        space.problem(source, name, standard="c++11", url=ADDRESS, memory_limit=16)
    space.write("problems/header/mine.h", "")
    # What makes a solution build here must not hide its faults.
    space.environment |= {
        "CPLUS_INCLUDE_PATH": str(space.root / "problems/header"),
        "CXXFLAGS": "-std=c++11",
    }
    space.judge().expect(0)
    sections = space.judge("preflight").expect(1).out.split("\n\n")
    return {section.split()[0]: section for section in sections}


def test_sound_solution_ends_with_what_to_submit(reports):
    assert not re.search("failed|warning", reports["sound"])
    assert "passed   g++, c++11: 1 case" in reports["sound"]
    submit, language, address = (line.split() for line in reports["sound"].splitlines()[-3:])
    assert submit[:2] == ["Submit", "problems/sound/solution.cpp"]
    assert (language, address) == (["Language", "C++11"], ["Address", ADDRESS])


@pytest.mark.parametrize(
    ("name", "check", "evidence"),
    [
        ("header", "includes mine.h", "paste it in"),
        ("library", "g++, c++11", "mine.h"),
        ("large", "50,000 bytes", "some judges take under"),
        ("overflow", "g++ with sanitizers", "signed integer overflow"),
        ("vector", "g++ with sanitizers", "beyond = v[b]"),
        ("long", "g++, 32-bit", "WA  sample/1"),
        ("keyword", "g++, c++2", "problems/keyword/solution.cpp:11"),
    ],
)
def test_planted_fault_is_caught(reports, name, check, evidence):
    if f"skipped  {check}" in reports["sound"]:
        pytest.skip(f"needs {check}")
    assert f"failed   {check}" in reports[name]
    assert evidence in reports[name]
    assert reports[name].strip().endswith("is not ready to submit.")


def test_warnings_do_not_stop_a_submission(reports):
    for phrase in (
        "1 compiler warning",
        "unused",
        "of 16 MiB, over half",
        "reserve 86 MiB",
        "Submit",
    ):
        assert phrase in reports["careless"]


def test_build_that_cannot_be_made_is_skipped_and_never_passed(space):
    for tool in "as", "ld":
        space.script(f"bin/{tool}", f'exec {shutil.which(tool)} "$@"')
    plain_only = 'case "$*" in *-m32*|*-static*|*-fsanitize*) exit 1 ;; esac'
    space.script("bin/g++", f'{plain_only}\nexec {shutil.which("g++")} "$@"')
    checked = space.problem().judge("preflight", PATH=str(space.root / "bin"))
    checked.expect(0, "install g++-multilib", "install clang", "(6 builds not checked)")
    assert not re.search("passed.*(clang|32-bit|static|sanitizers)", checked.out)


def test_problem_without_cases_cannot_be_checked(space):
    space.problem(cases={}).judge("preflight").expect(2, "has no cases")
