"""A hosted Python helper behaves as one that was started afresh."""

import subprocess
import sys

import pytest

from judge.tests.workspace import SUM, adder, needs_linux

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
    space.unconfined()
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


CHECKERS = {
    "quotes a traceback": ('sys.exit("you printed: Traceback (most recent call last):")', "WA"),
    "shows what it caught": (
        "import traceback\ntry: int('x')\nexcept ValueError: traceback.print_exc(); sys.exit(1)",
        "WA",
    ),
    "crashes with no traceback": ("sys.tracebacklimit = 0\n1 // 0", "JE"),
    "crashes with its errors hidden": ("sys.stderr = open(os.devnull, 'w')\n1 // 0", "JE"),
    "crashes in its own words": ("sys.excepthook = lambda *_: print('oops')\n1 // 0", "JE"),
    "runs as a script": (
        "import beside\nassert __name__ == '__main__' and len(sys.argv) == 4\n"
        "assert os.path.basename(sys.argv[0]) == os.path.basename(__file__) == 'checker.py'",
        "AC",
    ),
}


@pytest.fixture(scope="module")
def checked(new_workspace):
    space = new_workspace()
    for name, (checker, _) in CHECKERS.items():
        space.problem(SUM, name).write(f"testdata/{name}/checker.py", f"import os, sys\n{checker}")
        space.write(f"testdata/{name}/beside.py", "")
    return space.report().problems


@pytest.mark.parametrize("name", CHECKERS)
def test_python_checkers_crash_is_told_from_its_words(checked, name):
    assert checked[name]["verdict"] == CHECKERS[name][1]


@pytest.mark.parametrize(
    ("convention", "in_thread", "afterwards", "verdict"),
    [
        ("testlib", '"wrong"', 0, "WA"),
        ("testlib", 3, 0, "JE"),
        ("testlib", 0, 0, "AC"),
        ("icpc", 43, 42, "WA"),
        ("icpc", 42, 43, "WA"),
    ],
)
def test_checker_that_fails_in_a_thread_never_accepts(
    space, convention, in_thread, afterwards, verdict
):
    thread = f"threading.Thread(target=lambda: sys.exit({in_thread})).start()"
    checker = f"import sys, threading\n{thread}\nsys.exit({afterwards})"
    space.problem(convention=convention).write("testdata/sum/checker.py", checker)
    assert space.report().case["verdict"] == verdict


HABITS = [
    "print(input())",
    "gc.freeze()",
    "gc.disable()",
    "out = open(1, 'w', closefd=False); out.write('unflushed\\n')",
    "given = open(0, closefd=False)",
    "atexit.register(print, 'at exit')",
    "class Last(abc.ABC):\n    def __del__(self): print('abstract')\nlast = Last()",
    "late = type('Late', (), {'__slots__': (), '__del__': lambda _: print('slots')})()",
    "def lines():\n    try: yield\n    finally: print('generator')\nbegun = lines(); next(begun)",
    "import weakref\nheld = set(); mourner = weakref.ref(held, lambda _: print('callback'))",
    "import codecs\nw = codecs.getwriter('utf-8')(open(1, 'wb', closefd=False)); w.write('w')",
    "def down(n): return n and down(n - 1) + 1\nsys.setrecursionlimit(52)\n"
    "print(down(50), sys.getrecursionlimit()); sys.setrecursionlimit(99)",
    "def deep():\n    try: return deep() + 1\n    except RecursionError: return 0\nprint(deep())",
    "sys.setrecursionlimit(2**31 - 1); sys.setrecursionlimit(1000)",
]


def test_forked_helper_prints_what_plain_python_does(space, chance):
    scripts = [[habit] for habit in HABITS]
    scripts += [chance.sample(HABITS, chance.randint(2, 5)) for _ in range(60)]
    for number, habits in enumerate(scripts):
        source = "\n".join(["import abc, atexit, gc, sys", *habits])
        reference = space.write(f"testdata/{number}/reference.py", source)
        command = [sys.executable, "-B", reference]
        plain = subprocess.run(command, input=b"7\n", capture_output=True, env={}, check=True)
        space.problem(name=str(number), cases={"sample/1": ("7\n", plain.stdout)}, compare="exact")
    audited = space.judge("audit").out.splitlines()
    assert [line for line in audited if "in accord" not in line] == []
    assert len(audited) == len(scripts)
