"""Interactive problems, in both conventions, and who is to blame."""

import json

import pytest

from judge.tests.subtasks import one_group, points
from judge.tests.workspace import SPIN, needs_linux, patch, program

GUESS = """for (int low = 1, high = 1000;;) {
    int guess = %s; char reply[9];
    printf("%%d\\n", guess); %s
    if (scanf("%%8s", reply) != 1) abort();
    if (*reply == '=') break;
    if (*reply == '<') high = guess - 1; else low = guess + 1;
} %s"""

INTERACTOR = """import sys
secret = int(open(sys.argv[1]).read())
def end(right, why=""):
    %s
for turn in range(10):
    guess = int(input())
    if not 1 <= guess <= 1000:
        end(False, "out of range")
    print("=" if guess == secret else "<" if secret < guess else ">", flush=True)
    if guess == secret:
        end(True)
end(False, "too many guesses")
"""
TESTLIB = INTERACTOR % "sys.exit(0 if right else why)"
ICPC = (
    INTERACTOR
    % 'open(sys.argv[3] + "judgemessage.txt", "w").write(why); sys.exit(42 if right else 43)'
)


def guesser(guess="(low + high) / 2", flush="fflush(stdout);", after=""):
    return program(GUESS % (guess, flush, after))


FILL = "static volatile char heap[24 << 20]; for (auto& byte : heap) byte = 1;"
SOLUTIONS = {
    "right": (guesser(), "AC", ""),
    "slow-search": (guesser("low"), "WA", "too many guesses"),
    "wrong-then-crashes": (guesser("0"), "WA", "out of range"),
    "wrong-then-spins": (program(f'puts("0"); fflush(stdout); {SPIN}'), "WA", "out of range"),
    "wrong-and-crashes-at-once": (program('puts("0"); fflush(stdout); abort();'), "WA", "range"),
    "wrong-then-fills-memory": (program(f'puts("0"); fflush(stdout); {FILL}'), "WA", "range"),
    "wrong-then-floods": (program("puts(\"0\"); for (;;) putchar('5');"), "WA", "out of range"),
    "fills-memory": (program(FILL), "MLE", "more than 16 MiB"),
    "sleeps-and-never-reads": (program('puts("1"); fflush(stdout); pause();'), "TLE", "not read"),
    "closes-its-output": (program("fclose(stdout); getchar();"), "WA", "ended before"),
    "no-flush": (guesser(flush=""), "TLE", "flush"),
    "spins": (program(SPIN), "TLE", "CPU time"),
    "crashes-first": (program("abort();"), "RE", "SIGABRT"),
    "crashes-after-winning": (guesser(after="return 3;"), "RE", "status 3"),
    "leaves-early": (program(""), "WA", "ended before"),
    "floods": (program("for (;;) putchar('5');"), "OLE", "printed more"),
}


def interactive(space, interactor=TESTLIB, source=guesser(), **settings):  # noqa: B008
    space.problem(source, cases={}, **{"interactive": True, "time_limit": 0.1} | settings)
    space.write("testdata/sum/sample/1.in", "321\n")
    space.write("testdata/sum/interactor.py", interactor)
    return space


@pytest.mark.parametrize(
    ("convention", "interactor"), [("testlib", TESTLIB), ("icpc", ICPC)], ids=["testlib", "icpc"]
)
def test_blame_follows_who_failed_first(space, convention, interactor):
    interactive(space, interactor, convention=convention, output_limit=1, memory_limit=16)
    for name, (source, _, _) in SOLUTIONS.items():
        space.write(f"tries/{name}.cpp", source)
    entries = json.loads(space.report("sum", "--solution", "tries").expect(1).out)["problems"]
    cases = {entry["solution"][6:-4]: entry["cases"][0] for entry in entries}
    assert {name: case["verdict"] for name, case in cases.items()} == {
        name: row[1] for name, row in SOLUTIONS.items()
    }
    for name, (_, _, phrase) in SOLUTIONS.items():
        assert phrase in cases[name]["message"]
    last_lines = " ".join(cases["slow-search"]["message"].split())
    assert "solution: 9 interactor: > solution: 10 interactor: >" in last_lines
    assert "solution: 1 " not in last_lines


# Each interactor dawdles in its own way after the wrong line, and so ends after the solution.
DAWDLING = {
    "exits": "",
    "sleeps": "time.sleep(0.04)",
    "works": "sum(range(2_000_000))",
    "joins": "t = threading.Thread(target=time.sleep, args=[0.04]); t.start(); t.join()",
    "fills standard error": "sys.stderr.write('x' * 2_000_000)",
}


@needs_linux
@pytest.mark.parametrize("dawdling", DAWDLING)
def test_rejection_counts_however_late_it_comes(space, dawdling):
    interactor = f"import sys, threading, time\ninput()\n{DAWDLING[dawdling]}\nsys.exit(1)"
    interactive(space, interactor, SOLUTIONS["wrong-and-crashes-at-once"][0])
    for number in range(200 if dawdling == "exits" else 8):
        space.write(f"testdata/sum/{number}.in", "")
    assert set(space.report("--jobs", "8").verdicts.values()) == {"WA"}


def test_interactor_may_close_its_output_and_go_on_reading(space):
    closing = "import os, sys\nos.write(1, b'1 2')\nos.close(1)\nsys.exit(input() != '3')"
    counting = 'int n = 0; while (getchar() != EOF) ++n; printf("%d\\n", n);'
    interactive(space, closing, program(counting)).judge().expect(0)


