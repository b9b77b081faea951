"""From verdicts to marks."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from judge.model import Group, Marks, Result, Verdict

_DIGITS = 4  # a checker prints a third as 0.333333


def marks(
    groups: Sequence[Group], results: Sequence[Result], compiled: bool = True
) -> Marks | None:
    if not groups:
        return None
    by_name = {result.case.name: result for result in results}
    parts = tuple(_of_group(g, by_name) if compiled else Marks(g.name, 0, g.points) for g in groups)
    known = [part.points for part in parts if part.points is not None]
    total = _tidy(sum(known)) if len(known) == len(parts) else None
    return Marks("", total, _tidy(sum(group.points for group in groups)), groups=parts)


def _of_group(group: Group, results: Mapping[str, Result]) -> Marks:
    shares = {}
    for name in group.members + group.required:
        if name not in results or (ruling := results[name].ruling).verdict is Verdict.JE:
            return Marks(group.name, None, group.points)
        counts = group.credit_on_fault or ruling.verdict in (Verdict.AC, Verdict.WA)
        shares[name] = ruling.share if counts else 0
    if not group.members or group.unmatched:
        return Marks(group.name, None, group.points)
    if unmet := tuple(name for name in group.required if results[name].failed):
        return Marks(group.name, 0, group.points, unmet)
    # A list of plain names counts each case as often as it names it.
    names = group.cases if set(group.cases) == set(group.members) else group.members
    share = _share(group.rule, [shares[name] for name in names])
    points = group.points if share == 1 else _tidy(group.points * share)
    lost_on = tuple(name for name in group.members if shares[name] < 1)
    return Marks(group.name, points, group.points, lost_on)


def _share(rule: str, shares: list[float]) -> float:
    if rule == "all":
        return min(shares)
    counted = shares if rule == "each" else takewhile(lambda share: share == 1, shares)
    return sum(counted) / len(shares)


def _tidy(points: float) -> float:
    points = round(points, _DIGITS)
    return int(points) if points == int(points) else points
