"""Finding the first difference that matters, in bounded memory however long a line is.

Identical bytes are skipped at the speed of memcmp. Where the texts part, `_forgive` either finds
the place where they meet again or gives up. `_stride` only makes that faster, for outputs that
need forgiving on every line.
"""

import math
import re

from judge.formats.text import CHUNK, Text

# A place in the output, and the matching place in the answer.
Offsets = tuple[int, int]

STRIDE = 1 << 16
LONGEST_NUMBER = 2000

_BLANKS = b" \t\r\v\f"
_SPACE = _BLANKS + b"\n"
_WORD = re.compile(rb"\S+")
_NUMBER = re.compile(rb"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")


def is_same(output: Text, answer: Text) -> bool:
    return output.size == answer.size == _identical(output, 0, answer, 0)


def first_difference(
    output: Text, answer: Text, mode: str, tolerance: float | None
) -> Offsets | None:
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
            step = _stride(output.read(got, STRIDE), answer.read(wanted, STRIDE), mode, tolerance)
            if step == (0, 0):
                next_stride = got + STRIDE
            got, wanted = got + step[0], wanted + step[1]


def _is_close(got: bytes, wanted: bytes, tolerance: float | None) -> bool:
    if tolerance is None or max(len(got), len(wanted)) > LONGEST_NUMBER:
        return False
    if wanted.lstrip(b"+-").isdigit() or not (_NUMBER.fullmatch(got) and _NUMBER.fullmatch(wanted)):
        return False
    error, scale = abs(float(got) - float(wanted)), max(1, abs(float(wanted)))
    # The slack keeps an error of just the tolerance from failing on binary rounding.
    return math.isfinite(error) and error <= (tolerance + 1e-15) * scale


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
    output: Text, got: int, answer: Text, wanted: int, same: int, mode: str, tolerance: float | None
) -> Offsets:
    """Where to resume after a difference that follows `same` identical bytes; no further if
    it matters. Every place returned is at the edge of a word in both texts."""
    behind = min(same, LONGEST_NUMBER + 1)
    last_word = _WORD.match(output.read(got - behind, behind)[::-1])
    begun = last_word.end() if last_word else 0
    ours, theirs = _word(output, got - begun), _word(answer, wanted - begun)
    if ours != theirs and _is_close(ours, theirs, tolerance):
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


def _stride(ours: bytes, theirs: bytes, mode: str, tolerance: float | None) -> Offsets:
    """The lengths of two windows up to the last word that both hold, if they agree so far."""
    our_words, their_words = ours.split(), theirs.split()
    count = min(len(our_words), len(their_words)) - 1  # the last may be cut short
    if count <= 0:
        return 0, 0
    ours = ours.removesuffix(ours.split(None, count)[-1])
    theirs = theirs.removesuffix(theirs.split(None, count)[-1])
    del our_words[count:], their_words[count:]
    words_agree = our_words == their_words or all(
        a == b or _is_close(a, b, tolerance) for a, b in zip(our_words, their_words, strict=True)
    )
    if words_agree and (mode == "tokens" or _layout(ours, tolerance) == _layout(theirs, tolerance)):
        return len(ours), len(theirs)
    return 0, 0


def _layout(window: bytes, tolerance: float | None) -> list[bytes]:
    if tolerance is not None:
        window = _WORD.sub(b"x", window)
    return list(map(bytes.rstrip, (window + b"x").split(b"\n")))
