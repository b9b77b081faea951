"""Making a failing input's text small. It knows nothing of programs: it proposes, and is told."""

import re
from array import array
from collections.abc import Callable, Iterator
from itertools import takewhile

# Takes inputs lazily, and returns the first that is valid and still fails in the same way.
FirstFailing = Callable[[Iterator[bytes]], bytes | None]

# Proposes smaller inputs from a given offset onwards, each with the offset that it changes.
Pass = Callable[[bytes, int], Iterator[tuple[int, bytes]]]

_NUMBER = re.compile(rb"[0-9]+")
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_WORD = re.compile(rb"\S+")
_LONGEST_NUMBER = 30  # digits; longer ones are cut, not divided
_COUNT_REACH = 4096  # bytes before a list, in which its count is looked for


def shrink(
    given: bytes, first_failing: FirstFailing, in_time: Callable[[], bool] = lambda: True
) -> bytes:
    """Each proposal is shorter than its input, or as long with a smaller number, so this ends.

    An input may be megabytes long, so proposals are remembered only by their hashes.
    """
    rejected: set[int] = set()

    def untried(proposals: Iterator[tuple[int, bytes]], offered: dict[int, int]) -> Iterator[bytes]:
        for site, proposal in proposals:
            if not in_time():
                return
            mark = hash(proposal)
            if mark not in rejected and mark not in offered and proposal and not proposal.isspace():
                offered[mark] = site
                yield proposal

    def exhaust(propose: Pass, given: bytes) -> bytes:
        """After a success a pass resumes at the same site, as earlier ones seldom improve."""
        site = 0
        while in_time():
            offered: dict[int, int] = {}
            found = first_failing(untried(propose(given, site), offered))
            rejected.update(takewhile(hash(found).__ne__, offered))
            if found is None:
                break
            site, given = offered[hash(found)], found
        return given

    while True:
        before = given
        for propose in _drop_lines, _merge_numbers, _drop_words, _lower_numbers:
            given = exhaust(propose, given)
        if given == before:
            return given


def spans(length: int, least: int = 1) -> Iterator[tuple[int, int]]:
    """Halves, then quarters, down to single items; each time from the end."""
    size = length
    while size > least:
        size = (size + 1) // 2
        yield from ((max(end - size, 0), end) for end in range(length, 0, -size))


def _recounted(head: bytes, old: int, dropped: int) -> Iterator[bytes]:
    """Inputs often say how many items follow, so also lower the nearest such count."""
    for said in old, old + 1:  # a tree has one vertex more than it has edges
        counts = re.compile(rb"(?<!\S)%d(?!\S)" % said).finditer(
            head, max(len(head) - _COUNT_REACH, 0)
        )
        for count in list(counts)[-1:]:
            yield b"%b%d%b" % (head[: count.start()], said - dropped, head[count.end() :])


def _drop_lines(given: bytes, _site: int) -> Iterator[tuple[int, bytes]]:
    starts = array("I", (line.start() for line in _LINE.finditer(given)))
    lines = len(starts)
    starts.append(len(given))
    for start, end in spans(lines):
        if start > 0:
            rest = given[starts[1] : starts[start]] + given[starts[end] :]
            yield from (
                (0, head + rest) for head in _recounted(given[: starts[1]], lines - 1, end - start)
            )
        yield 0, given[: starts[start]] + given[starts[end] :]


def _merge_numbers(given: bytes, site: int) -> Iterator[tuple[int, bytes]]:
    """Two lines that each hold a count, such as of steps, may act as one that holds their sum."""
    count = rb"[ \t]*([0-9]{1,%d})[ \t]*\n" % _LONGEST_NUMBER
    for pair in re.compile(rb"(?m)^(?=(%b%b))" % (count, count)).finditer(given, site):
        total = b"%d\n" % (int(pair[2]) + int(pair[3]))
        yield pair.start(), given[: pair.start()] + total + given[pair.end(1) :]


def _drop_words(given: bytes, site: int) -> Iterator[tuple[int, bytes]]:
    for line in _LINE.finditer(given, site):
        head, tail, text = given[: line.start()], given[line.end() :], line[0]
        starts = array("I", (word.start() for word in _WORD.finditer(text)))
        words = len(starts)
        starts.append(len(text))
        for start, end in spans(words):
            rest = (text[: starts[start]] + text[starts[end] :]).strip() + b"\n" + tail
            yield from ((line.start(), new + rest) for new in _recounted(head, words, end - start))
            yield line.start(), head + rest


def _lower_numbers(given: bytes, site: int) -> Iterator[tuple[int, bytes]]:
    for number in _NUMBER.finditer(given, site):
        for smaller in _smaller(number[0]):
            yield number.start(), given[: number.start()] + smaller + given[number.end() :]


def _smaller(digits: bytes) -> Iterator[bytes]:
    if len(digits) > _LONGEST_NUMBER:
        half = len(digits) // 2
        yield from (b"0", b"1", digits[-3:], digits[:half], digits[half:])
        return
    value = int(digits)
    last_digits = (value % 10**count for count in (1, 2, len(digits) // 2, len(digits) - 1))
    # The exact threshold is worth its extra runs only where the number is short.
    fractions = (value - max(value >> shift, 1) for shift in range(1, 15 if value < 10**4 else 7))
    for smaller in sorted({0, 1, 2, value // 10, *last_digits, *fractions}):
        if 0 <= smaller < value or (smaller == value and len(str(value)) < len(digits)):
            yield b"%d" % smaller
