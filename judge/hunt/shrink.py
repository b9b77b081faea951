"""Making a failing input small. This knows nothing of programs: it proposes, and is told."""

import re
from collections.abc import Callable, Iterator

# Takes inputs lazily, and returns the index of the first that still fails in the same way.
FirstFailing = Callable[[Iterator[bytes]], int | None]

# Proposes smaller inputs from a given site onwards, each with the site that it changes.
Pass = Callable[[bytes, int], Iterator[tuple[int, bytes]]]

_NUMBER = re.compile(rb"[0-9]+")
_LONGEST_NUMBER = 30  # digits; longer ones are cut, not divided


def shrink(given: bytes, first_failing: FirstFailing) -> bytes:
    """Each proposal is shorter than its input, or as long with a smaller number, so this ends."""
    rejected: set[int] = set()

    def exhaust(propose: Pass, given: bytes) -> bytes:
        """After a success a pass resumes at the same site, as earlier ones seldom improve."""
        site = 0
        while True:
            offered: list[tuple[int, bytes]] = []
            found = first_failing(_untried(propose(given, site), rejected, offered))
            rejected.update(hash(proposal) for _, proposal in offered[:found])
            if found is None:
                return given
            site, given = offered[found]

    while True:
        before = given
        for propose in _drop_lines, _merge_numbers, _drop_words, _lower_numbers:
            given = exhaust(propose, given)
        if given == before:
            return given


def _untried(
    proposals: Iterator[tuple[int, bytes]], rejected: set[int], offered: list[tuple[int, bytes]]
) -> Iterator[bytes]:
    seen = set(rejected)
    for site, proposal in proposals:
        if hash(proposal) not in seen and proposal.strip():
            seen.add(hash(proposal))
            offered.append((site, proposal))
            yield proposal


def _spans(length: int) -> Iterator[tuple[int, int]]:
    """Halves, then quarters, down to single items; each time from the end."""
    size = length
    while size > 1:
        size = (size + 1) // 2
        yield from ((max(end - size, 0), end) for end in range(length, 0, -size))


def _recounted(head: bytes, old: int, dropped: int) -> Iterator[bytes]:
    """Inputs often say how many items follow, so also lower the nearest such count."""
    counts = list(re.finditer(rb"(?<!\S)%d(?!\S)" % old, head))
    for count in counts[-1:]:
        yield b"%b%d%b" % (head[: count.start()], old - dropped, head[count.end() :])


def _drop_lines(given: bytes, _site: int) -> Iterator[tuple[int, bytes]]:
    lines = given.splitlines(keepends=True)
    for start, end in _spans(len(lines)):
        if start > 0:
            rest = b"".join(lines[1:start] + lines[end:])
            yield from (
                (0, head + rest) for head in _recounted(lines[0], len(lines) - 1, end - start)
            )
        yield 0, b"".join(lines[:start] + lines[end:])


def _merge_numbers(given: bytes, site: int) -> Iterator[tuple[int, bytes]]:
    """Two lines that each hold a count, such as of steps, may act as one that holds their sum."""
    lines = given.splitlines(keepends=True)
    for row in range(site, len(lines) - 1):
        pair = [line.strip() for line in lines[row : row + 2]]
        if all(word.isdigit() and len(word) <= _LONGEST_NUMBER for word in pair):
            yield row, b"".join([*lines[:row], b"%d\n" % sum(map(int, pair)), *lines[row + 2 :]])


def _drop_words(given: bytes, site: int) -> Iterator[tuple[int, bytes]]:
    lines = given.splitlines(keepends=True)
    for row in range(site, len(lines)):
        words = lines[row].split()
        head, tail = b"".join(lines[:row]), b"".join(lines[row + 1 :])
        for start, end in _spans(len(words)):
            rest = b" ".join(words[:start] + words[end:]) + b"\n" + tail
            yield from ((row, new + rest) for new in _recounted(head, len(words), end - start))
            yield row, head + rest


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
