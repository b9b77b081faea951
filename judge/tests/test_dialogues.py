"""Dialogues played against the live process, and `judge play`."""

import pytest

from judge.tests.workspace import SPIN, adder, program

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


def test_play_leaves_output_and_status_to_the_solution(space):
    space.problem(adder(after="return 7;"), cases={})
    played = space.judge("play", "sum", stdin="20 22\n")
    assert (played.status, played.out, played.err) == (7, "42\n", "")


def test_play_keeps_the_compilers_words_off_standard_output(space):
    assert space.problem("nonsense").judge("play", "sum").expect(1, "CE", "nonsense").out == ""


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
