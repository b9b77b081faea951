"""Reading a stored dialogue."""

from judge.core.problem.dialogue_file import read_dialogue
from judge.tests.fuzzing import check_damaged_copies, write_scratch


def test_dialogue_keeps_its_lines_and_their_numbers(chance, tmp_path):
    for _ in range(200):
        rows = [*chance.choices([b"<1 2", b">3", b"", b"<", b"> <x ", b" "], k=9), b">"]
        path = write_scratch(tmp_path / "talk", [chance.choice([b"\n", b"\r\n"]).join(rows)])
        assert list(read_dialogue(path)) == [
            (number, row[:1] == b">", row[1:] + b"\n")
            for number, row in enumerate(rows, 1)
            if row.strip()
        ]


def test_damaged_file_is_read_or_refused_by_name(chance, tmp_path):
    check_damaged_copies(chance, tmp_path, lambda path: list(read_dialogue(path)), b"<1 2\n>3\n")
