"""The verdict on each way in which a solution can behave."""

import os
import re
import shutil
import signal
import subprocess

import pytest

from judge.tests.workspace import (
    SPIN,
    SUM,
    WRONG,
    adder,
    is_running,
    needs_linux,
    program,
    wait_for,
)

PLAIN_POSIX = "g++ -DPLAIN_POSIX"


def filling(megabytes):
    size = megabytes * 10**6
    fill = f"for (int i = 0; i < {size}; i += 512) heap[i] = 1;"
    return adder(before=fill, above=f"volatile char heap[{size}];")


def descending(floor):
    """Uses each frame after the call, so that the recursion cannot become a loop."""
    descend = f"""int descend(int depth) {{
        volatile char frame[64];
        frame[0] = 0;
        return depth == {floor} ? 0 : descend(depth + 1) + frame[0];
    }}"""
    return adder("a + b + descend(0)", above=descend)


GROWING = adder(before="for (std::vector<int> v;;) v.push_back(a);", above="#include <vector>")
BAD_ALLOC = adder(before="char* volatile p = new char[a << 55]; *p = 1;")
LOCAL_ARRAY = "volatile char local[20000000]; for (int i = 0; i < 20000000; i += 512) local[i] = 1;"
FLOOD = 'for (;;) puts("spam spam spam");'
BOUNDED_FLOOD = 'signal(SIGXFSZ, SIG_IGN); for (int i = 0; i < 999999; ++i) puts("spam");'
NOISY = (
    "static char noise[1000000]; for (int i = 0; i < 100; ++i) fwrite(noise, 1, 1000000, stderr);"
)
THREADED = adder(before="std::thread([&] { a += b; b = 0; }).join();", above="#include <thread>")
FLUSHED = "fflush(stdout);"
SMALL, BRIEF = {"memory_limit": 16}, {"time_limit": 0.1}

# The solution, its settings, its verdict, and a part of the message.
BEHAVIOURS = {
    "right": (SUM, {}, "AC", ""),
    "wrong": (WRONG, {}, "WA", "line 1, column 1"),
    "10 MB array": (filling(10), SMALL, "AC", ""),
    "32 MB array": (filling(32), SMALL, "MLE", "more than 16 MiB"),
    "endless vector": (GROWING, SMALL, "MLE", "memory"),
    "endless recursion": (descending(-1), SMALL, "MLE", "more than 16 MiB"),
    "impossible allocation": (BAD_ALLOC, {}, "MLE", "bad_alloc"),
    "20 MB local array": (adder(before=LOCAL_ARRAY), {}, "AC", ""),
    "deep recursion": (descending(10**6), {}, "AC", ""),
    "a thread": (THREADED, SMALL, "AC", ""),
    "assertion": (adder(after=FLUSHED + "assert(0);"), {}, "RE", "SIGABRT"),
    "null write": (
        adder(after=FLUSHED + "volatile int* volatile p = 0; *p = 1;"),
        {},
        "RE",
        "SIGSEGV",
    ),
    "status 3": (adder(after="return 3;"), {}, "RE", "status 3"),
    "kills its group": (adder(after=FLUSHED + "kill(0, SIGKILL);"), {}, "RE", "SIGKILL"),
    "spins": (adder(after=SPIN), BRIEF, "TLE", "0.1 s of CPU time"),
    "sleeps": (adder(after="for (;;) pause();"), BRIEF, "TLE", "had not ended after 1.2 s"),
    "naps past the CPU limit": (adder(before="usleep(300000);"), BRIEF, "AC", ""),
    "prints for ever": (adder(after=FLOOD), {}, "OLE", "more than 64 MiB"),
    "ignores SIGXFSZ": (adder(after=BOUNDED_FLOOD), {"output_limit": 1}, "OLE", "1 MiB"),
    "100 MB of stderr": (adder(before=NOISY), {}, "AC", ""),
}
ON_PLAIN_POSIX = [
    "right",
    "wrong",
    "32 MB array",
    "null write",
    "spins",
    "sleeps",
    "ignores SIGXFSZ",
]


