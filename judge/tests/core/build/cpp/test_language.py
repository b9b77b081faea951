"""The flags and the limits that a C++ program is built with."""

import pytest

from judge.tests.sources import TIME_HEADER, burn_cpu
from judge.tests.workspace import WRONG, adder, program


def test_compiles_as_online_judges_do(space):
    demands = "#if !ONLINE_JUDGE || !__OPTIMIZE__ || __cplusplus != 201103\n#error\n#endif"
    space.problem(adder(above=demands), standard="c++11").judge().expect(0)


def test_helpers_are_cpp17_whatever_the_solution_is(space):
    checker = program("", above='static_assert(__cplusplus == 201703L, "not C++17");')
    space.problem(WRONG, standard="c++11").write("testdata/sum/checker.cpp", checker)
    assert space.report().expect(0).verdicts == {"sample/1": "AC"}


def test_cxxflags_win_over_the_standard_in_the_settings(space):
    space.problem(adder("__cplusplus / 100"), cases={"year": ("0 0", "2020")}, standard="c++11")
    assert space.report(CXXFLAGS="-std=c++20").verdicts == {"year": "AC"}


def test_passing_run_shows_no_warning_and_werror_adds_none(space):
    space.problem(adder(before="int unused;"))
    assert space.judge(CXXFLAGS="-Werror").expect(0).text.count("\n") == 2
    assert "warn" not in space.judge().expect(0).text


def test_global_named_read_does_not_replace_the_librarys(space):
    source = """#include <iostream>
int read[100];
int main() {
    std::ios::sync_with_stdio(false);
    std::cin >> read[0] >> read[1];
    std::cout << read[0] + read[1];
}"""
    space.problem(source).judge().expect(0)


def test_sanitizer_in_cxxflags_lifts_the_memory_limit(space):
    space.problem(memory_limit=4).judge(CXXFLAGS="-fsanitize=address").expect(0, "(no limit)")


@pytest.fixture(scope="module")
def sanitized(new_workspace):
    leak = "for (int i = 0; i < b; ++i) kept = malloc(99); kept = 0;"
    source = adder(before=burn_cpu("a") + leak, above=f"{TIME_HEADER}\nvoid* volatile kept;")
    cases = {"under": ("820 0", "820"), "over": ("1050 0", "1050"), "leak": ("0 9", "9")}
    return new_workspace().problem(source, cases=cases, time_limit=0.2).report("--sanitize")


def test_sanitizers_get_five_times_as_long(sanitized):
    assert (sanitized.verdicts["under"], sanitized.verdicts["over"]) == ("AC", "TLE")


def test_sanitizers_allow_a_leak(sanitized):
    assert sanitized.verdicts["leak"] == "AC"


def test_source_is_built_with_the_first_standard_in_which_it_compiles(space):
    standards = ["c++11", "c++14", "c++17", "c++26"]  # the compiler may not know the last
    space.problem(adder("__cplusplus / 100"), cases={"1": ("1 2", "2011")}, standard=standards)
    space.judge().expect(0)
    space.write("lambda.cpp", adder("[](auto) { return __cplusplus / 100; }(0)"))
    space.judge("sum", "lambda.cpp").expect(1, "got       2014")
    space.judge("bundle", "sum", "--solution", "lambda.cpp").expect(0)
    space.write("slip.cpp", adder("[](auto) { return 0; }(slip)"))
    assert space.judge("sum", "slip.cpp").expect(1, "CE", "slip").out.count("error") == 1
