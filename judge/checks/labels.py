"""Checking that each program under submissions/LABEL/ gets the verdict that its label names."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.disk.programs import children, programs_in
from judge.execute.build import usual_profile
from judge.execute.pool import Pool
from judge.formats.settings import suggestion
from judge.grade.judging import Submission, judge
from judge.model import Level, Outcome, Problem, Remark, Verdict, listed


class Label(NamedTuple):
    permitted: frozenset[str]  # on every case
    required: frozenset[str]  # on at least one


def _label(permitted: str, required: str) -> Label:
    # The ICPC format has no verdicts for memory and output.
    spelt = (text.replace("RE", "RE MLE OLE").split() for text in (permitted, required))
    return Label(*map(frozenset, spelt))


LABELS = {
    "accepted": _label("AC", "AC"),
    "wrong_answer": _label("AC WA", "WA"),
    "time_limit_exceeded": _label("AC WA TLE", "TLE"),
    "run_time_error": _label("AC WA TLE RE", "RE"),
    "partially_accepted": _label("AC WA TLE RE", "WA TLE RE"),
    "rejected": _label("AC WA TLE RE", "WA TLE RE"),
    "brute_force": _label("AC TLE RE", "TLE RE"),
}


def check_labels(pool: Pool, problem: Problem) -> Iterator[Remark]:
    """A remark for each program, which is PASSED if it got what its label says."""
    labels, submissions = [], []
    for folder in children(problem.testdata / "submissions"):
        programs = programs_in(folder) if folder.is_dir() else programs_in(folder.parent)
        if folder.name not in LABELS:
            if programs and (folder.is_dir() or folder in programs):
                hint = suggestion(folder.name, LABELS, "labels")
                yield Remark(Level.FAILED, f"{folder} is under no label; {hint}")
            continue
        if others := [
            path
            for path in children(folder)
            if path not in programs and path.suffix not in (".h", ".hpp", ".md")
        ]:
            yield Remark(
                Level.SKIPPED, f"not judged, being neither C++ nor Python: {listed(others)}"
            )
        labels += [folder.name] * len(programs)
        submissions += [
            Submission(problem, path, usual_profile(problem.settings)) for path in programs
        ]
    for label, submission, outcome in zip(
        labels, submissions, judge(pool, submissions), strict=True
    ):
        yield _remark(label, str(submission.source), outcome)


def _remark(label: str, source: str, outcome: Outcome) -> Remark:
    if not outcome.results:
        what = "does not compile" if outcome.verdict is Verdict.CE else "was not judged"
        return Remark(Level.of(outcome.verdict), f"{source} {what}", outcome.message)
    for case, (verdict, message, evidence, _), *_ in outcome.failures:
        if verdict not in LABELS[label].permitted:
            summary = f"{source} gets {verdict} on {case.name}, against its label: {message}"
            return Remark(Level.of(verdict), summary, "", evidence)
    if shortfall := _shortfall(label, outcome):
        advice = "add a case that shows its fault, or change its label"
        return Remark(Level.FAILED, f"{source} {shortfall}; {advice}")
    return Remark(Level.PASSED, source)


def _shortfall(label: str, outcome: Outcome) -> str:
    if not any(result.verdict in LABELS[label].required for result in outcome.results):
        return f"gets only {outcome.verdict}" if outcome.failures else "passes every case"
    if label != "partially_accepted":
        return ""
    if marks := outcome.marks:
        whole_or_none = marks.points in (0, marks.max_points)
        return f"gets {marks.points} of {marks.max_points} marks" if whole_or_none else ""
    return "" if any(result.ruling.share for result in outcome.results) else "gets no case right"
