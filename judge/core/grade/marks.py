"""Turning the results of the cases into marks."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from judge.core.model import Group, Marks, MatchedGroup, Result, Verdict
from judge.core.wording import int_if_whole

_DIGITS = 4  # a checker prints a third as 0.333333


def award_marks(
    groups: Sequence[MatchedGroup], results: Sequence[Result], compiled: bool = True
) -> Marks | None:
    """Return the total with each group's marks, or None for a problem that has no groups."""
    if not groups:
        return None
    if compiled:
        by_name = {result.case.name: result for result in results}
        parts = [_group_marks(matched, by_name) for matched in groups]
    else:
        parts = [Marks(matched.group.name, 0, matched.group.points) for matched in groups]
    known = [part.points for part in parts if part.points is not None]
    total = _rounded(sum(known)) if len(known) == len(parts) else None
    most = _rounded(sum(part.max_points for part in parts))
    parts = [part._replace(points=part.points and _rounded(part.points)) for part in parts]
    return Marks("", total, most, groups=tuple(parts))


def _group_marks(matched: MatchedGroup, results: Mapping[str, Result]) -> Marks:
    group, members = matched.group, matched.members
    all_judged = all(
        name in results and results[name].verdict is not Verdict.JE
        for name in members + matched.required
    )
    if not all_judged or not members or matched.unmatched:
        return Marks(group.name, None, group.points)
    if unmet := tuple(name for name in dict.fromkeys(matched.required) if results[name].failed):
        return Marks(group.name, 0, group.points, lost_on=unmet)

    if any(results[name].ruling.score is not None for name in members):
        return _marks_from_scores(group, [results[name] for name in members])

    shares = {name: _case_share(group, results[name]) for name in members}
    share = _group_share(group.rule, [shares[name] for name in members])
    lost_on = tuple(name for name in shares if shares[name] < 1)
    return Marks(group.name, group.points * share, group.points, lost_on)


def _marks_from_scores(group: Group, results: list[Result]) -> Marks:
    """Do as an ICPC jury does, for which a group's `points` only say what can be had."""
    counted = results
    if group.rule == "until_failure":
        counted = list(takewhile(lambda result: not result.failed, results))
    scores = [result.ruling.score or 0 for result in counted]
    points = group.score_scale * (min(scores) if group.rule == "all" else sum(scores))
    lost_on = dict.fromkeys(result.case.name for result in results if result.failed)
    return Marks(group.name, points, group.points, tuple(lost_on))


def _case_share(group: Group, result: Result) -> float:
    if group.rule == "until_failure" and result.failed:
        return 0
    if group.credit_on_fault == "terminal":
        return max(result.ruling.share, result.ruling.terminal_share)
    if group.credit_on_fault or result.verdict in (Verdict.AC, Verdict.WA):
        return result.ruling.share
    return 0


def _group_share(rule: str, shares: list[float]) -> float:
    if rule == "all":
        return min(shares)
    if rule == "each":
        return sum(shares) / len(shares)
    before_first_failure = takewhile(lambda share: share == 1, shares)
    return sum(before_first_failure) / len(shares)


def _rounded(points: float) -> float:
    """Round the points, and make a whole number an int so that JSON shows no decimal point."""
    return int_if_whole(round(points, _DIGITS))
