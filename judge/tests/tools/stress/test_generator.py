"""Generated inputs, and who is blamed when one cannot be made."""

import pytest

from judge.tests.sources import VALIDATOR
from judge.tests.steps import SEEDED_STRESS
from judge.tests.workspace import WRONG


def test_generators_line_ends_are_cleaned_as_a_stored_cases_are(space):
    space.problem(WRONG).helpers(
        generator=r"import random; print(random.randint(1, 1), 2, end='\r\n')"
    )
    space.judge(*SEEDED_STRESS, "--save", "new").expect(1, "WA  seed 1:")
    assert space.read("testdata/sum/hidden/new.in") == b"1 2\n"


@pytest.mark.parametrize(
    ("helper", "complaint"),
    [
        ({"generator": "1 / 0"}, "generate.py 1 raised an exception"),
        ({"generator": "print('one two')"}, "the generator or a helper is broken"),
        ({"reference": "1 / 0"}, "ZeroDivisionError"),
        ({"reference": "def"}, "reference.py does not compile"),
    ],
)
def test_broken_helper_is_not_the_solutions_fault(space, helper, complaint):
    space.problem().helpers(**helper).judge(*SEEDED_STRESS).expect(2, complaint)


def test_missing_helper_is_named(space):
    space.problem().judge(*SEEDED_STRESS).expect(2, "has no reference.py")
    space.write("testdata/sum/reference.py", "")
    space.judge(*SEEDED_STRESS).expect(2, "has no generate.py")


def test_generator_that_breaks_the_rules_is_blamed(space):
    space.problem().helpers(generator="print(5000, 1)").write(
        "testdata/sum/validator.py", VALIDATOR
    )
    space.judge("stress", "sum").expect(2, "the generator or a helper", "a is too large")
