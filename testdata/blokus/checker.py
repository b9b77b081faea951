"""`checker.py INPUT OUTPUT ANSWER` reads the answers of Blokus as a teacher would, and marks them.

Prompts, labels, banners and spacing are free. An answer that is read as wrong loses its marks only
if the reading is sure; otherwise the output is unreadable.
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

CONTEST_LINES = ["J1 0 1 1", "J1 90 2 1", "F9 180 2 4", "B3 270 1 3", "B9 270 2 1"]
MOST_SHOWN = 8
MOST_IN_BANNERS = 20
ACCEPTED, REJECTED, UNREADABLE, PARTIAL = 0, 1, 2, 7

COLOUR_OR_DATE = re.compile(r"\x1b\[[0-9;]*[a-z]|\b\d\d?[/.-]\d\d?[/.-]20\d\d\b")
FIELDS = r"\b([a-j](?:10|[1-9]))", "(0|90|180|270)", "([12])", r"([1-4])\b"
ECHOED_INPUT = re.compile(r"[^\d\n]{1,20}".join(FIELDS))
VALUE = r"(?:(?<!\S)-)?[0-9]+|none(?![a-z]| if| when)"
TOKEN = re.compile(rf"(?P<value>{VALUE})|(?P<word>(?:(?!none)[a-z\x80-\xff])+|\n)")


class UnreadableError(Exception):
    """It is not clear what an output says."""


class Value(NamedTuple):
    """A number or NONE. Those that one statement of the program prints have the same place."""

    text: str
    place: tuple[str, int]  # the last word before it on its line, and how many values came since
    end: int


def find_values(text: str) -> list[Value]:
    values, word, count = [], "\n", 0
    for token in TOKEN.finditer(text):
        if token["value"]:
            values.append(Value(token[0].lstrip("0").upper() or "0", (word, count), token.end()))
        word, count = (word, count + 1) if token["value"] else (token[0], 0)
    return values


def without_labels(values: list[Value], wanted: int) -> list[Value]:
    """Drop what counts up, as in `Line 2`, and what every prompt repeats, as in `of 5`."""
    by_place: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for value in values:
        by_place[value.place][value.text] += 1
    for place, seen in by_place.items():
        others = [value for value in values if value.place != place]
        numbers = list(map(str, range(len(seen) + 1)))
        counts_up = len(seen) > 1 and list(seen) in (numbers[:-1], numbers[1:])
        is_constant = len(seen) == 1 and len(others) >= wanted <= seen.total() > 1
        values = others if counts_up or is_constant else values
    return values


def without_banners(values: list[Value], wanted: int) -> list[Value]:
    """Drop what comes before and after the answers, if only one choice of that is worded apart."""
    choices = []
    for start in range(min(len(values) - wanted, MOST_IN_BANNERS) + 1):
        inside, outside = values[start : start + wanted], values[:start] + values[start + wanted :]
        words = {"\n", *(value.place[0] for value in inside)}
        if all(value.place[0] not in words for value in outside):
            choices.append(inside)
    return choices[0] if len(choices) == 1 else values


def read_answers(output: str, queries: list[str], wanted: list[str]) -> list[str]:
    """Give what stands in each answer's place, or raise if a right one might be taken for wrong."""
    text = COLOUR_OR_DATE.sub("", output.lower())
    echoes = [" ".join(fields).upper() for fields in ECHOED_INPUT.findall(text)]
    if echoes != queries and sorted(echoes) == sorted(queries):
        raise UnreadableError("the lines are answered in another order")
    is_plain = all(re.fullmatch(rf"\s*({VALUE})?\s*", line) for line in text.split("\n"))
    text = ECHOED_INPUT.sub("echo", text)
    values = find_values(text)
    if not is_plain and [value.text for value in values[: len(wanted)]] != wanted:
        values = without_banners(without_labels(values, len(wanted)), len(wanted))
    got = [value.text for value in values]
    if got[: len(wanted)] == wanted or (is_plain and len(got) == len(wanted)):
        return got

    right = [value for value, answer in zip(values, wanted, strict=False) if value.text == answer]
    anywhere = Counter(each.lstrip("-") for each in got) & Counter(wanted)
    if len(got) > len(wanted) or anywhere.total() > len(right):
        raise UnreadableError("it is not clear which number is the answer to which line")
    if len(got) == 1 and queries == CONTEST_LINES:
        raise UnreadableError("it answers one line, and may be meant to be run again for each")
    end = values[-1].end if values else 0
    says_more = set(re.findall("[a-z]+", text[end:])) - set(re.findall("[a-z]+", text[:end]))
    is_cut_short = values == right and not says_more
    is_worded_alike = {value.place for value in values} == {value.place for value in right}
    is_worded_alike &= len(set(got)) > 1 and all(len(each) < 3 for each in set(got) - {"NONE"})
    if not (is_plain or (is_worded_alike if len(got) == len(wanted) else is_cut_short)):
        raise UnreadableError("it is not clear which words are the answers")
    return got


def check(given: str, output: str, answer: str, is_whole: bool = True) -> tuple[float, list[str]]:
    """The share of the marks that an output earns, and the lines that say why."""
    queries = [line.strip() for line in given.split("\n") if line.replace(",", "").strip()]
    wanted = answer.split()
    got = read_answers(output, queries, wanted)
    wrong = [index for index, value in enumerate(wanted) if got[index : index + 1] != [value]]

    verb = "is" if len(wrong) == 1 else "are"
    message = [f"{len(wrong):,} of {len(wanted):,} answers {verb} wrong"] if wrong else []
    for index in wrong[:MOST_SHOWN]:
        ours = f"got {got[index][:30]}" if index < len(got) else "and no answer came"
        message.append(f"for {queries[index][:30]} expected {wanted[index]}, {ours}")
    if queries == CONTEST_LINES:  # a right answer keeps its marks, whatever follows
        return (len(wanted) - len(wrong)) / len(wanted), message
    if len(got) > len(wanted) or not is_whole:
        message.append(f"more follows the {len(wanted):,} answers")
    return (0 if message else 1), message


def main() -> int:
    given, answer = (Path(path).read_text("latin-1") for path in sys.argv[1::2])
    with open(sys.argv[2], encoding="latin-1") as file:
        output = file.read(2**15 + 256 * len(answer))
        is_whole = not file.read(1)
    try:
        share, message = check(given, output, answer, is_whole)
    except UnreadableError as doubt:
        print(doubt, file=sys.stderr)
        return UNREADABLE
    if 0 < share < 1:
        message.insert(0, f"points {share}")
    sys.stderr.writelines(line + "\n" for line in message)
    return ACCEPTED if share == 1 else PARTIAL if share else REJECTED


if __name__ == "__main__":
    sys.exit(main())
