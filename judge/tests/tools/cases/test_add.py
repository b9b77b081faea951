"""Where `judge add` takes the answer from, and what it then says."""

from judge.tests.sources import VALIDATOR
from judge.tests.steps import stored_case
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
