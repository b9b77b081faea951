"""Stored dialogues, played against the live process."""

import json
import os
import signal
import time

import pytest

from judge.tests.sources import ANY_SPELLING_CHECKER
from judge.tests.workspace import SPIN, adder, needs_linux, program, wait_for

DIALOGUE = "<1 2\n>3\n<5 5\n>10\n"


def replying(reply):
    return program(f'for (int a, b; scanf("%d %d", &a, &b) == 2;) {{ {reply} }}')


PROMPT = replying(r'printf("%d\n", a + b); fflush(stdout);')


def converse(space, source, dialogue=DIALOGUE, **settings):
    space.problem(source, cases={}, **{"time_limit": 0.1} | settings)
    space.write("testdata/sum/talk.interaction", dialogue)
    return space.report().cases["talk.interaction"]


@pytest.mark.parametrize(
    "dialogue", [DIALOGUE, DIALOGUE.replace("\n", "\r\n").encode("utf-16")], ids=["utf-8", "utf-16"]
)
def test_prompt_replies_are_accepted(space, dialogue):
    assert converse(space, PROMPT, dialogue)["verdict"] == "AC"


def test_held_back_reply_names_the_line_and_suggests_flushing(space):
    case = converse(space, replying(r'printf("%d\n", a + b); if (a == 1) fflush(stdout);'))
    assert case["verdict"] == "TLE"
    assert "line 4 of the dialogue" in case["message"]
    assert "flush" in case["message"]
    assert "awaited   10" in case["message"]


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (replying(r'printf("%d\n", a * b); fflush(stdout);'), "WA"),
        (replying(r'printf("wrong and unfinished"); fflush(stdout);'), "WA"),
        (adder(), "WA"),
        (PROMPT.replace("}\n}", '} puts("more");\n}'), "WA"),
        (replying("abort();"), "RE"),
        (replying(SPIN), "TLE"),
        (replying('for (;;) puts("3");'), "OLE"),
    ],
    ids=["wrong", "wrong and stalled", "leaves early", "says more", "crashes", "spins", "floods"],
)
def test_other_faults_are_not_blamed_on_flushing(space, source, verdict):
    case = converse(space, source, output_limit=0.1)
    assert case["verdict"] == verdict
    assert "flush" not in case["message"]


def test_tokens_need_no_line_ends(space):
    source = replying('printf("%d ", a + b); fflush(stdout);')
    assert converse(space, source, compare="tokens")["verdict"] == "AC"


def test_more_than_a_pipe_holds_does_not_deadlock(space):
    dialogue = "<1000000 1\n" * 30_000 + ">1000001\n" * 30_000
    assert converse(space, PROMPT, dialogue, time_limit=5)["verdict"] == "AC"


def test_pattern_paces_a_dialogue_whose_layout_is_free(space):
    checker = "import sys\nsys.exit('= 10;' not in open(sys.argv[2]).read())"
    space.write("testdata/sum/checker.py", checker)
    chatty = r'puts("working\n"); fflush(stdout); printf("= %d;", a + b); FLUSH'
    options = {"dialogue": "<1 2\n>= 3;\n<5 5\n>= 10;\n", "reply_pattern": r"= \d+;"}
    assert (
        converse(space, replying(chatty.replace("FLUSH", "fflush(stdout);")), **options)["verdict"]
        == "AC"
    )
    assert (
        "line 2 of the dialogue"
        in converse(space, replying(chatty.replace("FLUSH", "")), **options)["message"]
    )
    assert (
        converse(space, replying('for (;;) puts("=");'), output_limit=3, **options)["verdict"]
        == "OLE"
    )


def test_reply_that_only_the_checker_accepts_is_not_blamed_for_a_missing_flush(space):
    signed = 'printf("%+d\\n", n); if (n) fflush(stdout);'
    source = program(f'for (int n; scanf("%d", &n) == 1;) {{ {signed} }}')
    space.problem(source, cases={}, time_limit=0.1).write(
        "testdata/sum/checker.py", ANY_SPELLING_CHECKER
    )
    space.write("testdata/sum/flushed.interaction", "<1\n>1\n<2\n>2\n<3\n>3\n")
    space.write("testdata/sum/held.interaction", "<1\n>1\n<0\n>0\n<3\n>3\n")
    assert space.report().verdicts == {"flushed.interaction": "AC", "held.interaction": "TLE"}


def flushing_adder(before_reading="", before_replying=""):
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
    space.problem(
        flushing_adder(before_replying=flood), cases=cases, time_limit=0.1, tolerance=1e-6
    )
    space.write("testdata/sum/chat.interaction", "<1 2\n>3\n" * 1000)
    assert set(space.report("--jobs", "4").verdicts.values()) == {"AC"}


def test_dialogue_is_not_charged_while_the_judge_is_suspended(space):
    space.unconfined()
    begun, suspended = space.root / "begun", space.root / "suspended"
    wait = f'fopen("{begun}", "w"); while (access("{suspended}", F_OK) != 0) usleep(1000);'
    space.problem(flushing_adder(before_replying=wait), cases={}, time_limit=0.05)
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
    space.problem(flushing_adder(before_reading=reopen), cases={}, time_limit=0.2)
    space.write("testdata/sum/chat.interaction", "<1 2\n>3\n")
    assert space.report().case["verdict"] == "AC"


def test_reply_that_stops_short_is_not_blamed_on_flushing(space):
    space.problem(cases={}, time_limit=0.1).write("testdata/sum/a.interaction", "<1\n>a\n>b\n>c\n")
    space.write("mine.py", "input(), print('a', flush=True), input()")
    said = space.judge("sum", "mine.py").expect(1, "only 1 line came of the reply on line 2")
    assert "flush" not in said.out
