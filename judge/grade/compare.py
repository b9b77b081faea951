"""Finding the first difference that matters, in bounded memory however long a line is.

Identical bytes are skipped at the speed of memcmp. Where the texts part, `_forgive` either finds
the place where they meet again or gives up. The strides only make that faster, for outputs that
need forgiving on every line.
"""

import re
from typing import NamedTuple, Self

from judge.formats.text import CHUNK, Text
from judge.grade.numbers import LONGEST_NUMBER, Tolerance
from judge.model import Settings

# A place in the output, and the matching place in the answer.
Offsets = tuple[int, int]

STRIDE = 1 << 16

_BLANKS = b" \t\r\v\f"
_SPACE = _BLANKS + b"\n"
_NOT_SPACE = bytes(range(256)).translate(None, _SPACE)
_WORD = re.compile(rb"\S+")


class Rule(NamedTuple):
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
            tolerance = Tolerance(absolute or 0, relative or 0, exact_integers=False)
        return cls(settings.compare, tolerance, settings.ignore_case)


class _LowerCase(Text):
    def read(self, at: int, count: int) -> bytes:
        return super().read(at, count).lower()


def is_same(output: Text, stored: Text) -> bool:
    """Whether the output is the stored answer, and cleaning that would change no verdict."""
    if output.size != stored.size or not stored.starts_clean():
        return False
    for at in range(0, stored.size, CHUNK):
        if (chunk := stored.read(at, CHUNK)) != output.read(at, CHUNK) or b"\r" in chunk:
            return False
    return True


def first_difference(output: Text, answer: Text, rule: Rule) -> Offsets | None:
    mode, tolerance, ignore_case = rule
    if ignore_case:
        output, answer = _LowerCase(output.path, None), _LowerCase(answer.path, None)
    got = wanted = next_stride = 0
    while True:
        same = _identical(output, got, answer, wanted)
        got, wanted = got + same, wanted + same
        if got >= output.size and wanted >= answer.size:
            return None
        if mode == "exact":
            return got, wanted
        resumed = _forgive(output, got, answer, wanted, same, mode, tolerance)
        if resumed == (got, wanted):
            return resumed
        got, wanted = resumed
        if got >= next_stride:
            step = (
                _stride_line_ends(output, got, answer, wanted)
                or _stride_line_ends(answer, wanted, output, got)[::-1]
                or _stride(output.read(got, STRIDE), answer.read(wanted, STRIDE), mode, tolerance)
            )
            if step == (0, 0):
                next_stride = got + STRIDE
            got, wanted = got + step[0], wanted + step[1]


def _identical(output: Text, got: int, answer: Text, wanted: int) -> int:
    """How many bytes are the same from here on."""
    same, window = 0, 256
    while True:
        ours, theirs = output.read(got + same, window), answer.read(wanted + same, window)
        if ours != theirs:
            size = min(len(ours), len(theirs))
            differing = int.from_bytes(ours[:size]) ^ int.from_bytes(theirs[:size])
            return same + size - (differing.bit_length() + 7) // 8
        same += len(ours)
        if len(ours) < window:
            return same
        window = min(4 * window, CHUNK)


def _skip(text: Text, at: int, skipped: bytes) -> int:
    window = 64
    while chunk := text.read(at, window):
        rest = chunk.lstrip(skipped)
        at += len(chunk) - len(rest)
        if rest:
            break
        window = CHUNK
    return at


def _word(text: Text, at: int) -> bytes:
    match = _WORD.match(text.read(at, LONGEST_NUMBER + 1))
    return match[0] if match else b""


def _forgive(
    output: Text,
    got: int,
    answer: Text,
    wanted: int,
    same: int,
    mode: str,
    tolerance: Tolerance | None,
) -> Offsets:
    """Where to resume after a difference that follows `same` identical bytes; no further if
    it matters. Every place returned is at the edge of a word in both texts."""
    behind = min(same, LONGEST_NUMBER + 1)
    last_word = _WORD.match(output.read(got - behind, behind)[::-1])
    begun = last_word.end() if last_word else 0
    ours, theirs = _word(output, got - begun), _word(answer, wanted - begun)
    if tolerance and ours != theirs and tolerance.allows(ours, theirs):
        return got - begun + len(ours), wanted - begun + len(theirs)

    if mode == "tokens":
        if begun and (output.read(got, 1).strip() or answer.read(wanted, 1).strip()):
            return got, wanted
        return _skip(output, got, _SPACE), _skip(answer, wanted, _SPACE)

    our_end, their_end = _skip(output, got, _BLANKS), _skip(answer, wanted, _BLANKS)
    ends = output.read(our_end, 1) + answer.read(their_end, 1)
    if ends == b"\n\n":
        return our_end + 1, their_end + 1
    if ends in (b"\n", b""):  # one text is over, so the other may hold only blank lines
        return _skip(output, our_end, _SPACE), _skip(answer, their_end, _SPACE)
    return got, wanted


def _stride_line_ends(padded: Text, at: int, plain: Text, plain_at: int) -> tuple[int, ...]:
    """The lengths of some whole lines, if one text has the same blanks at the end of each."""
    first = padded.read(at, 4096).partition(b"\n")[0]
    if not (blanks := first[len(first.rstrip()) :]):
        return ()
    window = plain.read(plain_at, STRIDE)
    window = window[: window.rfind(b"\n") + 1]
    if len(blanks) > 16 or not window:
        return ()
    expected = window.replace(b"\n", blanks + b"\n")
    return (len(expected), len(window)) if padded.read(at, len(expected)) == expected else ()


def _stride(ours: bytes, theirs: bytes, mode: str, tolerance: Tolerance | None) -> Offsets:
    """The lengths of two windows up to the last word that both hold, if they agree so far."""
    our_words, their_words = ours.split(), theirs.split()
    count = min(len(our_words), len(their_words)) - 1  # the last may be cut short
    if count <= 0:
        return 0, 0
    ours, theirs = (
        _without(ours, len(our_words) - count),
        _without(theirs, len(their_words) - count),
    )
    del our_words[count:], their_words[count:]
    if our_words != their_words and not (
        tolerance and tolerance.allows_all(our_words, their_words)
    ):
        return 0, 0
    if mode == "tokens" or _gaps(ours, count) == _gaps(theirs, count):
        return len(ours), len(theirs)
    return 0, 0


def _without(window: bytes, words: int) -> bytes:
    """Up to the start of that many last words."""
    kept = len(window.rsplit(None, words)[0])
    return window[: len(window) - len(window[kept:].lstrip())]


def _gaps(window: bytes, words: int) -> tuple[bytes, bytes]:
    """The white space before the first word; and that after each, marked off if need be."""
    body = window.lstrip()
    gaps = body.translate(None, _NOT_SPACE)
    if len(gaps) != words:  # some gap is longer than one byte
        body = b"\n".join(map(bytes.rstrip, (body + b"x").split(b"\n")))[:-1]
        gaps = body.translate(None, _NOT_SPACE)
    if len(gaps) != words:
        gaps = _WORD.sub(b"x", body)
    lead = window[: len(window) - len(window.lstrip())]
    return b"\n".join(map(bytes.rstrip, (lead + b"x").split(b"\n"))), gaps
