"""Saying where an output parts from its answer, and how much of it is wrong."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import islice, zip_longest

from judge.formats.text import Text
from judge.grade.compare import Offsets, Rule
from judge.grade.excerpt import WIDTH, cut, decode
from judge.model import MIB, Evidence, Excerpt, Ruling, Verdict

_CONTEXT_LINES = 2
_CONTEXT_BYTES = 4096
_COUNTED_BYTES = 2 * MIB  # from the first difference on, which bounds the cost of a failure
_COUNTED_PIECES = 100_000
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


def describe(output: Text, answer: Text, offsets: Offsets, rule: Rule) -> Ruling:
    got, wanted = offsets
    ours, theirs = _position(output, got), _position(answer, wanted)
    ended = got >= output.size
    where = "line {}, column {}".format(*(theirs if ended else ours))
    message = f"the output ends before {where}" if ended else f"first difference at {where}"
    evidence = Evidence(
        in_all=_extent(output, answer, offsets, rule),
        expected=_context(answer, wanted, theirs[0])._replace(caret=None),
        got=_context(output, got, ours[0]),
    )
    return Ruling(Verdict.WA, message, evidence)


def _position(text: Text, at: int) -> tuple[int, int]:
    line = column = 1
    for chunk in text.chunks(at):
        if breaks := chunk.count(b"\n"):
            line, column = line + breaks, 1
        column += len(chunk.rpartition(b"\n")[2].translate(None, _CONTINUATION_BYTES))
    inside_character = at > 0 and _continues(text, at) and text.read(at - 1, 1) >= b"\x80"
    return line, column - inside_character


def _continues(text: Text, at: int) -> bool:
    return b"\x80" <= text.read(at, 1) < b"\xc0"


def _context(text: Text, at: int, number: int) -> Excerpt:
    """The line that holds a place, which has this number, between its neighbours."""
    at -= next((back for back in range(min(at, 3) + 1) if not _continues(text, at - back)), 0)
    behind = min(at, _CONTEXT_BYTES)
    *above, before = decode(text.read(at - behind, behind)).split("\n")
    after, *below = decode(text.read(at, _CONTEXT_BYTES)).removesuffix("\n").split("\n")
    above = above[behind < at :][-_CONTEXT_LINES:]  # the first may have lost its start
    if len(before) > WIDTH // 2:
        before = "..." + before[-WIDTH // 2 :]
    line = before + cut(after, WIDTH // 2)
    nothing = "(end of output)" if at >= text.size else "(empty line)"
    rows = [*map(cut, above), line or nothing, *map(cut, below[:_CONTEXT_LINES])]
    margin = 0
    if len(rows) > 1:
        first, digits = number - len(above), len(str(number + len(rows) - len(above) - 1))
        rows = [f"{first + index:>{digits}} | {row}" for index, row in enumerate(rows)]
        margin = digits + 3
    return Excerpt(tuple(rows), (len(above), margin + len(before)) if line else None)


def _extent(output: Text, answer: Text, offsets: Offsets, rule: Rule) -> Excerpt:
    """Such as "337 of 1,000 lines differ". All before the first difference is known to agree."""
    unit = "word" if rule.mode == "tokens" else "line"
    sides = list(zip((output, answer), offsets, strict=True))
    windows = [_window(text, at, rule) for text, at in sides]
    if is_cut := any(at + _COUNTED_BYTES < text.size for text, at in sides):
        pairs: Iterator[tuple[bytes, ...]] = zip(
            *(_pieces(w[: w.rfind(b"\n") + 1], rule) for w in windows), strict=False
        )
    else:
        pairs = zip_longest(*(_pieces(window, rule) for window in windows), fillvalue=b"")
    wrong = sum(not _agree(ours, theirs, rule) for ours, theirs in islice(pairs, _COUNTED_PIECES))
    wrong, bound = max(wrong, 1), "at least " * (is_cut or next(pairs, None) is not None)
    total = max(_count(output, rule), _count(answer, rule), wrong)
    verb = "differs" if wrong == 1 else "differ"
    return Excerpt((f"{bound}{wrong:,} of {total:,} {unit}s {verb}",) * (total > 1))


def _window(text: Text, at: int, rule: Rule) -> bytes:
    """From the start of the word that holds a place."""
    behind = text.read(max(at - WIDTH, 0), min(at, WIDTH))
    inside = rule.mode != "tokens" or text.read(at, 1).strip() or at >= text.size
    begun = len(re.split(rb"\s", behind)[-1]) if inside else 0
    window = text.read(at - begun, _COUNTED_BYTES + begun)
    return window.lower() if rule.ignore_case else window


def _pieces(window: bytes, rule: Rule) -> Iterator[bytes]:
    if rule.mode == "tokens":
        return (word[0] for word in re.finditer(rb"\S+", window))
    return iter(BytesIO(window)) if rule.mode == "exact" else map(bytes.rstrip, BytesIO(window))


def _agree(ours: bytes, theirs: bytes, rule: Rule) -> bool:
    if ours == theirs or rule.tolerance is None:
        return ours == theirs
    our_words, their_words = ours.split(b" ", _COUNTED_PIECES), theirs.split(b" ", _COUNTED_PIECES)
    pairs = zip(our_words, their_words, strict=False)
    return len(our_words) == len(their_words) and all(
        a == b or rule.tolerance.allows(a, b) for a, b in pairs
    )


def _count(text: Text, rule: Rule) -> int:
    if rule.mode != "tokens":
        unended = text.size > 0 and text.read(text.size - 1, 1) != b"\n"
        return sum(chunk.count(b"\n") for chunk in text.chunks()) + unended
    words, inside_word = 0, False
    for chunk in text.chunks():
        words += len(chunk.split()) - (inside_word and not chunk[:1].isspace())
        inside_word = not chunk[-1:].isspace()
    return words
