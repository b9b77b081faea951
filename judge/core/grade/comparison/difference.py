"""Ruling on two texts, and saying where the output parts from its answer and how much is wrong."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import islice, zip_longest
from pathlib import Path

from judge.core.grade.comparison.compare import Place, Rule, Text, first_difference, open_text
from judge.core.grade.comparison.leniency import (
    BY_WORDS,
    has_answer_in_another_form,
    settings_that_accept,
)
from judge.core.grade.excerpt import WIDTH, decode
from judge.core.model import ACCEPTED, MIB, Evidence, Excerpt, Ruling, Settings, Verdict
from judge.core.wording import shortened

_CONTEXT_LINES = 2
_CONTEXT_BYTES = 4096

# These bound the cost of a failure: only so much is compared, from the first difference on.
_COUNTED_BYTES = 2 * MIB
_COUNTED_PIECES = 100_000  # lines, or words under "tokens"

_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))  # in UTF-8, all of a character's but the first


def rule_on_files(output: Path, answer: Path, settings: Settings, may_stop_short: bool) -> Ruling:
    """Accept an output, or say where it differs. With `may_stop_short`, its end may be missing."""
    rule = Rule.of(settings)
    with open_text(output) as ours, open_text(answer) as theirs:
        difference = first_difference(ours, theirs, rule)
        if difference is None or (may_stop_short and difference.in_output >= ours.size):
            return ACCEPTED
        looser = settings_that_accept(ours, theirs, rule)
        ruling = _with_hint(_describe(ours, theirs, difference, rule), looser)
        return ruling._replace(is_unread=bool(looser) or has_answer_in_another_form(ours, theirs))


def _with_hint(ruling: Ruling, settings: list[str]) -> Ruling:
    """Mention the lines of problem.toml with which the output would have passed."""
    if settings == [BY_WORDS]:
        ruling = ruling._replace(message=f"{ruling.message}; only the layout differs")
    if settings:
        advice = "add that to problem.toml if the statement allows it"
        hint = f"it would pass with {' and '.join(settings)}; {advice}"
        ruling = ruling.with_evidence(hint=Excerpt((hint,)))
    return ruling


def _describe(output: Text, answer: Text, difference: Place, rule: Rule) -> Ruling:
    our_line, our_column = _line_and_column(output, difference.in_output)
    their_line, their_column = _line_and_column(answer, difference.in_answer)
    if difference.in_output >= output.size:
        message = f"the output ends before line {their_line}, column {their_column}"
    else:
        message = f"first difference at line {our_line}, column {our_column}"
    evidence = Evidence(
        in_all=_extent(output, answer, difference, rule),
        expected=_context(answer, difference.in_answer, their_line)._replace(caret=None),
        got=_context(output, difference.in_output, our_line),
    )
    return Ruling(Verdict.WA, message, evidence)


def _line_and_column(text: Text, at: int) -> tuple[int, int]:
    line = column = 1
    for chunk in text.chunks(at):
        if line_ends := chunk.count(b"\n"):
            line += line_ends
            column = 1
        last_line = chunk.rpartition(b"\n")[2]
        column += len(last_line.translate(None, _CONTINUATION_BYTES))
    is_inside_character = at > 0 and _is_continuation(text, at) and text.read(at - 1, 1) >= b"\x80"
    if is_inside_character:
        column -= 1
    return line, column


def _is_continuation(text: Text, at: int) -> bool:
    return b"\x80" <= text.read(at, 1) < b"\xc0"


def _character_start(text: Text, at: int) -> int:
    for start in range(at, max(at - 4, -1), -1):
        if not _is_continuation(text, start):
            return start
    return at


def _context(text: Text, at: int, line_number: int) -> Excerpt:
    """Show the line that holds an offset, between its neighbours, with a caret at the offset."""
    at = _character_start(text, at)
    behind = min(at, _CONTEXT_BYTES)
    *above, before = decode(text.read(at - behind, behind)).split("\n")
    after, *below = decode(text.read(at, _CONTEXT_BYTES)).removesuffix("\n").split("\n")
    if behind < at:
        above = above[1:]  # the first has lost its start
    above = [shortened(line, WIDTH) for line in above[-_CONTEXT_LINES:]]
    below = [shortened(line, WIDTH) for line in below[:_CONTEXT_LINES]]
    if len(before) > WIDTH // 2:
        before = "..." + before[-WIDTH // 2 :]

    line = before + shortened(after, WIDTH // 2)
    placeholder = "(end of output)" if at >= text.size else "(empty line)"
    rows = [*above, line or placeholder, *below]
    margin = 0
    if len(rows) > 1:
        digits = len(str(line_number + len(below)))
        numbered = enumerate(rows, line_number - len(above))
        rows = [f"{number:>{digits}} | {row}" for number, row in numbered]
        margin = digits + len(" | ")
    caret = (len(above), margin + len(before)) if line else None
    return Excerpt(tuple(rows), caret)


def _extent(output: Text, answer: Text, difference: Place, rule: Rule) -> Excerpt:
    """Give "337 of 1,000 lines differ". All before the first difference is known to agree."""
    wrong, is_whole_count = _count_wrong_pieces(output, answer, difference, rule)
    wrong = max(wrong, 1)
    total = max(_count_pieces(output, rule), _count_pieces(answer, rule), wrong)
    if total == 1:
        return Excerpt()
    units = "words" if rule.mode == "tokens" else "lines"
    verb = "differs" if wrong == 1 else "differ"
    summary = f"{wrong:,} of {total:,} {units} {verb}"
    return Excerpt((summary if is_whole_count else f"at least {summary}",))


def _count_wrong_pieces(
    output: Text, answer: Text, difference: Place, rule: Rule
) -> tuple[int, bool]:
    """Count the lines or words that differ, and say whether the count reached the end."""
    ours = _window(output, difference.in_output, rule)
    theirs = _window(answer, difference.in_answer, rule)
    most_left = max(output.size - difference.in_output, answer.size - difference.in_answer)
    is_cut = most_left > _COUNTED_BYTES
    pairs: Iterator[tuple[bytes, bytes]]
    if is_cut:
        ours, theirs = _whole_lines(ours), _whole_lines(theirs)
        pairs = zip(_pieces(ours, rule), _pieces(theirs, rule), strict=False)
    else:
        pairs = zip_longest(_pieces(ours, rule), _pieces(theirs, rule), fillvalue=b"")
    wrong = sum(not _agree(*pair, rule) for pair in islice(pairs, _COUNTED_PIECES))
    return wrong, not is_cut and next(pairs, None) is None


def _window(text: Text, at: int, rule: Rule) -> bytes:
    """Read what is to be counted, from the start of the word that holds an offset."""
    is_between_words = rule.mode == "tokens" and text.read(at, 1).isspace()
    begun = 0
    if not is_between_words:
        behind = text.read(max(at - WIDTH, 0), min(at, WIDTH))
        begun = len(re.split(rb"\s", behind)[-1])
    window = text.read(at - begun, _COUNTED_BYTES + begun)
    return window.lower() if rule.ignore_case else window


def _whole_lines(window: bytes) -> bytes:
    return window[: window.rfind(b"\n") + 1]


def _pieces(window: bytes, rule: Rule) -> Iterator[bytes]:
    if rule.mode == "tokens":
        return (word[0] for word in re.finditer(rb"\S+", window))
    lines = BytesIO(window)
    if rule.mode == "exact":
        return lines
    return map(bytes.rstrip, lines)


def _agree(ours: bytes, theirs: bytes, rule: Rule) -> bool:
    if ours == theirs:
        return True
    if rule.tolerance is None:
        return False
    our_words, their_words = ours.split(b" ", _COUNTED_PIECES), theirs.split(b" ", _COUNTED_PIECES)
    if len(our_words) != len(their_words):
        return False
    pairs = zip(our_words, their_words, strict=True)
    return all(got == wanted or rule.tolerance.allows(got, wanted) for got, wanted in pairs)


def _count_pieces(text: Text, rule: Rule) -> int:
    return _count_words(text) if rule.mode == "tokens" else _count_lines(text)


def _count_lines(text: Text) -> int:
    lines = sum(chunk.count(b"\n") for chunk in text.chunks(text.size))
    if text.size > 0 and text.read(text.size - 1, 1) != b"\n":
        lines += 1
    return lines


def _count_words(text: Text) -> int:
    words = 0
    is_inside_word = False
    for chunk in text.chunks(text.size):
        words += len(chunk.split())
        if is_inside_word and not chunk[:1].isspace():  # the last chunk has counted this one
            words -= 1
        is_inside_word = not chunk[-1:].isspace()
    return words
