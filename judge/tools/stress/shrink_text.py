"""Making the text of a failing input small. It yields smaller candidates; a callback tests them."""

import re
from array import array
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

# Takes inputs lazily, and returns the first that is valid and still fails in the same way.
TryTexts = Callable[[Iterator[bytes]], bytes | None]


class _Candidate(NamedTuple):
    text: bytes
    offset: int = 0  # of the change, where its pass resumes if it succeeds


_NUMBER = re.compile(rb"[0-9]+")
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_WORD = re.compile(rb"\S+")
_LONGEST_NUMBER = 30  # digits; longer ones are cut, not divided
_COUNT_REACH = 4096  # bytes before a list, in which its count is looked for

# It looks ahead, so that each line can be the second of one pair and the first of the next.
_LONE_NUMBER = rb"[ \t]*([0-9]{1,%d})[ \t]*\n" % _LONGEST_NUMBER
_TWO_LONE_NUMBERS = re.compile(rb"(?m)^(?=(%b%b))" % (_LONE_NUMBER, _LONE_NUMBER))


def shrink(text: bytes, try_texts: TryTexts, has_time: Callable[[], bool] = lambda: True) -> bytes:
    """Shrink until a whole round finds nothing.

    Each candidate is shorter than its text, or as long with a smaller number, so this ends.
    """
    rejected: set[int] = set()  # a text may be megabytes long, so only its hash is remembered

    def untried(candidates: Iterator[_Candidate], offsets: dict[int, int]) -> Iterator[bytes]:
        for smaller, offset in takewhile(lambda _: has_time(), candidates):
            if smaller.strip() and hash(smaller) not in rejected and hash(smaller) not in offsets:
                offsets[hash(smaller)] = offset
                yield smaller

    before = None
    while text != before:
        before = text
        for propose in _drop_lines, _merge_numbers, _drop_words, _lower_numbers:
            offset = 0  # after a success a pass resumes there, as earlier places seldom improve
            while has_time():
                offsets: dict[int, int] = {}  # of the candidates, in order
                found = try_texts(untried(propose(text, offset), offsets))
                offered = list(offsets)
                if found is None:
                    rejected.update(offered)
                    break
                # Any after that one were taken, but not judged to the end.
                rejected.update(offered[: offered.index(hash(found))])
                text, offset = found, offsets[hash(found)]
    return text


def spans(length: int, least: int = 1) -> Iterator[tuple[int, int]]:
    """Yield halves, then quarters, down to `least` items; each time from the end."""
    size = length
    while size > least:
        size = (size + 1) // 2
        for end in range(length, 0, -size):
            yield max(end - size, 0), end


def _starts(pattern: re.Pattern[bytes], text: bytes) -> "array[int]":
    """List where each match starts, and then where the text ends."""
    starts = array("I", (match.start() for match in pattern.finditer(text)))
    starts.append(len(text))
    return starts


def _with_count_lowered(head: bytes, items: int, dropped: int) -> Iterator[bytes]:
    """Lower the last number in `head` that could say how many items follow it."""
    for count in items, items + 1:  # a tree has one vertex more than it has edges
        whole_word = re.compile(rb"(?<!\S)%d(?!\S)" % count)
        if matches := list(whole_word.finditer(head, max(len(head) - _COUNT_REACH, 0))):
            last = matches[-1]
            yield b"%b%d%b" % (head[: last.start()], count - dropped, head[last.end() :])


def _drop_lines(text: bytes, _offset: int) -> Iterator[_Candidate]:
    """This pass always starts afresh, with halves of the text."""
    starts = _starts(_LINE, text)
    lines = len(starts) - 1
    for start, end in spans(lines):
        if start > 0:
            first_line = text[: starts[1]]
            rest = text[starts[1] : starts[start]] + text[starts[end] :]
            for new_first_line in _with_count_lowered(first_line, lines - 1, end - start):
                yield _Candidate(new_first_line + rest)
        yield _Candidate(text[: starts[start]] + text[starts[end] :])


def _merge_numbers(text: bytes, offset: int) -> Iterator[_Candidate]:
    """Two lines that each hold a count, such as of steps, may act as one that holds their sum."""
    for pair in _TWO_LONE_NUMBERS.finditer(text, offset):
        both_lines, first, second = pair.groups()
        total = b"%d\n" % (int(first) + int(second))
        start = pair.start()
        yield _Candidate(text[:start] + total + text[start + len(both_lines) :], start)


def _drop_words(text: bytes, offset: int) -> Iterator[_Candidate]:
    for match in _LINE.finditer(text, offset):
        head, line, tail = text[: match.start()], match[0], text[match.end() :]
        starts = _starts(_WORD, line)
        words = len(starts) - 1
        for start, end in spans(words):
            rest = (line[: starts[start]] + line[starts[end] :]).strip() + b"\n" + tail
            for new_head in _with_count_lowered(head, words, end - start):
                yield _Candidate(new_head + rest, match.start())
            yield _Candidate(head + rest, match.start())


def _lower_numbers(text: bytes, offset: int) -> Iterator[_Candidate]:
    for number in _NUMBER.finditer(text, offset):
        for smaller in _smaller_numbers(number[0]):
            start, end = number.span()
            yield _Candidate(text[:start] + smaller + text[end:], start)


def _smaller_numbers(digits: bytes) -> Iterator[bytes]:
    if len(digits) > _LONGEST_NUMBER:
        half = len(digits) // 2
        yield from (b"0", b"1", digits[-3:], digits[:half], digits[half:])
        return
    value = int(digits)
    last_digits = [value % 10**count for count in (1, 2, len(digits) // 2, len(digits) - 1)]
    # The exact threshold is worth its extra runs only where the number is short.
    finest_shift = 14 if value < 10**4 else 6
    near_values = [value - max(value >> shift, 1) for shift in range(1, finest_shift + 1)]
    has_leading_zeros = len(str(value)) < len(digits)
    for smaller in sorted({0, 1, 2, value // 10, *last_digits, *near_values}):
        if 0 <= smaller < value or (smaller == value and has_leading_zeros):
            yield b"%d" % smaller