@pytest.fixture(scope="module")
def judge_behaviours(new_workspace):
    def judge(names, **variables):
        space = new_workspace()
        for name in names:
            source, settings, _, _ = BEHAVIOURS[name]
            space.problem(source, name, **settings)
        problems = space.report(**variables).expect(1).problems
        return {name: problem["cases"][0] for name, problem in problems.items()}

    return judge


@pytest.fixture(scope="module")
def judged(judge_behaviours):
    return judge_behaviours(BEHAVIOURS)


@pytest.mark.parametrize("name", BEHAVIOURS)
def test_verdict(judged, name):
    _, _, verdict, phrase = BEHAVIOURS[name]
    assert judged[name]["verdict"] == verdict
    assert phrase in judged[name]["message"]
    assert len(judged[name]["message"]) < 1000
    assert verdict != "RE" or "printed   3" in judged[name]["message"]


def test_plain_posix_launcher_gives_the_same_verdicts(judge_behaviours):
    judged = judge_behaviours(ON_PLAIN_POSIX, CXX=PLAIN_POSIX)
    assert {name: case["verdict"] for name, case in judged.items()} == {
        name: BEHAVIOURS[name][2] for name in ON_PLAIN_POSIX
    }


@pytest.mark.parametrize("name", ["wrong", "null write", "spins"])
def test_a_failure_gives_status_1(space, name):
    source, settings, verdict, _ = BEHAVIOURS[name]
    space.problem(source, **settings).judge().expect(1, f"0 of 1 case accepted; 1 {verdict}")


def test_problem_takes_the_verdict_of_its_first_failing_case(space):
    cases = {"1": ("1 2", "3"), "2": ("crash", "3"), "3": ("1 2", "4")}
    assert space.problem(cases=cases).report().problems["sum"]["verdict"] == "RE"


def test_memory_outranks_time(space):
    source = filling(32).replace("printf", SPIN + "printf")
    space.problem(source, memory_limit=16, time_limit=0.1)
    assert space.report(CXX=PLAIN_POSIX).case["verdict"] == "MLE"


def test_large_input_need_not_be_read(space):
    space.problem(program('puts("3");'), cases={"1": ("1 2\n" * 2_500_000, "3")}).judge().expect(0)


def test_the_judges_own_memory_is_not_counted(space):
    space.problem(program(""), cases={"1": ("", "")}, memory_limit=16)
    case = space.report(prelude="ballast = b'x' * (300 << 20)").expect(0).case
    assert 0 < case["memory_kib"] < 6 * 1024


@needs_linux
@pytest.mark.skipif(not os.path.exists("/usr/bin/time"), reason="needs GNU time")
@pytest.mark.parametrize("megabytes", [1, 40])
def test_memory_agrees_with_gnu_time(space, megabytes):
    reported = space.problem(filling(megabytes)).report().case["memory_kib"]
    space.execute("g++", "-O2", "problems/sum/solution.cpp", "-o", "alone").expect(0)
    measured = space.execute("/usr/bin/time", "-v", "./alone", stdin="1 2").err
    assert abs(reported - int(re.search(r"Maximum resident.*: (\d+)", measured)[1])) <= 1024


def test_each_case_starts_in_an_empty_folder(space):
    litter = 'assert(access("litter", F_OK) != 0); fclose(fopen("litter", "w"));'
    space.problem(adder(before=litter)).case("2", "1 2", "3")
    before = space.files()
    space.judge("--jobs", "1").expect(0)
    assert space.files() == before
    assert not list(space.scratch.iterdir())


def noting_pid(space):
    """C++ that writes down the process's number, and a function that reads it."""
    note = space.root / "pid"
    code = f'{{ FILE* f = fopen("{note}", "w"); fprintf(f, "%d", getpid()); fclose(f); }}'
    return code, lambda: note.exists() and int(note.read_text() or 0)


@needs_linux
@pytest.mark.parametrize(
    ("detach", "compiler"), [("", "g++"), ("setsid();", "g++"), ("", PLAIN_POSIX)]
)
def test_child_left_behind_is_killed(space, detach, compiler):
    note, noted = noting_pid(space)
    fork = f"""int ready[2]; assert(pipe(ready) == 0);
        if (fork() == 0) {{ {detach} {note} close(ready[1]); sleep(60); return 0; }}
        char byte; close(ready[1]); assert(read(ready[0], &byte, 1) == 0);"""
    space.problem(adder(before=fork)).judge(CXX=compiler).expect(0)
    wait_for(lambda: not is_running(noted()))


