"""Putting marks into words."""

from judge.core.model import Marks, Outcome
from judge.core.report.plain import aligned, escape
from judge.core.wording import listed


def score(marks: Marks) -> str:
    """Give "17/30", or "?/30" where the marks are not known."""
    return f"{format_points(marks.points)}/{format_points(marks.max_points)}"


def format_points(points: float | None) -> str:
    return "?" if points is None else f"{points:.2f}".rstrip("0").removesuffix(".")


def mark_lines(outcome: Outcome) -> list[str]:
    """Say what each group lost, for an outcome that has failures."""
    marks = outcome.marks
    if marks is None or all(group.points is None for group in marks.groups):
        return []
    rows = [(escape(group.name), score(group), _loss(group)) for group in marks.groups]
    return aligned(rows, to_right=[1])


def _loss(group: Marks) -> str:
    if group.points is None:
        return "not all of its cases were judged"
    if not group.lost_on:
        return ""
    lost = format_points(max(group.max_points - group.points, 0))
    return escape(f"lost {lost} on {listed(group.lost_on, most=2)}")
