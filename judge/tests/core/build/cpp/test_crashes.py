"""What the sanitizers and the size of its globals say about a C++ program's crash."""

import mmap
import os
import re
import shutil
import subprocess

import pytest

from judge.tests.sources import filling_memory
from judge.tests.workspace import adder, needs_linux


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
    space.problem(filling_memory(32), "large", memory_limit=16)
    deep = adder(before="volatile char frame[300 << 20]; frame[a] = 0; b += frame[a];")
    space.problem(deep, "deep", memory_limit=512)
    problems = space.report("--sanitize").expect(1).problems
    assert problems["large"]["verdict"] == problems["deep"]["verdict"] == "AC"
    for kind, line in faults.items():
        [case] = problems[kind]["cases"]
        assert case["verdict"] == "RE"
        assert case["message"].startswith(f"{kind} at problems/{kind}/solution.cpp:11")
        assert line in case["message"]


def can_reserve(size):
    try:
        mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE).close()
    except OSError:
        return False
    return True


@needs_linux
@pytest.mark.skipif("can_reserve(4 * 200005**2)", reason="this machine lets such a program start")
def test_globals_too_large_to_start_are_mle_with_their_size(space):
    space.problem(adder(before="grid[a][b] = 1;", above="int grid[200005][200005];"))
    case = space.report().expect(1).case
    assert case["verdict"] == "MLE"
    assert re.search(r"149(\.\d+)? GiB|152,?59\d(\.\d+)? MiB", case["message"])


def test_large_globals_that_start_are_not_blamed(space):
    large = "volatile char heap[500 << 20];"
    space.problem(adder("a + b + heap[a]", above=large), "untouched", memory_limit=16)
    crash = "volatile int* volatile p = 0; *p = heap[a];"
    space.problem(adder(before=crash, above=large), "crashes", memory_limit=16)
    problems = space.report().problems
    assert (problems["untouched"]["verdict"], problems["crashes"]["verdict"]) == ("AC", "RE")