@needs_linux
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=str)
def test_nothing_survives_the_judge(space, how):
    note, noted = noting_pid(space)
    space.problem(adder(before=note + "sleep(60);"), time_limit=60).case("2", "1 2", "3")
    with space.start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as judge:
        solution = wait_for(noted)
        judge.send_signal(how)
        _, complaint = judge.communicate()
    if how == signal.SIGINT:
        assert (judge.returncode, complaint) == (130, b"judge: interrupted\n")
    wait_for(lambda: not is_running(solution) and not list(space.scratch.iterdir()))
    space.problem().judge().expect(0)


def test_two_judges_at_once_with_nothing_built(space):
    (space.root / ".build").unlink()
    space.problem(cases={str(n): (f"{n} 1", str(n + 1)) for n in range(50)})
    space.write("wrong.cpp", WRONG)
    judges = [space.start(), space.start(), space.start("sum", "--solution", "wrong.cpp")]
    totals = [judge.communicate()[0].splitlines()[-1] for judge in judges]
    assert totals == [b"50 of 50 cases accepted"] * 2 + [b"0 of 50 cases accepted; 50 WA"]


def test_missing_scratch_folder_is_named(space):
    space.problem().judge(TMPDIR=str(space.root / "absent")).expect(2, "absent", "set TMPDIR")


def can_sanitize():
    command = ["g++", "-fsanitize=address,undefined", "-xc++", "-", "-o", os.devnull]
    probe = b"int main() {}"
    return shutil.which("g++") and not subprocess.run(command, input=probe).returncode


@pytest.mark.skipif("not can_sanitize()", reason="needs the sanitizers' libraries")
def test_sanitizers_show_the_finding_with_its_line(space):
    faults = {
        "undefined behaviour": "volatile int big = 2147483647; big = big + int(a);",
        "a memory error": "int* volatile p = new int[2]; delete[] p; b += *p & a & b;",
        "a failed assertion": "std::array<int, 2> pair[2] = {}; a += pair[0][b];",
    }
    for kind, line in faults.items():
        space.problem(adder(before=line, above="#include <array>"), kind)
    space.problem(filling(32), "large", memory_limit=16)
    deep = adder(before="volatile char frame[300 << 20]; frame[a] = 0; b += frame[a];")
    space.problem(deep, "deep", memory_limit=512)
    problems = space.report("--sanitize").expect(1).problems
    assert problems["large"]["verdict"] == problems["deep"]["verdict"] == "AC"
    for kind, line in faults.items():
        [case] = problems[kind]["cases"]
        assert case["verdict"] == "RE"
        assert case["message"].startswith(f"{kind} at problems/{kind}/solution.cpp:11")
        assert line in case["message"]


def test_cases_that_are_run_at_one_go_keep_their_own_verdicts(space):
    faults = f"""if (a == 70) abort();
        if (a == 71) ++b;
        if (a == 100) {{ {SPIN} }}
        if (a == 130) return fclose(fopen("sum.out", "w"));
        fprintf(stderr, "case %lld", a);"""
    cases = {str(n): (f"{n} 1" + "\r" * (n % 50 == 3) + "\n", f"{n + 1}\n") for n in range(300)}
    space.problem(adder(before=faults), cases=cases, time_limit=0.05)
    (space.root / "testdata/sum/201.in").unlink()
    os.mkfifo(space.root / "testdata/sum/201.in")
    report = space.report("--jobs", "1").expect(2)
    failed = {name: verdict for name, verdict in report.verdicts.items() if verdict != "AC"}
    assert failed == {"70": "RE", "71": "WA", "100": "TLE", "130": "WA", "201": "JE"}
    assert list(report.cases) == list(cases)
    assert "case 71" in report.cases["71"]["message"]
    assert "sum.out" in report.cases["130"]["message"]
    assert len(space.report("--jobs", "1", "--fail-fast").cases) == 71
