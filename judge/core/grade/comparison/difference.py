"""Ruling on two texts, and saying where the output parts from its answer and how much is wrong."""

import re
from io import BytesIO
from itertools import zip_longest
from pathlib import Path

from judge.core.grade.comparison.compare import Place, Rule, Text, first_difference, open_text
from judge.core.grade.comparison.leniency import (
    BY_WORDS,
    has_answer_in_another_form,
    settings_that_accept,
)
from judge.core.grade.excerpt import WIDTH, decode
from judge.core.model import ACCEPTED, Evidence, Excerpt, Ruling, Settings, Verdict
from judge.core.wording import shortened

_CONTEXT_LINES = 2
_CONTEXT_BYTES = 4096

_COUNTED_BYTES = 256 * 1024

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
        in_all=_extent(output, answer, rule),
        expected=_context(answer, difference.in_answer, their_line)._replace(caret=None),
        got=_context(output, difference.in_output, our_line),
    )
    return Ruling(Verdict.WA, message, evidence)


def _line_and_column(text: Text, at: int) -> tuple[int, int]:
    line = column = 1
    for chunk in text.chunks(_character_start(text, at)):
        if line_ends := chunk.count(b"\n"):
            line += line_ends
            column = 1
        last_line = chunk.rpartition(b"\n")[2]
        column += len(last_line.translate(None, _CONTINUATION_BYTES))
    return line, column


def _character_start(text: Text, at: int) -> int:
    """Step back to the first byte of a character in UTF-8."""
    begun = text.read(max(at - 3, 0), min(at, 3) + 1)
    unfinished = re.search(rb"[\xc0-\xff][\x80-\xbf]+\Z", begun) if at < text.size else None
    return at - len(unfinished[0]) + 1 if unfinished else at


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


def _extent(output: Text, answer: Text, rule: Rule) -> Excerpt:
    """Give "337 of 1,000 lines differ", for texts that are quick to count."""
    if max(output.size, answer.size) > _COUNTED_BYTES:
        return Excerpt()
    pairs = list(zip_longest(_pieces(output, rule), _pieces(answer, rule), fillvalue=b""))
    wrong = max(sum(not _agree(ours, theirs, rule) for ours, theirs in pairs), 1)
    units = "words" if rule.mode == "tokens" else "lines"
    verb = "differs" if wrong == 1 else "differ"
    return Excerpt((f"{wrong:,} of {len(pairs):,} {units} {verb}",) if len(pairs) > 1 else ())


def _pieces(text: Text, rule: Rule) -> list[bytes]:
    whole = text._replace(in_lower_case=rule.ignore_case).read(0, text.size)
    if rule.mode == "tokens":
        return whole.split()
    lines = BytesIO(whole).readlines()
    return lines if rule.mode == "exact" else list(map(bytes.rstrip, lines))


def _agree(ours: bytes, theirs: bytes, rule: Rule) -> bool:
    if ours == theirs or rule.tolerance is None:
        return ours == theirs
    our_words, their_words = ours.split(b" "), theirs.split(b" ")
    return len(our_words) == len(their_words) and rule.tolerance.allows_all(our_words, their_words)
