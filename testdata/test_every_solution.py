"""What the three solutions have in common."""

import subprocess
import sys

import pytest

from testdata.drawing import ROOT

SAMPLES = {"ants": "statement", "blokus": "statement", "mouse": "answers"}


@pytest.mark.parametrize("problem", SAMPLES)
def test_clang_has_no_warning(solution_to, problem):
    assert solution_to(problem).compile("clang++", "-fsyntax-only").returncode == 0


@pytest.mark.parametrize("problem", SAMPLES)
def test_untidy_file_reads_as_a_clean_one(solution_to, problem):
    sample = ROOT / "testdata" / problem / "sample" / SAMPLES[problem]
    text, expected = (sample.with_suffix(suffix).read_text() for suffix in (".in", ".out"))
    spellings = [
        text.replace("\n", "\r\n"),
        "\ufeff" + text,
        "\ufeff\r\n" + text,
        text.rstrip("\n"),
        text.swapcase(),
        "\n " + text.replace(" ", " \t ").replace("\n", " \n\n\t"),
    ]
    answers = set(map(solution_to(problem).answer, spellings))
    assert answers == {expected}


def stored_cases(folder):
    """Each case's name, input and answer. A dialogue is all that is sent and all that returns."""
    for path in folder.rglob("*.in"):
        yield path.name, path.read_bytes(), path.with_suffix(".out").read_bytes()
    for path in folder.rglob("*.interaction"):
        lines = path.read_bytes().splitlines(keepends=True)
        sent, replies = (b"".join(line[1:] for line in lines if line[0] == mark) for mark in b"<>")
        yield path.name, sent, replies


@pytest.mark.parametrize("problem", SAMPLES)
def test_solution_and_stored_answers_are_exactly_the_references(solution_to, problem):
    """A checker forgives an attempt its layout. Our own work gets no such allowance."""
    folder = ROOT / "testdata" / problem
    cases = list(stored_cases(folder))
    assert cases
    for name, given, stored in cases:
        reference = [sys.executable, folder / "reference.py"]
        expected = subprocess.run(reference, input=given, capture_output=True, check=True).stdout
        assert stored == expected, name
        assert solution_to(problem).answer(given.decode()).encode() == expected, name
