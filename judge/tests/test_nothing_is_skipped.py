"""AC means that what the user named was judged, on all the cases that they supplied."""

import json
import re
import shutil
import sys

import pytest

from judge.tests.workspace import CHECKOUT, SUM, WRONG, adder, needs_linux, program


def judged(report):
    """The verdict on each solution, in the order of the report."""
    return [
        (entry.get("solution"), entry["verdict"]) for entry in json.loads(report.out)["problems"]
    ]


# Arguments


def test_file_that_is_only_named_like_the_stored_solution_is_refused(space):
    space.problem().write("mine/sum/solution.cpp", "This is not C++.")
    for command in "run", "preflight", "play":
        space.judge(command, "mine/sum/solution.cpp", stdin="1 2").expect(2, "mine/sum")
    space.judge("run", "absent/sum/solution.cpp").expect(2, "absent/sum")
    space.judge("run", "mine/sum").expect(2, "mine/sum")


def test_paths_that_a_shell_completes_still_name_the_problem(space):
    space.problem().problem(WRONG, "other")
    for path in "problems/sum/solution.cpp", "problems/sum/", "testdata/sum":
        assert list(space.report(path).expect(0).problems) == ["sum"]
    assert list(space.report("solution.cpp", folder="problems/sum").expect(0).problems) == ["sum"]


@pytest.mark.parametrize("attempt", ["mine/x.cpp", "mine/sum/solution.cpp"])
def test_file_after_the_problem_is_judged(space, attempt):
    space.problem().write(attempt, WRONG)
    assert judged(space.report("sum", attempt).expect(1)) == [(attempt, "WA")]


def test_every_solution_is_judged_and_named(space):
    space.problem().write("wrong.cpp", WRONG)
    space.write("right.cpp", SUM)
    both = ("sum", "--solution", "wrong.cpp", "--solution", "right.cpp")
    assert judged(space.report(*both).expect(1)) == [("wrong.cpp", "WA"), ("right.cpp", "AC")]
    space.judge(*both).expect(1, "wrong.cpp", "right.cpp")
    space.judge(*both, "--junit", "-").expect(1, "wrong.cpp", "right.cpp")


def test_accepted_attempt_is_named(space):
    space.problem(WRONG).write("right.cpp", SUM)
    space.judge("sum", "--solution", "right.cpp").expect(0, "right.cpp")


def test_stress_drops_no_solution(space):
    space.problem().helpers().write("wrong.cpp", WRONG)
    space.write("right.cpp", SUM)
    both = ("--solution", "wrong.cpp", "--solution", "right.cpp")
    assert space.judge("stress", "sum", "--seed", "1", "--seconds", "0", *both).status in (1, 2)


def test_make_passes_the_solution_on(space):
    shutil.copy(CHECKOUT / "Makefile", space.root)
    space.problem().write("my wrong.cpp", WRONG)
    variables = (f"PYTHON={sys.executable}", "P=sum", "SOLUTION=my wrong.cpp")
    space.execute("make", "judge", *variables).expect(2, "WA", "my wrong.cpp")


def test_case_patterns_add_up(space):
    space.problem(cases={"bad": ("1 2", "4"), "good": ("1 2", "3"), "other": ("1 2", "3")})
    report = space.report("--case", "bad", "--case", "good", "--case", "go*").expect(1)
    assert [case["name"] for case in report.problems["sum"]["cases"]] == ["bad", "good"]


def test_case_pattern_that_matches_nothing_is_refused_beside_one_that_does(space):
    space.problem().judge("--case", "typo", "--case", "sample/1").expect(2, "typo")


@pytest.mark.parametrize(
    "command",
    [
        "run --testdata first --testdata second",
        "audit --testdata first --testdata second",
        "run --json first.json --json second.json",
        "run --junit first.xml --junit second.xml",
        "add sum new --input first/sum/1.in --input second/sum/1.in",
        "add sum new --input second/sum/1.in --answer first/sum/1.out --answer second/sum/1.out",
        "stress sum --seconds 0 --save first --save second",
    ],
)
def test_flag_given_two_values_is_refused(space, command):
    space.problem().helpers()
    space.case("1", "2 2", "5", folder="first").case("1", "3 3", "6", folder="second")
    before = space.files()
    space.judge(*command.split()).expect(2, command.split()[-2])
    assert space.files() == before


