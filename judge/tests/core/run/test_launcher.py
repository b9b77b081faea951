"""Measuring, limiting and killing a program, with its threads and children."""

import os
import re
import signal
import time
from contextlib import suppress

import pytest

from judge.tests.limits import finish, judge_after, start_capped
from judge.tests.machine import PLAIN_POSIX
from judge.tests.sources import DESCEND, filling_memory
from judge.tests.workspace import adder, is_running, needs_linux, program, wait_for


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
    reported = space.problem(filling_memory(megabytes)).report().case["memory_kib"]
    space.execute("g++", "-O2", "problems/sum/solution.cpp", "-o", "alone").expect(0)
    measured = space.execute("/usr/bin/time", "-v", "./alone", stdin="1 2").err
    assert abs(reported - int(re.search(r"Maximum resident.*: (\d+)", measured)[1])) <= 1024


@needs_linux
def test_memory_of_children_adds_up(space):
    space.unconfined()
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
def test_memory_shared_with_children_counts_once(space):
    space.unconfined()
    share = """for (int i = 0; i < 16 << 20; i += 512) heap[i] = 1;
        for (int child = 0; child < 4; ++child) if (fork() == 0) pause();
        usleep(100000);"""
    space.problem(adder(before=share, above="volatile char heap[16 << 20];"), memory_limit=32)
    assert space.report().case["verdict"] == "AC"


WORK = """#include <pthread.h>
#include <sys/wait.h>
#include <time.h>
void* work(void*) {
    for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 20;) continue;
    return 0;
}"""


@needs_linux
def test_time_of_children_counts_though_nobody_waits_for_them(space):
    space.unconfined()
    children = """signal(SIGCHLD, SIG_IGN);
        for (int child = 0; child < 16; ++child) {
            if (fork() == 0) { work(0); _exit(0); }
            wait(0);
        }"""
    space.problem(adder(before=children, above=WORK), time_limit=0.15)
    assert space.report().case["verdict"] == "TLE"


@needs_linux
def test_time_of_ended_threads_stops_the_run(space):
    space.unconfined()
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


def test_threads_start_and_recurse_under_the_largest_memory_limit(space):
    threads = """std::thread threads[8];
        for (auto& thread : threads) thread = std::thread([] {});
        for (auto& thread : threads) thread.join();
        std::thread([&] { a += descend(0); }).join();"""
    source = adder("a + b + descend(0)", before=threads, above=f"#include <thread>\n{DESCEND}")
    assert space.problem(source, memory_limit=65536).report().case["verdict"] == "AC"


@needs_linux
@pytest.mark.parametrize("limit", ["-Sv", "-Sd"])
def test_shells_soft_limit_on_memory_does_not_bind_the_solution(space, limit):
    space.problem(
        adder("a + b + heap[a]", above="volatile char heap[900 << 20];"), memory_limit=1024
    )
    judge_after(space, f"ulimit {limit} 800000", "run").expect(0)


def noting_pid(space, note="pid"):
    """C++ that writes down the process's number, and a function that reads it."""
    code = f'{{ FILE* f = fopen("{note}", "w"); fprintf(f, "%d", getpid()); fclose(f); }}'

    def noted():
        with suppress(OSError, ValueError, StopIteration):
            file = note if os.path.isabs(note) else next(space.scratch.glob(f"*/work/{note}"))
            return int(file.read_text())

    return code, noted


@needs_linux
@pytest.mark.parametrize(
    ("detach", "compiler"), [("", "g++"), ("setsid();", "g++"), ("", PLAIN_POSIX)]
)
def test_child_left_behind_is_killed(space, detach, compiler):
    space.unconfined()
    note, noted = noting_pid(space, space.root / "pid")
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


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=str)
def test_judge_ends_though_the_launcher_has_much_left_to_tell(space, how):
    note, noted = noting_pid(space.unconfined(), space.root / "pid")
    noisy = adder(before="static char noise[100000]; fwrite(noise, 1, 100000, stderr);" + note)
    space.problem(noisy, cases={str(number): ("1 2\n", "3\n") for number in range(2000)})
    with start_capped(space, "--jobs", "2") as judge:
        wait_for(noted)
        judge.send_signal(signal.SIGSTOP)  # as Ctrl-Z does, so that the replies pile up
        time.sleep(0.2)
        judge.send_signal(how)
        judge.send_signal(signal.SIGCONT)
        assert finish(judge).status == (130 if how == signal.SIGINT else -how)
