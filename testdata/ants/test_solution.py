"""What no stored case can check in the solution to Ants."""

import pytest

from testdata.ants import reference


@pytest.mark.parametrize(
    ("given", "line", "fault"),
    [
        ("", 1, "missing"),
        ("5 5 T\n", 2, "missing"),
        ("0 5 T\n", 1, "off the board"),
        ("5 5 T\n\n5 12 T\n", 3, "off the board"),
        ("4294967301 5 T\n", 1, "off the board"),
        ("5 5 X\n", 1, "heading must be"),
        ("5 5 TR\n", 1, "heading must be"),
        ("5 5\n", 1, "such as 5 5 T"),
        ("5 5 T 1\n", 1, "such as 5 5 T"),
        ("-5 5 T\n", 1, "such as 5 5 T"),
        ("5 5x T\n", 1, "such as 5 5 T"),
        ("5 5 T\n\ufeff5 5 T\n", 2, "such as 5 5 T"),
    ],
)
def test_bad_start_names_its_line_and_fault(solution, given, line, fault):
    printed, complaint = solution.refusal(given)
    assert printed == ""
    assert complaint.startswith(f"line {line}: ") and fault in complaint


def test_count_of_a_million_digits(solution):
    states, _ = reference.history((frozenset(), ((8, 5, "T"), (4, 6, "T"))))
    expected = reference.display(states[pow(10, 10**6, len(states))])
    assert solution.answer("8 5 T\n4 6 T\n1" + "0" * 10**6) == expected + "\n"
