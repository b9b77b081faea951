"""References and validators, and who is blamed when one fails."""

import pytest

from judge.tests.sources import FILE_SETTINGS, USACO, VALIDATOR
from judge.tests.steps import stored_case
from judge.tests.workspace import WRONG, program


def test_reference_may_be_cpp(space):
    space.problem().helpers()
    (space.root / "testdata/sum/reference.py").unlink()
    space.write("testdata/sum/reference.cpp", WRONG)
    space.judge("add", "sum", "one", stdin="5 4").expect(1)
    assert stored_case(space, "hidden/one")[1] == b"1\n"


def test_reference_may_use_either(space):
    space.problem(USACO, **FILE_SETTINGS).helpers().judge("add", "sum", "a", stdin="4 5").expect(0)
    space.helpers("print(sum(map(int, open('cow.in').read().split())), file=open('cow.out', 'w'))")
    space.judge("add", "sum", "b", stdin="5 5").expect(0)
    assert space.read("testdata/sum/hidden/b.out") == b"10\n"


CRASHES = {
    "SIGSEGV": ("reference.cpp", program("volatile int* volatile p = 0; *p = 1;")),
    "out_of_range": ("reference.cpp", program("std::array<int, 1>().at(1);", "#include <array>")),
    "getchar() == 0": ("reference.cpp", program("assert(getchar() == 0);")),
    "ZeroDivisionError": ("reference.py", "print(1 // 0)"),
}


@pytest.mark.parametrize("how", CRASHES)
def test_crashed_reference_does_not_make_the_input_invalid(space, how):
    name, source = CRASHES[how]
    space.problem().write(f"testdata/sum/{name}", source)
    audited = space.judge("audit").expect(1, "the reference failed", "sample/1.in", how)
    assert "not valid" not in audited.text


@pytest.mark.parametrize("command", ["add sum new", "stress sum"])
def test_crashed_reference_is_blamed_by_other_commands(space, command):
    before = space.problem().helpers(reference="print(1 // 0)").files()
    finished = space.judge(*command.split(), stdin="2 2\n")
    finished.expect(2, "the reference failed", "ZeroDivisionError")
    assert "not valid" not in finished.text
    assert space.files() == before


def test_reference_that_rejects_an_input_has_not_failed(space):
    space.problem(cases={"sample/1": ("one two", "3")}).helpers()
    audited = space.judge("audit").expect(1, "sample/1.in", "not valid", "two whole numbers")
    assert "the reference failed" not in audited.text


def test_failed_assertion_in_python_rejects_the_input(space):
    space.problem().helpers("assert input() == ''").judge("audit").expect(1, "input is not valid")


def test_reference_that_cannot_start_is_not_the_cases_fault(space):
    audited = space.problem().helpers("import absent_module").judge("audit")
    assert "not valid" not in audited.expect(2, "No module named 'absent_module'").out


def test_add_and_audit_ask_the_validator_with_each_set_of_flags(space):
    space.problem().case("hidden/small/1", "50 1", "51").write(
        "testdata/sum/validator.py", VALIDATOR
    )
    space.write("nine", "9")
    space.judge("add", "sum", "x", "--answer", "nine", stdin="1000 1").expect(
        2, "not valid", "a is too large"
    )
    space.judge("audit").expect(0, "no answer was checked")
    flags = '[[flags]]\nvalidator = ["99"]\n[[flags]]\ncases = ["hidden/small"]\nvalidator = ["10"]'
    space.write("problems/sum/problem.toml", flags)
    space.judge("audit").expect(
        1, "1 fault", "small/1.in: the input is not valid", "validator.py 10"
    )


def test_every_validator_must_accept_in_the_problems_convention(space):
    space.problem(convention="icpc").helpers().write("testdata/sum/validators/a.py", "exit(42)")
    space.judge("audit").expect(0)
    space.write("testdata/sum/validators/b/check.cpp", "int main() { return 0; }")
    space.judge("audit").expect(1, "1.in: the input is not valid", "check.cpp exited with status 0")


def test_validator_with_a_typo_is_blamed_and_not_the_data(space):
    space.problem().write("testdata/sum/validator.py", "asert(True)")
    assert "not valid" not in space.judge("audit").expect(2, "NameError").out
