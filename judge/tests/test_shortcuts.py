"""No shortcut changes a verdict: precompiled headers, forked helpers, and the way of linking."""

import json
import subprocess
import sys

import pytest

from judge.tests.workspace import adder, needs_linux

# Stands in for the real header, which takes seconds to compile.
SMALL_BITS = """#include <assert.h>
#include <stdio.h>
#ifdef CHECKED
constexpr int LEVEL = 1;
#else
constexpr int LEVEL = 0;
#endif
"""
BITS = "#include <bits/stdc++.h>\n"
MAIN = 'int main() { assert(LEVEL == %d); puts("3"); }\n'


def images(space):
    return {path.name: path.stat().st_mtime_ns for path in (space.root / ".build").glob("*.gch")}


def test_header_is_precompiled_once_and_only_where_it_means_the_same(space):
    header = space.problem().write("include/bits/stdc++.h", "#pragma once\n" + SMALL_BITS)
    logging = space.script("c++", 'case "$*" in *tries/*) echo "$*" >>log ;; esac\nexec g++ "$@"')
    space.environment |= {"CXX": logging, "CPLUS_INCLUDE_PATH": str(header.parent.parent)}
    before = images(space)
    space.judge().expect(0)
    assert images(space) == before

    tries = {
        "plain": (f"// mine\n/* all mine */\n{BITS}{MAIN % 0}", "AC"),
        "defined": (f"#define CHECKED\n{BITS}{MAIN % 1}", "AC"),
        "ndebug": (f"#define NDEBUG\n{BITS}{MAIN % 9}", "AC"),
        "asserting": (BITS + MAIN % 9, "RE"),
        "forgot": (MAIN % 0, "CE"),
        "commented": (f"// {BITS}{MAIN % 0}", "CE"),
        "switched-off": (f"#if 0\n{BITS}#endif\n{MAIN % 0}", "CE"),
    }
    for name, (source, _) in tries.items():
        space.write(f"tries/{name}.cpp", source)
    entries = json.loads(space.report("sum", "--solution", "tries").out)["problems"]
    assert {e["solution"][6:-4]: e["verdict"] for e in entries} == {
        name: row[1] for name, row in tries.items()
    }
    shortcuts = [line for line in space.read("log").decode().splitlines() if "-include" in line]
    assert {name for name in tries if any(f"/{name}.cpp" in line for line in shortcuts)} == {
        "plain",
        "asserting",
    }
    [image] = (built := images(space)).keys() - before.keys()

    space.write("tries/plain.cpp", BITS + MAIN % 0)
    space.judge("sum", "tries/plain.cpp").expect(0)
    assert images(space)[image] == built[image]
    space.write(f".build/{image}", "damaged")
    space.write("tries/plain.cpp", BITS + MAIN % 0 + "\n")
    space.judge("sum", "tries/plain.cpp").expect(0)
    header.write_text("#pragma once\n#define CHECKED\n" + SMALL_BITS)
    space.judge("sum", "tries/plain.cpp").expect(1, "RE")


def test_global_named_read_does_not_replace_the_librarys(space):
    source = """#include <iostream>
int read[100];
int main() {
    std::ios::sync_with_stdio(false);
    std::cin >> read[0] >> read[1];
    std::cout << read[0] + read[1];
}"""
    space.problem(source).judge().expect(0)


SELF_PORTRAIT = """import atexit, builtins, os, random, sys, threading, time
import neighbour
seen = [__name__, os.path.basename(__file__), sys.argv[1:], input(), sys.stdin.buffer.read()]
seen += [sys.stdin.encoding, sys.stdout.line_buffering, sys.stdin.seekable(), os.listdir()]
seen += [neighbour.visits, hasattr(builtins, "mark"), hasattr(random, "mark")]
seen += [len(os.listdir("/proc/self/fd")), sys.getrecursionlimit()]
seen += [sys.modules["__main__"].__dict__ is globals(), __builtins__ is builtins]
neighbour.visits += 1
builtins.mark = random.mark = True
unclosed = open(1, "w", closefd=False)
unclosed.write("unclosed\\n")
atexit.register(print, "at exit", flush=True)
threading.Thread(target=lambda: (time.sleep(0.01), print(seen))).start()
"""


@needs_linux
def test_forked_helper_sees_what_a_fresh_one_would(space):
    space.problem(cases={}).helpers(SELF_PORTRAIT).write("testdata/sum/neighbour.py", "visits = 0")
    for n in range(6):
        given = space.write(f"testdata/sum/sample/{n}.in", f"{n} é\n")
        with given.open("rb") as stdin:
            command = [sys.executable, "-B", "-X", "utf8", space.root / "testdata/sum/reference.py"]
            fresh = subprocess.check_output(command, stdin=stdin, cwd=space.scratch, env={})
        space.write(f"testdata/sum/sample/{n}.out", fresh)
    space.judge("audit").expect(0, "6 cases, all valid")


def test_forked_generator_has_fresh_random_state(space):
    space.problem().helpers(generator="import random; print(random.randrange(10**15), 1)")
    words = space.judge("stress", "sum", "--seconds", "0.3").expect(0).out.replace("(", "").split()
    assert words[words.index("on") + 1] == words[words.index("distinct;") - 1]


def test_forked_helper_sees_its_own_edit_and_its_neighbours(space):
    editing = "open(__file__, 'w').write('raise SystemExit(\"edited\")')"
    space.problem().case("sample/2", "1 2", "3").write("testdata/sum/checker.py", editing)
    assert space.report("--jobs", "1").verdicts == {"sample/1": "AC", "sample/2": "WA"}
    space.write("testdata/sum/checker.py", "import random; raise SystemExit(random.MINE)")
    space.write("testdata/sum/random.py", "MINE = 'my own module'")
    space.judge().expect(1, "my own module")


def test_helper_that_is_killed_leaves_the_next_one_sound(space):
    killing = "import os, sys\nif open(sys.argv[1]).read() == '0 3\\n': os.killpg(0, 9)"
    space.problem(adder()).case("sample/0", "0 3", "3").write("testdata/sum/checker.py", killing)
    assert space.report("--jobs", "1").verdicts == {"sample/0": "JE", "sample/1": "AC"}


@pytest.mark.parametrize(
    "reference",
    [
        "out, sys.stdout = sys.stdout, sys.stderr; print('debug'); print(3, file=out)",
        "print(3); sys.stdout = io.StringIO()",
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print(3)",
        "out = io.TextIOWrapper(open(1, 'wb')); raw = out.detach(); raw.write(b'3')",
        "class Last:\n    def __del__(self): print(3)\nlast = Last()",
    ],
)
def test_forked_helper_keeps_its_output_whatever_it_does_to_its_streams(space, reference):
    space.problem().helpers(f"import io, sys\n{reference}").judge("audit").expect(0, "all valid")


def test_crash_in_a_helpers_thread_is_a_crash(space):
    crashing = "import threading\nthreading.Thread(target=lambda: 1 / 0).start()"
    space.problem().helpers(crashing).judge("add", "sum", "x", stdin="4 5").expect(
        2, "ZeroDivision"
    )
    space.write("testdata/sum/checker.py", crashing)
    space.judge().expect(2, "raised an exception")
