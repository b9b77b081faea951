"""Arguments that several commands share."""

import json

import pytest

from judge.tests.limits import judge_after
from judge.tests.workspace import needs_linux


@pytest.mark.parametrize(
    "command",
    [
        "run --testdata first --testdata second",
        "audit --testdata first --testdata second",
        "run --json first.json --json second.json",
        "run --junit first.xml --junit second.xml",
        "add sum new --input first/sum/1.in --input second/sum/1.in",
        "add sum new --input second/sum/1.in --answer first/sum/1.out --answer second/sum/1.out",
        "stress sum --seconds 0 --save first --save second",
    ],
)
def test_flag_given_two_values_is_refused(space, command):
    space.problem().helpers()
    space.case("1", "2 2", "5", folder="first").case("1", "3 3", "6", folder="second")
    before = space.files()
    space.judge(*command.split()).expect(2, command.split()[-2])
    assert space.files() == before


def test_flag_given_one_value_twice_is_no_fault(space):
    space.problem().case("1", "3 3", "6", folder="more")
    report = space.report("--json", "-", "--testdata", "more", "--testdata", "more").expect(0)
    assert list(report.cases) == ["sample/1", "private/1"]


@needs_linux
@pytest.mark.parametrize("command", ["add sum tiny", "new other --from -"])
def test_tiny_input_is_read_under_a_cap_on_address_space(space, command):
    payload = json.dumps({"name": "Other", "tests": [{"input": "1 2\n", "output": "3\n"}]})
    given = "2 2\n" if command.startswith("add") else payload
    space.problem().helpers()
    judge_after(space, "ulimit -v 500000", *command.split(), stdin=given).expect(0)
