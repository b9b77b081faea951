"""Marks, in words."""

from judge.model import Marks, Outcome, listed
from judge.report.plain import escape


def score(marks: Marks) -> str:
    return f"{'?' if marks.points is None else _number(marks.points)}/{_number(marks.max_points)}"


def mark_lines(outcome: Outcome) -> list[str]:
    """What each group lost, for an outcome that has failures."""
    marks = outcome.marks
    if marks is None:
        return []
    if marks.points == marks.max_points and not any(group.lost_on for group in marks.groups):
        note = outcome.problem.settings.unmarked_note
        more = f", and ask for more: {note.removesuffix('.')}" if note else ""
        return [escape(f"Full marks. The cases that failed carry no marks{more}.")]
    if all(group.points is None for group in marks.groups):
        return []
    names, scores = [escape(g.name) for g in marks.groups], list(map(score, marks.groups))
    return [
        f"{name:<{max(map(len, names))}}  {got:>{max(map(len, scores))}}  {_loss(group)}".rstrip()
        for name, got, group in zip(names, scores, marks.groups, strict=True)
    ]


def _loss(group: Marks) -> str:
    if group.points is None:
        return "not all of its cases were judged"
    lost = _number(group.max_points - group.points)
    return escape(f"lost {lost} on {listed(group.lost_on, 2)}") if group.lost_on else ""


def _number(points: float) -> str:
    return f"{points:.2f}".rstrip("0").removesuffix(".")