def test_flag_given_one_value_twice_is_no_fault(space):
    space.problem().case("1", "3 3", "6", folder="more")
    report = space.report("--json", "-", "--testdata", "more", "--testdata", "more").expect(0)
    assert list(report.cases) == ["sample/1", "private/1"]


def test_rerun_command_finds_a_case_with_brackets_and_a_tab_in_its_name(space):
    failed = space.problem().case("x[y]\tz", "1 2", "4").judge().expect(1)
    space.execute("sh", "-c", re.search("rerun +(.*)", failed.out)[1]).expect(1, "0 of 1 case")


# Cases

# A case's name, its input and its answer.
USUAL_NAMES = {
    "input1": ("input1.txt", "output1.txt"),
    "hidden/input2": ("hidden/input2.txt", "hidden/output2.txt"),
    "in3": ("in3.txt", "out3.txt"),
    "in/a": ("in/a.txt", "out/a.txt"),
    "in/b": ("in/b", "out/b"),
    "01": ("01", "01.a"),
    "tests/02": ("tests/02", "tests/02.a"),
    "input.7": ("input.7", "output.7"),
    "input/input00": ("input/input00.txt", "output/output00.txt"),
}


def store(space, given, answer, total):
    space.write(f"testdata/sum/{given}", "20 22\n")
    space.write(f"testdata/sum/{answer}", f"{total}\n")


def test_cases_under_the_usual_names_are_run(space):
    space.problem()
    for total, status, verdict in (41, 1, "WA"), (42, 0, "AC"):
        for given, answer in USUAL_NAMES.values():
            store(space, given, answer, total)
        report = space.report()
        assert report.verdicts == {"sample/1": "AC"} | dict.fromkeys(USUAL_NAMES, verdict)
        assert "passed over" not in report.expect(status).text


def test_cases_under_the_usual_names_are_audited(space):
    store(space.problem().helpers(), "input1.txt", "output1.txt", 41)
    space.judge("audit").expect(1, "output1.txt")


def test_private_cases_may_have_the_usual_names(space):
    space.problem().write("more/sum/input1.txt", "2 2\n")
    space.write("more/sum/output1.txt", "5\n")
    assert space.report("--testdata", "more").expect(1).verdicts["private/input1"] == "WA"


def test_in_and_out_win_a_clash_of_names_and_the_loser_is_not_hidden(space):
    store(space.problem(cases={"01": ("1 2", "3")}), "01", "01.a", 41)
    report = space.report()
    assert report.verdicts["01"] == "AC"
    assert "WA" in report.verdicts.values() or "passed over" in report.err


def test_private_case_does_not_share_a_stored_ones_name(space):
    space.problem(cases={"private/x": ("1 2", "3")}).case("x", "1 2", "4", folder="more")
    both = space.report("--testdata", "more").expect(1)
    assert both.verdicts == {"private/x": "AC", "private/x~2": "WA"}
    one = space.report("--testdata", "more", "--case", "private/x~2").expect(1)
    assert one.verdicts == {"private/x~2": "WA"}


def passed_over(text):
    lines = [line for line in text.splitlines() if "passed over" in line]
    assert len(lines) == 1, text
    return lines[0]


@pytest.mark.parametrize(
    "names", [("tests.zip", "input1.txt", "big.dat"), ("hidden/output9.txt", "in/a.txt", "07")]
)
def test_data_that_is_no_case_is_named_and_changes_no_verdict(space, names):
    space.problem().helpers()
    for name in names:
        space.write(f"testdata/sum/{name}", "1 2\n")
    report = space.report().expect(0)
    assert report.verdicts == {"sample/1": "AC"}
    for text in report.err, space.judge("run").expect(0).out, space.judge("audit").expect(0).out:
        assert all(name in passed_over(text) for name in names)


