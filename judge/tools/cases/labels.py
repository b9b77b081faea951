"""Checking that each program under submissions/LABEL/ gets the verdict that its label names."""

from pathlib import Path
from typing import NamedTuple

from judge.core.build.languages import NO_KNOWN_LANGUAGE
from judge.core.build.profile import solver_profile
from judge.core.files.walk import children
from judge.core.grade.judging import Submission, judge
from judge.core.model import Outcome, Problem, Result, Verdict
from judge.core.problem.programs import SUBMISSIONS, is_program, may_be_foreign_program, programs_in
from judge.core.run.pool import Pool
from judge.core.wording import listed, suggestion
from judge.tools.common.remarks import Level, Remark


class Label(NamedTuple):
    permitted: set[Verdict]  # on every case
    required: set[Verdict]  # on at least one


_AC, _WA, _TLE = {Verdict.AC}, {Verdict.WA}, {Verdict.TLE}
_RE = {Verdict.RE, Verdict.MLE, Verdict.OLE}  # the ICPC's format has no MLE or OLE

LABELS = {
    "accepted": Label(permitted=_AC, required=_AC),
    "wrong_answer": Label(permitted=_AC | _WA, required=_WA),
    "time_limit_exceeded": Label(permitted=_AC | _WA | _TLE, required=_TLE),
    "run_time_error": Label(permitted=_AC | _WA | _TLE | _RE, required=_RE),
    "partially_accepted": Label(permitted=_AC | _WA | _TLE | _RE, required=_WA | _TLE | _RE),
    "rejected": Label(permitted=_AC | _WA | _TLE | _RE, required=_WA | _TLE | _RE),
    "brute_force": Label(permitted=_AC | _TLE | _RE, required=_TLE | _RE),
}


def check_labels(pool: Pool, problem: Problem) -> list[Remark]:
    """Make a remark on each program, which is PASSED if it got what its label says."""
    remarks = []
    sources: list[Path] = []
    for folder in children(problem.testdata / SUBMISSIONS):
        if folder.name not in LABELS:
            if programs_in(folder) or is_program(folder):
                hint = suggestion(folder.name, LABELS, "labels")
                remarks.append(Remark(Level.FAILED, f"{folder} is under no label; {hint}"))
            continue
        programs = programs_in(folder)
        sources += programs
        others = [path for path in children(folder) if path not in programs]
        if foreign := [path for path in others if may_be_foreign_program(path)]:
            summary = f"not judged, being {NO_KNOWN_LANGUAGE}: {listed(foreign)}"
            remarks.append(Remark(Level.SKIPPED, summary))

    profile = solver_profile(problem.settings)
    for outcome in judge(pool, [Submission(problem, source, profile) for source in sources]):
        remarks += check_label(outcome.source.parent.name, outcome)
    return remarks


def check_label(label: str, outcome: Outcome) -> list[Remark]:
    source = outcome.source
    if not outcome.results:
        what = "does not compile" if outcome.verdict is Verdict.CE else "was not judged"
        return [Remark(Level.of_failure(outcome.verdict), f"{source} {what}", outcome.message)]
    remarks = []
    if forbidden := [
        each for each in outcome.failures if each.verdict not in LABELS[label].permitted
    ]:
        failure = forbidden[0]
        summary = f"{source} gets {failure.verdict} on {failure.case.name}"
        if not _is_excused(outcome, forbidden):
            summary += f", against its label: {failure.ruling.message}"
            level = Level.of_failure(failure.verdict)
            return [Remark(level, summary, evidence=failure.ruling.evidence)]
        remarks.append(Remark(Level.WARNING, f"{summary}, after a failure that fits its label"))
    if shortfall := _shortfall(label, outcome):
        advice = "add a case that shows its fault, or change its label"
        return [Remark(Level.FAILED, f"{source} {shortfall}; {advice}")]
    return [*remarks, Remark(Level.PASSED, str(source))]


def _is_excused(outcome: Outcome, forbidden: list[Result]) -> bool:
    """Tell whether a jury would have stopped before these. It goes in plain order of names."""
    if not outcome.problem.settings.first_failure_decides or outcome.verdict is Verdict.JE:
        return False
    first = min(outcome.failures, key=lambda each: (not each.case.is_sample, each.case.name))
    return first not in forbidden


def _shortfall(label: str, outcome: Outcome) -> str:
    """Say how the outcome lacks what its label requires; "" if it does not."""
    marks = outcome.marks
    if label == "partially_accepted" and marks:  # with scored_answers, it need fail no case
        if not marks.are_full and marks.points != 0:
            return ""
        if outcome.verdict is not Verdict.AC or outcome.problem.settings.scored_answers:
            return f"gets {marks.points} of {marks.max_points} marks"
    if not any(result.verdict in LABELS[label].required for result in outcome.results):
        if outcome.verdict is Verdict.AC:
            return "passes every case"
        return f"gets only {outcome.verdict}"
    if label == "partially_accepted" and not any(each.ruling.share for each in outcome.results):
        return "gets no case right"
    return ""
