"""What no stored case can check in the solution to Blokus."""

import pytest


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("K1 0 1 1", "row"),
        ("@1 0 1 1", "row"),
        ("\ufeffA1 0 1 1", "row"),
        ("A11 0 1 1", "column"),
        ("A0 0 1 1", "column"),
        ("A 0 1 1", "column"),
        ("A1x 0 1 1", "column"),
        ("A4294967297 0 1 1", "column"),
        ("A1 45 1 1", "rotation"),
        ("A1 360 1 1", "rotation"),
        ("A1 -90 1 1", "rotation"),
        ("A1 0 0 1", "first tile"),
        ("A1 0 3 1", "first tile"),
        ("A1 0 1 0", "second tile"),
        ("A1 0 1 5", "second tile"),
        ("A1 0 1", "four fields"),
        ("A1 0 1 1 1", "four fields"),
    ],
)
def test_bad_line_is_named_and_earlier_answers_stay(solution, line, fault):
    printed, complaint = solution.refusal(f"F4 0 2 1\n\n{line}\nF4 0 2 1\n")
    assert printed == "16\n"
    assert complaint.startswith("line 3: ") and fault in complaint
