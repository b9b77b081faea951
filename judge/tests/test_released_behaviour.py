"""Fine points of release 1.0.0 that a rewrite could lose, seen only through the command line."""

import codecs
import shutil

import pytest

from judge.tests.workspace import CAT, SUM, WRONG, adder, needs_linux, program

TIME = "#include <time.h>"
ANY_SPELLING = """import sys
given, output, answer = (list(map(int, open(path).read().split())) for path in sys.argv[1:])
sys.exit(output != answer)
"""
# The judge's launcher, compiled with this, sees a helper's 30 s go by in 0.3 s.
FAST_CLOCK = """#include <time.h>
inline int fast_clock(clockid_t clock, timespec* now) {
    int status = clock_gettime(clock, now);
    *now = {now->tv_sec * 100 + now->tv_nsec / 10000000, 0};
    return status;
}
#define clock_gettime fast_clock
"""


def burn(milliseconds):
    """Keep the CPU busy until the process has used this much of it."""
    return f"while (clock() < {milliseconds} * (CLOCKS_PER_SEC / 1000)) continue;"


# Limits


def test_output_of_exactly_the_limit_is_accepted(space):
    full, over = "x" * 2047 + "\n", "x" * 2048 + "\n"
    cases = {"full": (full, full), "over": (over, over)}
    space.problem(CAT, cases=cases, output_limit=2048 / 2**20)
    assert space.report().verdicts == {"full": "AC", "over": "OLE"}


def test_program_that_ends_before_it_can_be_stopped_is_still_too_slow(space):
    space.problem(adder(before=burn(5), above=TIME), time_limit=0.002)
    assert space.report().case["verdict"] == "TLE"


def test_memory_limit_wins_over_output_limit(space):
    """The limits are small, so that both are passed before the program can be stopped."""
    hoard = "for (long long at = 0; at < a << 20; at += 512) heap[at] = 1;"
    flood = 'printf("%9999s", "");'
    source = adder(before=hoard, after=flood, above="volatile char heap[6 << 20];")
    cases = {"output": ("0 0", "0"), "both": ("6 0", "6")}
    space.problem(source, cases=cases, memory_limit=6, output_limit=0.001)
    assert space.report().verdicts == {"output": "OLE", "both": "MLE"}


def test_bad_alloc_counts_only_if_the_program_dies_of_it(space):
    source = adder(after='fputs("std::bad_alloc\\n", stderr); if (a) abort();')
    space.problem(source, cases={"caught": ("0 2", "2"), "fatal": ("1 2", "3")})
    assert space.report().verdicts == {"caught": "AC", "fatal": "MLE"}


# Sanitizers


@pytest.fixture(scope="module")
def sanitized(new_workspace):
    leak = "for (int i = 0; i < b; ++i) kept = malloc(99); kept = 0;"
    source = adder(before=burn("a") + leak, above=f"{TIME}\nvoid* volatile kept;")
    cases = {"under": ("820 0", "820"), "over": ("1050 0", "1050"), "leak": ("0 9", "9")}
    return new_workspace().problem(source, cases=cases, time_limit=0.2).report("--sanitize")


def test_sanitizers_get_five_times_as_long(sanitized):
    assert (sanitized.verdicts["under"], sanitized.verdicts["over"]) == ("AC", "TLE")


def test_sanitizers_allow_a_leak(sanitized):
    assert sanitized.verdicts["leak"] == "AC"


# Comparing


def test_tolerance_leaves_negative_integers_exact(space):
    cases = {"integer": ("-10000001", "-10000000"), "fraction": ("-10000001", "-10000000.0")}
    space.problem(CAT, cases=cases, tolerance=1e-6)
    assert space.report().verdicts == {"integer": "WA", "fraction": "AC"}


def test_tolerance_of_one_is_refused(space):
    space.problem(tolerance=1).judge("run").expect(2, "problem.toml", "tolerance")


def test_exact_stress_agrees_when_neither_program_ends_its_line(space):
    space.problem(program('printf("3");'), compare="exact").helpers('print(3, end="")')
    space.judge("stress", "sum", "--seed", "1", "--seconds", "0").expect(0)


# Files


def test_nearest_of_two_nested_sets_is_judged(space):
    space.problem(WRONG, "outer").write("nested/problems/inner/solution.cpp", SUM)
    space.case("1", "1 2", "3", problem="inner", folder="nested/testdata")
    for folder in "nested", "nested/problems/inner":
        assert list(space.report(folder=folder).expect(0).problems) == ["inner"]


def test_dialogue_with_a_suffix_in_capitals_runs(space):
    space.problem(cases={}).write("testdata/sum/t.INTERACTION", "<1 2\n>3\n")
    assert space.report().verdicts == {"t.INTERACTION": "AC"}


def test_big_endian_utf_32_opens(space):
    pair = [codecs.BOM_UTF32_BE + text.encode("utf-32-be") for text in ("1 2\n", "3\n")]
    assert space.problem(cases={"1": pair}).report().verdicts == {"1": "AC"}


def test_blind_hides_a_folder_whose_name_only_begins_with_sample(space):
    cases = {"sample/1": ("shown-in", "shown-out"), "samples-extra/1": ("secret-in", "secret-out")}
    space.problem(CAT, cases=cases)
    for flags in (), ("--json", "-"), ("--junit", "-"):
        report = space.judge("run", "--blind", *flags).expect(1, "samples-extra/1", "shown-out")
        assert "secret" not in report.text


