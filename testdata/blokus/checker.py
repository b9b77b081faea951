"""`checker.py INPUT OUTPUT ANSWER` reads the answers of Blokus as a teacher would, and marks them.

An answer is a number or NONE at the end of a line. Prompts, labels, banners and spacing are free,
but each answer must be right, alone, and in its place.
"""

import re
import sys
from collections import Counter
from itertools import groupby, takewhile
from typing import NamedTuple

CONTEST_LINES = ["J1 0 1 1", "J1 90 2 1", "F9 180 2 4", "B3 270 1 3", "B9 270 2 1"]
MOST_SHOWN = 8
REACH = 200  # only so many characters at the end of a line are read
ACCEPTED, REJECTED, PARTIAL = 0, 1, 7

COLOUR = re.compile("\x1b\\[[0-9;]*[A-Za-z]")
ECHOED_INPUT = re.compile(r"\b[a-j](10|[1-9])[ ,]+(0|90|180|270)[ ,]+[12][ ,]+[1-4]\b")
TOKEN = re.compile(
    r"""(?P<label>[0-9]++[.:)])
    | (?P<value>(?:(?<!\S)-)?[0-9]+ | none(?![a-z])[.!]?)
    | (?P<joiner>(?:or|and)(?![a-z]) | [,;/|])
    | (?P<word>(?:(?!none)[a-z\x80-\xff])+)
    | (?P<sign>\S)
    """,
    re.VERBOSE,
)


class Line(NamedTuple):
    """A line that ends in an answer, or in several guesses."""

    values: list[str]
    last_word: str  # of those before the values; "" if there is none


def read_line(text: str) -> Line | None:
    text = ECHOED_INPUT.sub(":", COLOUR.sub("", text).rstrip()[-REACH:].lower())
    tokens = list(TOKEN.finditer(text))
    values: list[str] = []
    while tokens and (tokens[-1]["value"] or (values and tokens[-1]["joiner"])):
        if value := tokens.pop()["value"]:
            values.insert(0, "NONE" if value.startswith("none") else str(int(value)))
    words = [token[0] for token in tokens if token["word"]]
    return Line(values, words[-1] if words else "") if values else None


def counts_up(lines: list[Line], start: int = 1) -> bool:
    numbered = enumerate(lines, start)
    return len(lines) > 1 and all(line.values[0] == str(number) for number, line in numbered)


def without_prompts(lines: list[Line], wanted: int) -> list[Line]:
    """Pass over such lines as `Enter line 2` or `Line 2 of 5`, if they stand between answers."""
    worded = sorted((line for line in lines if line.last_word), key=lambda line: line.last_word)
    prompt_words, left = set(), len(lines)
    for word, same_word in groupby(worded, lambda line: line.last_word):
        alike = list(same_word)
        never_changes = len(alike) > 2 and all(line == alike[0] for line in alike) and left > wanted
        others = left - len(alike)
        # A program that crashes has printed one more prompt than it has answers.
        has_answers = others >= wanted or others >= len(alike) - 1 > 1
        if has_answers and (never_changes or counts_up(alike) or counts_up(alike, start=0)):
            prompt_words.add(word)
            left = others
    return [line for line in lines if line.last_word not in prompt_words]


def without_banner(lines: list[Line], wanted: int) -> list[Line]:
    """Pass over first lines such as `Contest #3`, but not one that is worded as the answers are."""
    uses = Counter(line.last_word for line in lines)

    def is_banner(line: Line) -> bool:
        is_like_the_answers = line.last_word and uses[line.last_word] >= max(wanted, 2)
        is_date = len(line.values) == 3 and len(line.values[-1]) == 4
        return (
            bool(line.last_word or is_date)
            and line.values[-1] != "NONE"
            and not is_like_the_answers
        )

    surplus = lines[: max(len(lines) - wanted, 0)]
    return lines[len(list(takewhile(is_banner, surplus))) :]


def read_answers(output: str, wanted: int) -> list[str]:
    """Give what stands in each answer's place. Several guesses are joined, and so are wrong."""
    lines = [line for text in output.split("\n") if (line := read_line(text))]
    lines = without_banner(without_prompts(lines, wanted), wanted)
    if counts_up(lines) and all(len(line.values) == 2 for line in lines):  # as in `Output 2 8`
        return [line.values[1] for line in lines]
    return [" or ".join(line.values) for line in lines]


def shown(text: str) -> str:
    text = re.sub("[^ -~]", "?", text[:31])
    return text if len(text) <= 30 else text[:27] + "..."


def check(given: str, output: str, answer: str, is_whole: bool = True) -> tuple[float, list[str]]:
    """The share of the marks that an output earns, and the lines that say why."""
    queries = [line.strip() for line in given.split("\n") if line.replace(",", "").strip()]
    wanted = answer.split()
    got = read_answers(output, len(wanted))
    wrong = [index for index, value in enumerate(wanted) if got[index : index + 1] != [value]]

    message = []
    if wrong:
        verb = "is" if len(wrong) == 1 else "are"
        message.append(f"{len(wrong):,} of {len(wanted):,} answers {verb} wrong")
    for index in wrong[:MOST_SHOWN]:
        ours = shown(got[index]) if index < len(got) else "no line that ends in a number or NONE"
        message.append(f"for {shown(queries[index])} expected {wanted[index]}, got {ours}")
    if queries == CONTEST_LINES:  # a right answer keeps its marks, whatever follows
        return (len(wanted) - len(wrong)) / len(wanted), message
    if len(got) > len(wanted):
        message.append(f"answers: expected {len(wanted):,}, got {len(got):,}")
    if not is_whole:
        message.append(f"the output is far too long; only {len(output):,} bytes were read")
    return (0 if message else 1), message


def main() -> int:
    input_path, output_path, answer_path = sys.argv[1:]
    with open(input_path, encoding="latin-1") as file:
        given = file.read()
    with open(answer_path, encoding="latin-1") as file:
        answer = file.read()
    with open(output_path, encoding="latin-1") as file:
        output = file.read(2**15 + 256 * len(answer))
        is_whole = not file.read(1)
    share, message = check(given, output, answer, is_whole)
    if 0 < share < 1:
        message.insert(0, f"points {share}")
    sys.stderr.writelines(line + "\n" for line in message)
    return ACCEPTED if share == 1 else PARTIAL if share else REJECTED


if __name__ == "__main__":
    sys.exit(main())
