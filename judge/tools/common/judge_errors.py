"""Stopping a tool at a judge error."""

from judge.core.errors import JudgeError
from judge.core.model import Result, Verdict


def raise_on_judge_error(result: Result) -> None:
    """Raise for a JE, which a search must not mistake for a bug that it has found."""
    if result.verdict is Verdict.JE:
        evidence = result.ruling.evidence
        lines = [result.ruling.message, *evidence.checker.lines, *evidence.reason.lines]
        raise JudgeError("\n  ".join(lines))