def test_solution_that_only_prints_is_told_to_read(space):
    echoing = "import sys\nfor line in sys.stdin: print(line * 99, flush=True)"
    talking = program('for (;;) { printf("%0999d\\n", 1); fflush(stdout); }')
    shown = interactive(space, echoing, talking).judge().expect(1, "TLE", "does not read").out
    assert "flush" not in shown


def test_crash_earns_only_what_its_log_is_worth(space):
    logging = "import sys\nopen(sys.argv[2], 'w').write(input())"
    interactive(space, logging, program('puts("7"); fflush(stdout); abort();'))
    group = one_group("hidden", rule='"each"', credit_on_fault="true")
    space.write("problems/sum/problem.toml", f"interactive = true\n{group}")
    space.case("hidden/right", "", "7").case("hidden/wrong", "", "8")
    assert points(space.report()) == (4, [4])


@pytest.mark.parametrize(
    ("interactor", "convention", "complaint"),
    [
        ("1 / 0", "testlib", "ZeroDivisionError"),
        ("raise SystemExit(3)", "testlib", "status 3"),
        ("import os; os.abort()", "testlib", "SIGABRT"),
        ("", "icpc", "status 0"),
    ],
)
def test_broken_interactor_is_not_the_solutions_fault(space, interactor, convention, complaint):
    interactive(space, interactor, convention=convention).judge().expect(2, "JE", complaint)


@pytest.mark.parametrize("hang", ["while True: pass", "import time; time.sleep(99)"])
def test_interactor_that_hangs_is_stopped_and_blamed(space, hang):
    short = patch("judge.core.build.profile", "HELPER_LIMITS", "old._replace(wall_s=0.3)")
    interactive(space, hang).judge(prelude=short).expect(2, "JE", "interactor.py had not ended")


def test_interactor_that_trips_over_a_crash_does_not_take_the_blame(space):
    naive = TESTLIB.replace("input()", "sys.stdin.readline()")
    interactive(space, naive, program("abort();")).judge().expect(1, "RE  sample/1")


def test_interactors_time_is_not_the_solutions(space):
    slow = "import time\nwhile time.process_time() < 0.3: pass\ntime.sleep(1.2)\n"
    assert (
        interactive(space, slow + TESTLIB, time_limit=0.02).report().expect(0).case["time_ms"] < 20
    )


def test_key_and_interactor_go_together(space):
    interactive(space).root.joinpath("testdata/sum/interactor.py").unlink()
    space.judge().expect(2, "has no interactor")
    space.problem().write("testdata/sum/interactor.py", "1 / 0")
    space.judge().expect(0, "not used: testdata/sum/interactor.py")
    space.judge("audit").expect(0, "needs `interactive = true`")


def test_log_is_judged_as_the_output(space):
    logging = "import sys\nopen(sys.argv[2], 'w').write(input())"
    interactive(space, logging, program('puts("7");'))
    space.case("right", "", "7").case("wrong", "", "8")
    assert space.report().verdicts == {"sample/1": "AC", "right": "AC", "wrong": "WA"}
    space.write("testdata/sum/checker.py", "import sys; sys.exit(open(sys.argv[2]).read() == '7')")
    assert set(space.report().verdicts.values()) == {"WA"}


def test_conversation_is_kept_whole_and_hidden_when_blind(space):
    interactive(space, source=guesser("low")).write("testdata/sum/hidden/2.in", "777")
    space.judge("--case", "sample").expect(1, "outputs/sum/sample/1.txt")
    assert space.read(".build/outputs/sum/sample/1.txt").startswith(b">1\n<>\n>2\n")
    assert "solution:" not in space.judge("--blind", "--case", "hidden").expect(1).text


def test_line_that_is_interrupted_keeps_its_speaker(space):
    prompting = "print(end='guess?', flush=True); input(); exit('no')"
    interactive(space, prompting, program('getchar(); puts("7");')).judge().expect(1, "WA")
    assert space.read(".build/outputs/sum/sample/1.txt") == b"<guess?\n>7\n"


@pytest.mark.parametrize(("convention", "status"), [("testlib", 1), ("icpc", 43)])
def test_rejection_stops_the_solution_at_once(space, convention, status):
    space.unconfined()
    lingering = program(f'getchar(); fopen("{space.root}/lingered", "w");')
    interactive(space, f"exit({status})", lingering, convention=convention)
    space.judge().expect(1, "the interactor rejected")
    assert "lingered" not in space.files()


def test_other_commands_need_no_reference(space):
    interactive(space, source=guesser("high < 9 ? 0 : (low + high) / 2"))
    space.write(
        "testdata/sum/generate.py",
        "import random, sys\nrandom.seed(sys.argv[1])\nprint(random.randint(1, 30))",
    )
    space.write("testdata/sum/validator.py", "assert 1 <= int(input()) <= 1000")
    space.judge("stress", "sum", "--seed", "1", "--save", "low").expect(1, "out of range")
    assert space.read("testdata/sum/hidden/low.in") == b"1\n"
    space.judge("add", "sum", "far", stdin="1001").expect(2, "not valid")
    space.judge("add", "sum", "top", stdin="1000").expect(0, "Added testdata/sum/hidden/top.in\n")
    space.judge("audit").expect(0, "3 cases, all valid")
    space.write("testdata/sum/hidden/top.ans", "private data")
    space.judge("stress", "sum").expect(2, "have answer files")