def test_private_data_that_is_no_case_is_named(space):
    space.problem().case("1", "2 2", "4", folder="more").write("more/sum/tests.zip", "PK")
    assert "tests.zip" in passed_over(space.judge("--testdata", "more").expect(0).out)


def test_much_stray_data_still_takes_one_short_line(space):
    for number in range(300):
        space.write(f"testdata/sum/{number}.dat", "1 2\n")
    assert len(passed_over(space.problem().judge().expect(0).out)) < 500


def test_helpers_headers_notes_and_pictures_are_not_news(space):
    space.problem().helpers()
    tidy = ["testlib.h", "lib.hpp", "figures.py", "README.md", "sample/1.png", "sample/1.svg"]
    for name in *tidy, "sample/1.in~", ".DS_Store", "__pycache__/lib.pyc":
        space.write(f"testdata/sum/{name}", "\n")
    for command in "run", "audit":
        assert "passed over" not in space.judge(command).expect(0).text


def test_byte_order_mark_in_the_output_is_wrong_whatever_the_answer_has(space):
    cases = {"plain": ("1 2", "3\n"), "marked": ("1 2", "\ufeff3\n")}
    space.problem(adder(before=r'printf("\xEF\xBB\xBF");'), cases=cases)
    assert space.report().verdicts == {"plain": "WA", "marked": "WA"}


# Cached binaries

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


# Generated inputs


def stress(space, generator):
    space.problem().write("testdata/sum/reference.cpp", SUM)
    space.write("testdata/sum/generate.cpp", generator)
    return space.judge("stress", "sum", "--seed", "1", "--seconds", "0.3").expect(0).text


def test_generator_that_ignores_its_seed_is_pointed_out(space):
    said = stress(space, program('puts("1 2");'))
    assert re.search(r"(?<![\d,])1 distinct", said)
    assert re.search("^Warning", said, re.MULTILINE)


def test_generator_that_uses_its_seed_earns_no_warning(space):
    echo = '#include <stdio.h>\nint main(int, char** words) { printf("%s 2\\n", words[1]); }'
    said = stress(space, echo)
    assert re.search(r"(?<![\d,])(?!1 )[\d,]+ distinct", said)
    assert "Warning" not in said


# Children and threads

WORK = """#include <pthread.h>
#include <sys/wait.h>
#include <time.h>
void* work(void*) {
    for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 20;) continue;
    return 0;
}"""


@needs_linux
def test_memory_of_children_adds_up(space):
    children = """int ready[2]; char byte = 0; assert(pipe(ready) == 0);
        for (int child = 0; child < 4; ++child) if (fork() == 0) {
            for (int i = 0; i < 10 << 20; i += 512) heap[i] = 1;
            assert(write(ready[1], &byte, 1) == 1);
            pause();
        }
        for (int child = 0; child < 4; ++child) assert(read(ready[0], &byte, 1) == 1);
        sleep(1);"""
    space.problem(adder(before=children, above="volatile char heap[10 << 20];"), memory_limit=24)
    assert space.report().case["verdict"] == "MLE"


@needs_linux
def test_time_of_children_counts_though_nobody_waits_for_them(space):
    children = """signal(SIGCHLD, SIG_IGN);
        for (int child = 0; child < 16; ++child) {
            if (fork() == 0) { work(0); _exit(0); }
            wait(0);
        }"""
    space.problem(adder(before=children, above=WORK), time_limit=0.15)
    assert space.report().case["verdict"] == "TLE"


@needs_linux
def test_time_of_ended_threads_stops_the_run(space):
    unstopped = space.root / "unstopped"
    threads = f"""for (int count = 0; count < 20; ++count) {{
            pthread_t thread;
            pthread_create(&thread, 0, work, 0);
            pthread_join(thread, 0);
        }}
        fopen("{unstopped}", "w");"""
    space.problem(adder(before=threads, above=WORK), time_limit=0.15)
    assert space.report().case["verdict"] == "TLE"
    assert not unstopped.exists()
