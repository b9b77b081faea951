"""From verdicts to marks."""

from collections.abc import Mapping, Sequence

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
    for name in group.members:
        if name not in results or (ruling := results[name].ruling).verdict is Verdict.JE:
            return Marks(group.name, None, group.points)
        counts = group.credit_on_fault or ruling.verdict in (Verdict.AC, Verdict.WA)
        shares[name] = ruling.share if counts else 0
    if not shares or group.unmatched:
        return Marks(group.name, None, group.points)
    share = min(shares.values()) if group.rule == "all" else sum(shares.values()) / len(shares)
    points = group.points if share == 1 else _tidy(group.points * share)
    return Marks(
        group.name, points, group.points, tuple(name for name in shares if shares[name] < 1)
    )


def _tidy(points: float) -> float:
    points = round(points, _DIGITS)
    return int(points) if points == int(points) else points
