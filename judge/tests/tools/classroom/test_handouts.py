"""The texts that go back to the students."""

import re

from judge.tests.classes import mark
from judge.tests.subtasks import marked_problem, wrong_above
from judge.tests.workspace import SUM, adder

CLASS = {
    "ada.cpp": wrong_above(600),
    "bob.cpp": adder(before="assert(a < 600); int unused;"),
    "cy.cpp": "#include <vector>\nstd::vector<void> v;",
    "Дина.py": "import json\njson.loads('')",
}


def texts(space, *flags):
    mark(space, CLASS, *flags)
    found = {path.stem: path.read_text() for path in space.root.glob("results/*.txt")}
    for name, text in found.items():
        assert not re.search(r"/(tmp|usr|lib)|judge|checker|\.build|class/|WA|RE\b|%", text), text
        assert not any(f"{other}." in text for other in found.keys() - {name})
    return found


def test_text_tells_each_fault_once_and_holds_no_hidden_case(space):
    blind = texts(marked_problem(space, SUM))
    assert "You earned 40/100 marks.\n    small: 30/30\n" in blind["ada"]
    assert blind["ada"].count("what was expected") == 1 and "90" not in blind["ada"]
    assert "unused" in blind["bob"] and "The compiler said" in blind["cy"]
    assert "raised an exception at Дина.py:2" in blind["Дина"]

    open_ = texts(space, "--no-blind")
    assert open_["ada"].count("input     900 1") == 1 and "bob.cpp:11" in open_["bob"]


def test_failing_sample_is_shown_and_costs_no_marks(space):
    marked_problem(space, SUM).case("sample/big", "700 5", "705")
    text = texts(space)["ada"]
    assert "You earned 40/100" in text
    assert re.search(r"sample/big:\n +input +700 5\n +expected +705\n(.*\n)? +printed +\S", text)
