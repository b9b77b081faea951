"""Whose fault it is when the compiler fails."""

import pytest

from judge.tests.limits import judge_with_process_limit
from judge.tests.machine import CLANG_WITH_LIBCXX, needs_libcxx, needs_namespace, not_as_root
from judge.tests.steps import problem_verdict
from judge.tests.workspace import adder, is_running, needs_linux, patch, wait_for


@pytest.mark.parametrize(
    "source",
    ["#error No space left on device", "int absent();\nint main() { return absent(); }"],
    ids=["quotes the system", "does not link"],
)
def test_compile_error_stays_the_solutions(space, source):
    assert problem_verdict(space.problem(source).report(CXXFLAGS="-Wall").expect(1)) == "CE"


@pytest.mark.parametrize("flag", ["-march=bogus", "-lbogus"])
def test_bad_flag_is_no_compile_error(space, flag):
    assert (
        problem_verdict(space.problem().report(CXXFLAGS=flag).expect(2, "CXXFLAGS", "bogus"))
        == "JE"
    )


@pytest.mark.parametrize(
    ("command", "flag"),
    [
        ("mutate", "-fbogus"),
        ("stress", "-march=bogus"),
    ],
)
def test_bad_flag_is_no_compile_error_in_other_commands(space, command, flag):
    space.problem().helpers().judge(command, "sum", CXXFLAGS=flag).expect(2, "CXXFLAGS", "bogus")


def test_flag_that_the_compiler_refuses_is_not_the_solutions_fault(space):
    space.problem().judge(CXXFLAGS="-std=c++99").expect(2, "JE", "refuses a flag", "c++99")
    space.problem("#error invalid value").judge().expect(1, "CE")


@needs_linux
def test_compiler_that_never_returns_is_stopped_with_its_children(space):
    body = 'case "$*" in *stuck*) sleep 99 & echo $! >pid; wait ;; esac\nexec g++ "$@"'
    wrapper = space.problem().problem(name="stuck").script("c++", body)
    space.judge("sum", CXX=wrapper).expect(0)
    shorten = patch("judge.core.build.cpp.compiling", "COMPILE_LIMITS", "old._replace(wall_s=0.5)")
    space.judge(prelude=shorten, CXX=wrapper).expect(1, "CE  stuck", "finish in 0.5 s", "AC  sum")
    wait_for(lambda: not is_running(int(space.read("pid"))))


@not_as_root
@needs_namespace
@needs_libcxx
def test_compiler_that_cannot_start_a_process_is_no_compile_error(space):
    # g++ would try again for 15 s before it gave up.
    space.problem().judge(CXX=CLANG_WITH_LIBCXX).expect(0)
    judge_with_process_limit(
        space.problem(adder("b + a")), 3, "--jobs", "1", CXX=CLANG_WITH_LIBCXX
    ).expect(2)