# Building


def test_one_job_runs_one_case_at_a_time(space):
    lock = f'"{space.root}/running"'
    alone = f"if (mkdir({lock}, 0700)) return 1; usleep(50000); rmdir({lock});"
    cases = {str(n): (f"{n} 0", str(n)) for n in range(6)}
    space.problem(adder(before=alone, above="#include <sys/stat.h>"), cases=cases)
    assert space.report("--jobs", "1").verdicts == dict.fromkeys(cases, "AC")


def test_helpers_are_cpp17_whatever_the_solution_is(space):
    checker = program("", above='static_assert(__cplusplus == 201703L, "not C++17");')
    space.problem(WRONG, standard="c++11").write("testdata/sum/checker.cpp", checker)
    assert space.report().expect(0).verdicts == {"sample/1": "AC"}


def test_cxxflags_win_over_the_standard_in_the_settings(space):
    space.problem(adder("__cplusplus / 100"), cases={"year": ("0 0", "2020")}, standard="c++11")
    assert space.report(CXXFLAGS="-std=c++20").verdicts == {"year": "AC"}


@pytest.fixture(scope="module")
def plain_machine(new_workspace):
    """Its only compiler refuses preflight's special builds, which are slow. It sets CPATH."""
    space = new_workspace()
    for tool in "as", "ld":
        space.script(f"bin/{tool}", f'exec {shutil.which(tool)} "$@"')
    plain_only = 'case "$*" in *-m32*|*-static*|*-fsanitize*) exit 1 ;; esac'
    space.script("bin/g++", f'{plain_only}\nexec {shutil.which("g++")} "$@"')
    space.environment |= {"PATH": str(space.root / "bin"), "CPATH": str(space.root / "include")}
    return space


def test_preflight_ignores_cpath(plain_machine):
    plain_machine.write("include/debug.h", "#define TRACE puts(__func__)\n")
    at_home = "#if __has_include(<debug.h>)\n#include <debug.h>\n#else\n#define TRACE\n#endif"
    plain_machine.problem(adder(before="TRACE;", above=at_home), "traced")
    assert plain_machine.report("traced").case["verdict"] == "WA"
    assert "half" not in plain_machine.judge("preflight", "traced").expect(0).out


def test_preflight_warns_at_over_half_the_time_limit(plain_machine):
    cases = {"sample/close-call": ("1 2", "3")}
    plain_machine.problem(adder(before=burn(210), above=TIME), "slow", cases, time_limit=0.4)
    plain_machine.judge("preflight", "slow").expect(0, "warning", "sample/close-call", "half")


# Checkers


def test_what_a_checker_prints_to_standard_output_is_shown(space):
    space.problem().write("testdata/sum/checker.py", 'print("one too few")\nraise SystemExit(1)')
    space.judge("run").expect(1, "one too few")


def test_reply_that_only_the_checker_accepts_is_not_blamed_for_a_missing_flush(space):
    signed = 'printf("%+d\\n", n); if (n) fflush(stdout);'
    source = program(f'for (int n; scanf("%d", &n) == 1;) {{ {signed} }}')
    space.problem(source, cases={}, time_limit=0.1).write("testdata/sum/checker.py", ANY_SPELLING)
    space.write("testdata/sum/flushed.interaction", "<1\n>1\n<2\n>2\n<3\n>3\n")
    space.write("testdata/sum/held.interaction", "<1\n>1\n<0\n>0\n<3\n>3\n")
    assert space.report().verdicts == {"flushed.interaction": "AC", "held.interaction": "TLE"}


def test_audit_accepts_a_stored_answer_that_the_checker_accepts(space):
    space.problem(cases={"sample/1": ("1 2", "+3")}).helpers()
    space.judge("audit").expect(1, "sample/1.out")
    space.write("testdata/sum/checker.py", ANY_SPELLING)
    space.judge("audit").expect(0)


def test_audit_says_not_checked_when_the_reference_runs_out_of_time(space):
    space.problem().helpers(reference="import time; time.sleep(100)")
    compiler = f"g++ -include {space.write('fast_clock.h', FAST_CLOCK)}"
    space.judge("audit", CXX=compiler).expect(0, "sample/1", "not checked")


# mutate


def mutate(space, body, sample, generated, above=""):
    """The status of `mutate` on an adder whose only other tokens to change are in `body`."""
    source = f"""#include <stdio.h>
{above}
int main() {{
    int a, b;
    scanf("%d %d", &a, &b);
    {body}
    printf("%d\\n", a + b);
}}
"""
    space.problem(source, cases={"sample/1": sample})
    # Helpers in C++ make the hundreds of generated inputs quickly.
    space.write("testdata/sum/reference.cpp", SUM)
    space.write("testdata/sum/generate.cpp", program(f'puts("{generated}");'))
    return space.judge("mutate", "sum")


def test_mutate_changes_an_operator_written_without_spaces(space):
    mutate(space, "if (a==b) a = b;", sample=("2 2", "4"), generated="0 1").expect(1, "!=")


@needs_linux
def test_mutate_builds_with_the_librarys_assertions(space):
    """Only an assertion can tell `cell[1]` from `cell[0]`, since neither is read."""
    body = "std::array<char, sizeof(char)> cell; if (a) (void)cell[0];"
    found = mutate(space, body, sample=("0 2", "2"), generated="1 0", above="#include <array>")
    found.expect(1, "cell[0]")
