"""How the place and the extent of a difference are shown."""

import re

import pytest

from judge.tests.sources import UNHEX
from judge.tests.workspace import CAT


def test_column_counts_characters_and_long_lines_are_cut(space):
    start = "first\n" + "é" * 5000
    space.problem(UNHEX, cases={"1": ((start + "b" * 5000).encode().hex(), start + "a" * 5000)})
    message = space.report().case["message"]
    assert message.startswith("first difference at line 2, column 5001")
    *_, got, caret = message.splitlines()
    assert got[caret.index("^") - 1 :].startswith("éb")
    assert len(message) < 500


def test_difference_has_context_extent_and_the_whole_output(space):
    answer = "".join(f"{n}\n" for n in range(1, 1001))
    printed = "".join(f"{n + (n > 663)}\n" for n in range(1, 1001))
    shown = space.problem(CAT, cases={"1": (printed, answer)}).judge().expect(1).out
    assert "337 of 1,000 lines differ" in shown
    expected, got = re.search(r"(?s)expected(.*)got(.*?)output", shown).groups()
    assert expected.split()[2::3] == ["662", "663", "664", "665", "666"]
    assert re.search(r"663 \| 663\n( +664 \| 66)5\n +\^\n +665 \| 666\n +666 \| 667\n", got)
    assert space.read(re.search(r"output +(\S+)", shown)[1]).decode() == printed


@pytest.mark.parametrize(
    ("printed", "answer", "settings", "extent"),
    [
        ("1 2\n9 4 9", "1 2 3 4 5", {"compare": "tokens"}, "2 of 5 words differ"),
        ("1\n", "1\n2\n3\n", {}, "2 of 3 lines differ"),
        ("9\n2 \n0.50\n", "1\n2\n0.5\n", {"tolerance": 0.01}, "1 of 3 lines differs"),
    ],
    ids=["words", "short", "forgiven"],
)
def test_extent_counts_what_the_comparison_would(space, printed, answer, settings, extent):
    space.problem(CAT, cases={"1": (printed, answer)}, **settings).judge().expect(1, f" {extent}\n")
