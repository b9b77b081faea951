"""The verdict on each way in which a solution can behave."""

import pytest

from judge.tests.limits import judge_after
from judge.tests.machine import PLAIN_POSIX
from judge.tests.sources import TIME_HEADER, burn_cpu, filling_memory
from judge.tests.workspace import CAT, SPIN, SUM, WRONG, adder, needs_linux, program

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


def descending(floor):
    """Uses each frame after the call, so that the recursion cannot become a loop."""
    descend = f"""int descend(int depth) {{
        volatile char frame[64];
        frame[0] = 0;
        return depth == {floor} ? 0 : descend(depth + 1) + frame[0];
    }}"""
    return adder("a + b + descend(0)", above=descend)


# The solution, its settings, its verdict, and a part of the message.
BEHAVIOURS = {
    "right": (SUM, {}, "AC", ""),
    "wrong": (WRONG, {}, "WA", "line 1, column 1"),
    "10 MB array": (filling_memory(10), SMALL, "AC", ""),
    "32 MB array": (filling_memory(32), SMALL, "MLE", "more than 16 MiB"),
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


def test_memory_outranks_time(space):
    source = filling_memory(32).replace("printf", SPIN + "printf")
    space.problem(source, memory_limit=16, time_limit=0.1)
    assert space.report(CXX=PLAIN_POSIX).case["verdict"] == "MLE"


def test_output_of_exactly_the_limit_is_accepted(space):
    full, over = "x" * 2047 + "\n", "x" * 2048 + "\n"
    cases = {"full": (full, full), "over": (over, over)}
    space.problem(CAT, cases=cases, output_limit=2048 / 2**20)
    assert space.report().verdicts == {"full": "AC", "over": "OLE"}


def test_program_that_ends_before_it_can_be_stopped_is_still_too_slow(space):
    space.problem(adder(before=burn_cpu(5), above=TIME_HEADER), time_limit=0.002)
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


@needs_linux
@pytest.mark.parametrize(
    ("limit", "source", "answer"),
    [
        ("-f 100", program('for (int i = 0; i < 99999; ++i) puts("3");'), "3\n" * 99_999),
        ("-v 800000", adder(before="char* volatile p = new char[900 << 20]; *p = 1;"), "3\n"),
    ],
    ids=["file size", "address space"],
)
def test_shells_hard_limit_is_not_the_solutions_fault(space, limit, source, answer):
    space.problem(source, cases={"1": ("1 2", answer)}, memory_limit=1024).judge().expect(0)
    flag = limit.split()[0].replace("-", "-H")
    judge_after(space, f"ulimit {limit}").expect(2, "JE  1", f"raise `ulimit {flag}`")


@needs_linux
def test_thread_that_the_shells_limit_refuses_is_not_the_solutions_fault(space):
    threads = "std::thread one([] {}), two([] {}); one.join(); two.join();"
    space.problem(adder(before=threads, above="#include <thread>")).judge().expect(0)
    judge_after(space, "ulimit -v 1000000").expect(2, "JE", "raise `ulimit -Hv`")


def test_kernels_backstop_is_a_time_out(space):
    space.problem(adder(before="raise(SIGXCPU);")).judge().expect(1, "TLE sample/1")
    space.helpers("import os, signal; os.kill(os.getpid(), signal.SIGXCPU)")
    space.judge("audit").expect(0, "was not checked", "30 s of CPU time")
