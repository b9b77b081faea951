"""Finding the first difference that matters, in bounded memory however long a line is.

Identical bytes are skipped at the speed of memcmp. Where the texts part, `_forgive` either finds
the place where they meet again or gives up. The strides change no result: they forgive a whole
window at once, which is faster for outputs that need forgiving on every line.

"Ours" is from the output, and "theirs" from the answer.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self

from judge.core.files.text import CHUNK, open_regular
from judge.core.grade.comparison.numbers import LONGEST_NUMBER, Tolerance
from judge.core.model import Settings

# With a larger window, malloc may return each one's memory to the system and fetch it again for the
# next, which costs a fifth of the time on a million numbers.
STRIDE = 16 * 1024

_BLANKS = b" \t\r\v\f"
_SPACE = _BLANKS + b"\n"
_NOT_SPACE = bytes(range(256)).translate(None, _SPACE)
_WORD = re.compile(rb"\S+")

_LONGEST_PADDED_LINE = 4096
_LONGEST_PADDING = 16


class Rule(NamedTuple):
    """What a comparison forgives.

    The mode "lines" forgives blanks at the end of a line, and blank lines at the end of the text.
    "tokens" forgives any difference in the space around words, and "exact" forgives nothing.
    """

    mode: str
    tolerance: Tolerance | None = None
    ignore_case: bool = False

    @classmethod
    def of(cls, settings: Settings) -> Self:
        absolute, relative = settings.absolute_tolerance, settings.relative_tolerance
        tolerance = None
        if settings.tolerance is not None:
            tolerance = Tolerance(settings.tolerance, settings.tolerance)
        elif absolute is not None or relative is not None:
            # These two keys follow the ICPC's default validator, which forgives integers too.
            tolerance = Tolerance(absolute or 0, relative or 0, exact_integers=False)
        return cls(settings.compare, tolerance, settings.ignore_case)


class Text(NamedTuple):
    """An open file, which is read by offset."""

    file: BinaryIO
    size: int
    in_lower_case: bool = False

    def read(self, at: int, count: int) -> bytes:
        data = os.pread(self.file.fileno(), count, at)
        return data.lower() if self.in_lower_case else data

    def chunks(self, end: int) -> Iterator[bytes]:
        return (self.read(at, min(CHUNK, end - at)) for at in range(0, end, CHUNK))


@contextmanager
def open_text(path: Path) -> Iterator[Text]:
    with open_regular(path) as file:
        yield Text(file, os.fstat(file.fileno()).st_size)


class Place(NamedTuple):
    """An offset in the output, and the one in the answer that matches it."""

    in_output: int
    in_answer: int

    def advanced(self, output_bytes: int, answer_bytes: int) -> "Place":
        return Place(self.in_output + output_bytes, self.in_answer + answer_bytes)


def first_difference(output: Text, answer: Text, rule: Rule) -> Place | None:
    if rule.ignore_case:
        output, answer = output._replace(in_lower_case=True), answer._replace(in_lower_case=True)
    place = Place(0, 0)
    next_stride_at = 0
    while True:
        same = _count_identical(output, answer, place)
        place = place.advanced(same, same)
        if place.in_output >= output.size and place.in_answer >= answer.size:
            return None
        if rule.mode == "exact":
            return place
        resumed = _forgive(output, answer, place, same, rule)
        if resumed == place:
            return place
        place = resumed
        if place.in_output >= next_stride_at:
            if further := _stride(output, answer, place, rule):
                place = further
            else:
                next_stride_at = place.in_output + STRIDE  # so that one that fails costs little


def _count_identical(output: Text, answer: Text, place: Place) -> int:
    """Count the bytes that are the same from this place on."""
    same, window = 0, 256
    while True:
        ours = output.read(place.in_output + same, window)
        theirs = answer.read(place.in_answer + same, window)
        if ours != theirs:
            return same + _common_prefix_length(ours, theirs)
        same += len(ours)
        if len(ours) < window:
            return same
        window = min(4 * window, CHUNK)


def _common_prefix_length(ours: bytes, theirs: bytes) -> int:
    # As two large numbers, their XOR begins at the first byte that differs. It saves a slow loop.
    size = min(len(ours), len(theirs))
    differing = int.from_bytes(ours[:size]) ^ int.from_bytes(theirs[:size])
    return size - (differing.bit_length() + 7) // 8


def _forgive(output: Text, answer: Text, place: Place, same: int, rule: Rule) -> Place:
    """Find where to resume after a difference that follows `same` identical bytes.

    It returns the place itself if the difference matters. Any other is at a word's edge in both.
    """
    in_output, in_answer = place
    behind = min(same, LONGEST_NUMBER + 1)
    backwards = output.read(in_output - behind, behind)[::-1]
    word_so_far = _WORD.match(backwards)
    begun = word_so_far.end() if word_so_far else 0
    if rule.tolerance:
        ours, theirs = _word_at(output, in_output - begun), _word_at(answer, in_answer - begun)
        if ours != theirs and rule.tolerance.allows(ours, theirs):
            return place.advanced(len(ours) - begun, len(theirs) - begun)

    if rule.mode == "tokens":
        a_word_goes_on = output.read(in_output, 1).strip() or answer.read(in_answer, 1).strip()
        if begun and a_word_goes_on:
            return place
        return Place(_skip(output, in_output, _SPACE), _skip(answer, in_answer, _SPACE))

    our_end, their_end = _skip(output, in_output, _BLANKS), _skip(answer, in_answer, _BLANKS)
    next_bytes = output.read(our_end, 1) + answer.read(their_end, 1)
    if next_bytes == b"\n\n":
        return Place(our_end + 1, their_end + 1)
    if next_bytes in (b"\n", b""):  # one text is over, so the other may hold only blank lines
        return Place(_skip(output, our_end, _SPACE), _skip(answer, their_end, _SPACE))
    return place


def _word_at(text: Text, at: int) -> bytes:
    word = _WORD.match(text.read(at, LONGEST_NUMBER + 1))
    return word[0] if word else b""


def _skip(text: Text, at: int, skipped: bytes) -> int:
    """Return the first offset from `at` whose byte is not one of these."""
    window = 64
    while chunk := text.read(at, window):
        rest = chunk.lstrip(skipped)
        at += len(chunk) - len(rest)
        if rest:
            break
        window = CHUNK
    return at


def _stride(output: Text, answer: Text, place: Place, rule: Rule) -> Place | None:
    """Return the place after a whole window that agrees, if that can be seen quickly."""
    in_output, in_answer = place
    if lengths := _match_padded_lines(output, in_output, answer, in_answer):
        return place.advanced(*lengths)
    if lengths := _match_padded_lines(answer, in_answer, output, in_output):
        return place.advanced(*reversed(lengths))
    ours, theirs = output.read(in_output, STRIDE), answer.read(in_answer, STRIDE)
    if lengths := _match_words(ours, theirs, rule):
        return place.advanced(*lengths)
    return None


def _match_padded_lines(
    padded: Text, padded_at: int, plain: Text, plain_at: int
) -> tuple[int, int] | None:
    """Measure some whole lines in each text, if the first only adds the same blanks to each."""
    first_line = padded.read(padded_at, _LONGEST_PADDED_LINE).partition(b"\n")[0]
    padding = first_line[len(first_line.rstrip()) :]
    if not 0 < len(padding) <= _LONGEST_PADDING:
        return None
    window = plain.read(plain_at, STRIDE)
    lines = window[: window.rfind(b"\n") + 1]
    padded_lines = lines.replace(b"\n", padding + b"\n")
    if lines and padded.read(padded_at, len(padded_lines)) == padded_lines:
        return len(padded_lines), len(lines)
    return None


def _match_words(ours: bytes, theirs: bytes, rule: Rule) -> tuple[int, int] | None:
    """Measure two windows up to the last word that both hold, if they agree so far."""
    our_words, their_words = ours.split(), theirs.split()
    count = min(len(our_words), len(their_words)) - 1  # the last may be cut short
    if count <= 0:
        return None
    ours = _drop_last_words(ours, len(our_words) - count)
    theirs = _drop_last_words(theirs, len(their_words) - count)
    del our_words[count:], their_words[count:]

    words_agree = our_words == their_words
    if not words_agree and rule.tolerance:
        words_agree = rule.tolerance.allows_all(our_words, their_words)
    if words_agree and (rule.mode == "tokens" or _layout(ours, count) == _layout(theirs, count)):
        return len(ours), len(theirs)
    return None


def _drop_last_words(window: bytes, count: int) -> bytes:
    """Cut the window at the start of that many last words."""
    end_of_kept_words = len(window.rsplit(None, count)[0])
    dropped = window[end_of_kept_words:].lstrip()
    return window[: len(window) - len(dropped)]


def _layout(window: bytes, words: int) -> tuple[bytes, bytes]:
    """Return the white space before the first word, and that after all the words.

    Blanks at the end of a line are left out. The quicker ways to get the gaps come first.
    """
    body = window.lstrip()
    lead = window[: len(window) - len(body)]
    gaps = body.translate(None, _NOT_SPACE)
    if len(gaps) != words:  # some gap is longer than one byte
        body = _strip_line_ends(body)
        gaps = body.translate(None, _NOT_SPACE)
    if len(gaps) != words:  # it still is, so the gaps must be marked off from one another
        gaps = _WORD.sub(b"x", body)
    return _strip_line_ends(lead), gaps


def _strip_line_ends(text: bytes) -> bytes:
    """Drop the blanks before each line end. A word is to follow, so those at the very end stay."""
    *lines, unfinished = text.split(b"\n")
    return b"\n".join([*map(bytes.rstrip, lines), unfinished])
