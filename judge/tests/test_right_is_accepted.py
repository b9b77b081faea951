"""A right solution is never failed for the judge's delay, environment or way of reading numbers."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest

from judge.tests.workspace import CAT, JUDGE, adder, needs_linux, program, wait_for

# The answer, the output, and the verdict under a tolerance of 1e-6.
NUMBERS = {
    "zeros after the point": ("2", "2.000000000", "AC"),
    "a little over": ("2", "2.0000005", "AC"),
    "a little under": ("-2", "-1.9999995", "AC"),
    "an exponent": ("2000", "2e3", "AC"),
    "negative zero": ("0", "-0.000000", "AC"),
    "relatively close": ("1000000000", "1000000000.5", "AC"),
    "among words": ("Case 1: 2 0.5", "Case 1: 2.0 0.50", "AC"),
    "on many lines": ("2\n" * 40_000, "2.0\n" * 40_000, "AC"),
    "an integer for a fraction": ("2.0", "2", "AC"),
    "too far": ("2", "2.00001", "WA"),
    "two close integers": ("1000000000", "1000000001", "WA"),
    "two close integers, late": ("2\n" * 999 + "10000000 2", "2.0\n" * 999 + "10000001 2", "WA"),
    "not a number": ("2", "nan", "WA"),
}


@pytest.fixture(scope="module")
def compared(new_workspace):
    space = new_workspace()
    cases = {name: (output, answer) for name, (answer, output, _) in NUMBERS.items()}
    for mode in "lines", "tokens":
        space.problem(CAT, mode, cases, compare=mode, tolerance=1e-6)
    return [case for problem in space.report().problems.values() for case in problem["cases"]]


@pytest.mark.parametrize("name", NUMBERS)
def test_tolerance_applies_unless_both_numbers_are_integers(compared, name):
    assert [case["verdict"] for case in compared if case["name"] == name] == [NUMBERS[name][2]] * 2


def replying(before_reading="", before_replying=""):
    return program(f"""for (int a, b;;) {{
        {before_reading}
        if (scanf("%d %d", &a, &b) != 2) return 0;
        {before_replying}
        printf("%d\\n", a + b);
        fflush(stdout);
    }}""")


def test_dialogue_is_not_charged_for_the_comparing_of_other_cases(space):
    lines = 200_000
    flood = (
        f'if (a == 0) {{ for (int i = 0; i < {lines}; ++i) fputs("0.50\\n", stdout); return 0; }}'
    )
    cases = {f"large-{number}": ("0 0\n", "0.5\n" * lines) for number in range(3)}
    space.problem(replying(before_replying=flood), cases=cases, time_limit=0.1, tolerance=1e-6)
    space.write("testdata/sum/chat.interaction", "<1 2\n>3\n" * 1000)
    assert set(space.report("--jobs", "4").verdicts.values()) == {"AC"}


def test_dialogue_is_not_charged_while_the_judge_is_suspended(space):
    begun, suspended = space.root / "begun", space.root / "suspended"
    wait = f'fopen("{begun}", "w"); while (access("{suspended}", F_OK) != 0) usleep(1000);'
    space.problem(replying(before_replying=wait), cases={}, time_limit=0.05)
    space.write("testdata/sum/chat.interaction", "<1 2\n>3\n<5 5\n>10\n")
    with space.start("--json", "-", process_group=0) as judge:
        wait_for(begun.exists)
        os.killpg(judge.pid, signal.SIGTSTP)
        assert os.WIFSTOPPED(os.waitpid(judge.pid, os.WUNTRACED)[1])
        suspended.touch()
        time.sleep(1.4)  # the solution may wait for 1.1 s
        os.killpg(judge.pid, signal.SIGCONT)
        report, _ = judge.communicate()
    assert json.loads(report)["problems"][0]["verdict"] == "AC"


@needs_linux
def test_dialogue_may_reopen_its_streams_late(space):
    reopen = """usleep(50000);
        assert(freopen("/dev/stdin", "r", stdin) && freopen("/dev/stdout", "w", stdout));"""
    space.problem(replying(before_reading=reopen), cases={}, time_limit=0.2)
    space.write("testdata/sum/chat.interaction", "<1 2\n>3\n")
    assert space.report().case["verdict"] == "AC"


# Takes over 20 MB of stack. Each frame is used after the call, so it cannot become a loop.
DESCEND = """int descend(int depth) {
    volatile char frame[1000];
    frame[0] = 0;
    return depth == 20000 ? 0 : descend(depth + 1) + frame[0];
}"""


def test_threads_start_and_recurse_under_the_largest_memory_limit(space):
    threads = """std::thread threads[8];
        for (auto& thread : threads) thread = std::thread([] {});
        for (auto& thread : threads) thread.join();
        std::thread([&] { a += descend(0); }).join();"""
    source = adder("a + b + descend(0)", before=threads, above=f"#include <thread>\n{DESCEND}")
    assert space.problem(source, memory_limit=65536).report().case["verdict"] == "AC"


@needs_linux
def test_memory_shared_with_children_counts_once(space):
    share = """for (int i = 0; i < 16 << 20; i += 512) heap[i] = 1;
        for (int child = 0; child < 4; ++child) if (fork() == 0) pause();
        usleep(100000);"""
    space.problem(adder(before=share, above="volatile char heap[16 << 20];"), memory_limit=32)
    assert space.report().case["verdict"] == "AC"


def judge_after(space, shell_command, *arguments, **options):
    return space.execute(
        "bash", "-c", f'{shell_command} && exec "$@"', "-", *JUDGE, *arguments, **options
    )


def test_play_takes_as_much_stack_as_the_shell_allows(space):
    space.problem(adder("a + b + descend(0)", above=DESCEND))
    limits = "ulimit -Ss 8192 && ulimit -Hs 65520"
    judge_after(space, limits, "run").expect(0)
    assert judge_after(space, limits, "play", "sum", stdin="1 2").expect(0).out == "3\n"


@needs_linux
@pytest.mark.parametrize("limit", ["-Sv", "-Sd"])
def test_shells_soft_limit_on_memory_does_not_bind_the_solution(space, limit):
    space.problem(
        adder("a + b + heap[a]", above="volatile char heap[900 << 20];"), memory_limit=1024
    )
    judge_after(space, f"ulimit {limit} 800000", "run").expect(0)


def test_judge_may_be_started_with_sigchld_ignored(space):
    ignore = lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # noqa: E731
    with space.problem().start(preexec_fn=ignore) as judge:
        said = judge.communicate()
    assert judge.returncode == 0, said


def can_mount():
    probe = ("unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", "/tmp")
    return shutil.which("unshare") and not subprocess.run(probe, capture_output=True).returncode


@pytest.mark.skipif("not can_mount()", reason="needs leave to mount a small file system")
def test_full_scratch_disk_is_the_machines_fault_in_every_job(space):
    # Each job fills the disk, and frees it for the others as it starts its next case.
    lines = 'for (int i = 0; i < 150000; ++i) puts("3");'
    cases = {str(number): ("", "3\n" * 150_000) for number in range(40)}
    space.problem(program(lines), cases=cases).judge("--case", "0").expect(0)
    mount = 'mount -t tmpfs -o size=256k tmpfs "$TMPDIR" && exec "$@"'
    run = (*JUDGE, "--jobs", "4", "--json", "-")
    report = space.execute("unshare", "-rm", "sh", "-c", mount, "-", *run)
    assert set(report.verdicts.values()) == {"JE"}
    report.expect(2, "TMPDIR")
