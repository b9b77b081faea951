"""The hints that are added to the compiler's words."""

from pathlib import Path

import pytest

from judge.core.build.cpp import diagnostics

GCC = """a b.cpp: In function 'int main()':
a b.cpp:3:9: warning: unused variable 'x' [-Wunused-variable]
    3 |     int x; // c.cpp:1:1: error: only quoted
      |         ^
lib/c.h:7:1: error: expected ';': it is missing
a b.cpp:4:2: note: in expansion of macro 'M'
collect2: error: ld returned 1 exit status"""


def test_messages_are_read_as_diagnostics():
    warning, error, note, linker = diagnostics.parse(GCC)
    assert (warning.file, warning.line, warning.column) == ("a b.cpp", 3, 9)
    assert (warning.kind, warning.option) == ("warning", "[-Wunused-variable]")
    assert (error.kind, error.message, error.option) == ("error", "expected ';': it is missing", "")
    assert (linker.file, linker.line, linker.column) == ("collect2", 0, 0)
    assert (note.kind, note.line) == ("note", 4)
    assert diagnostics.blames_source(GCC, Path("lib/c.h"))
    assert not diagnostics.blames_source(GCC, Path("a b.cpp"))


@pytest.mark.parametrize(
    "message", ["ext/rope: No such file or directory", "'ext/rope' file not found"]
)
def test_missing_header_is_read_from_either_compiler(message):
    [error] = diagnostics.errors(f"a.cpp:1:10: fatal error: {message}")
    assert error.missing_header == "ext/rope"


def test_any_diagnostic_reads_back(chance):
    for _ in range(500):
        file = "".join(chance.choices("aé1 ./-_()", k=chance.randrange(9))).join(["f", ".cpp"])
        line, column = chance.randint(1, 10**6), chance.randrange(3)
        kind = chance.choice(["error", "warning", "note"])
        message = "".join(chance.choices(["x", ":", "1", " ", ": error: "], k=chance.randrange(6)))
        place = f"{file}:{line}:{column}" if column else f"{file}:{line}"
        text = f"{place}: {kind}: {message}"
        wanted = diagnostics.Diagnostic(text, file, line, column, kind, message)
        assert diagnostics.parse(f"In file included from x:1:\n{text}\n  1 | {text}") == [wanted]


def test_library_overloads_do_not_bury_an_error(space):
    failed = space.problem(
        "#include <iostream>\nstruct A {} a;\nint main() { std::cout << a; }"
    ).judge()
    assert "candidate" not in failed.expect(1, "solution.cpp:3:", "std::cout << a").out


def test_nested_notes_do_not_bury_a_second_error():
    """The layout is that of g++ 16."""
    first = "a.cpp:7:12: error: no match for 'operator<<'\n    7 |  std::cout << v;"
    candidate = """In file included from /opt/conda/include/c++/ostream:42,
                 from a.cpp:1:
    • candidate 1: 'operator<<(int)'
      /opt/conda/include/c++/bits/ostream.h:116:7:
        116 |       operator<<(int)
      • no known conversion for argument 1
"""
    second = "a.cpp:9:2: error: 'x' was not declared in this scope\n    9 |  x = 1;"
    messages = f"{first}\n  • there are 47 candidates\n{candidate * 47}{second}"
    assert diagnostics.without_overload_notes(messages) == f"{first}\n{second}"
