"""What the three solutions have in common."""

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
