"""Telling whether a rejected output is wrong only in its form."""

import re

from judge.core.grade.comparison.compare import Rule, Text, first_difference
from judge.core.grade.comparison.numbers import Tolerance

BY_WORDS = 'compare = "tokens"'

_TOLERANCES = ("1e-6", "1e-4", "1e-2")  # the tightest first
_SEARCHED_BYTES = 4096  # of the answer
_WORD_OR_NUMBER = rb"[a-z]+|(?<![0-9])-?[0-9]+(?:\.[0-9]+)?"
_TOKEN = _WORD_OR_NUMBER + rb"|\S"
_ESSENTIALS = _WORD_OR_NUMBER, rb"[^\s,]"  # either is enough to show that two texts say the same
_LEADING_ZEROS = rb"(?<![0-9.,])0+(?=[0-9])"


def settings_that_accept(output: Text, answer: Text, rule: Rule) -> list[str]:
    """List the fewest lines for problem.toml that would do; none if the output is just wrong."""

    def accepts(looser: Rule) -> bool:
        return looser != rule and first_difference(output, answer, looser) is None

    found = Rule("tokens", rule.tolerance or _within(_TOLERANCES[-1]), ignore_case=True)
    if not accepts(found):
        return []
    settings = []
    for field, line in ("ignore_case", "ignore_case = true"), ("mode", BY_WORDS):
        as_set = found._replace(**{field: getattr(rule, field)})
        if as_set == found or accepts(as_set):
            found = as_set
        else:
            settings.append(line)
    if found.tolerance != rule.tolerance and not accepts(found._replace(tolerance=None)):
        tightest = next(
            each for each in _TOLERANCES if accepts(found._replace(tolerance=_within(each)))
        )
        settings.append(f"tolerance = {tightest}")
    return settings


def has_answer_in_another_form(output: Text, answer: Text) -> bool:
    """Tell whether the output is the answer with other punctuation, or among other words."""
    starts = output.read(0, 16 * _SEARCHED_BYTES), answer.read(0, _SEARCHED_BYTES)
    ours, theirs = (re.sub(_LEADING_ZEROS, b"", start.lower()) for start in starts)
    printed, wanted = re.findall(_TOKEN, ours), re.findall(_TOKEN, theirs)
    if answer.size > _SEARCHED_BYTES:
        wanted = wanted[:-1]  # which may have been cut
    elif any(re.findall(part, ours) == re.findall(part, theirs) != [] for part in _ESSENTIALS):
        return True
    unread = iter(printed)
    is_worded = any(not token[-1:].isdigit() for token in set(printed) - set(wanted))
    return is_worded and all(token in unread for token in wanted)


def _within(bound: str) -> Tolerance:
    return Tolerance(float(bound), float(bound))
