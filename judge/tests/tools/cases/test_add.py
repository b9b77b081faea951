"""Where `judge add` takes the answer from, and what it then says."""

from judge.tests.sources import VALIDATOR
from judge.tests.steps import expect_refusal, stored_case
from judge.tests.workspace import WRONG, adder

LOCAL_FILES = '#ifndef ONLINE_JUDGE\nfreopen("output.txt", "w", stdout);\n#endif'


def test_answer_comes_from_the_reference_and_a_failed_case_is_kept(space):
    space.problem(WRONG).helpers()
    space.judge("add", "sum", "nine", stdin="4 5").expect(1, "WA  hidden/nine")
    assert stored_case(space, "hidden/nine") == (b"4 5\n", b"9\n")


def test_answer_may_come_from_a_trusted_program(space):
    space.problem().helpers("while True: pass").write("fast.cc", adder(before=LOCAL_FILES))
    space.write("testdata/sum/validator.py", VALIDATOR)
    space.judge("add", "sum", "big", "--answer-from", "fast.cc", stdin="40 2").expect(
        0, "The answer is from fast.cc"
    )
    assert space.read("testdata/sum/hidden/big.out") == b"42\n"
    space.judge("add", "sum", "bad", "--answer-from", "fast.cc", stdin="4000 2").expect(
        2, "too large"
    )
    space.judge("add", "sum", "bad", "--answer-from", "absent.py", stdin="4 2").expect(
        2, "absent.py"
    )


def test_input_that_is_put_in_by_hand_gets_its_answer_from_the_command_shown(space):
    space.problem().helpers().write("testdata/sum/hidden/by-hand.in", "4 5\r\n")
    space.write("testdata/sum/bad.in", "four")
    space.judge().expect(2, "by-hand.in has no answer;", "-m judge add sum` gets one")
    expect_refusal(space, "add", "sum", naming="bad.in: the input is not valid")
    (space.root / "testdata/sum/bad.in").unlink()
    expect_refusal(space, "add", "sum", stdin="6 7", naming="a new case needs a name")
    space.judge("add", "sum").expect(0, "Added testdata/sum/hidden/by-hand.out", "1/1 cases")
    assert stored_case(space, "hidden/by-hand") == (b"4 5\r\n", b"9\n")
    space.judge("add", "sum").expect(0, "Every input has its answer")
    space.write("testdata/sum/generated/again.in", "4 5")
    space.judge("add", "sum").expect(0, "hidden/by-hand has the same input as generated/again")


def test_private_input_gets_its_answer_too(space):
    space.problem().helpers().write("private/sum/a.in", "4 5")
    space.judge("--testdata=private").expect(2, "add sum --testdata=private`")
    space.judge("add", "sum", "--testdata=private").expect(0)
    assert space.read("private/sum/a.out") == b"9\n"
