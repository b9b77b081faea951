"""The text that goes back to each student, in a pupil's words."""

import os
from collections import defaultdict
from collections.abc import Sequence

from judge.core.model import Excerpt, Outcome, Problem, Result, Verdict
from judge.core.report.plain import blinded, escape, indented, labelled, message_lines
from judge.core.report.scores import score
from judge.core.report.terminal import warning_lines
from judge.core.wording import listed, unused_name
from judge.tools.classroom.grades import RETURNS_NO_VALUE, Grade, marked_failures
from judge.tools.classroom.students import Student

_LONGEST_NAME_BYTES = 200
_FAULTS = {
    Verdict.WA: "did not print what was expected",
    Verdict.RE: "crashed ({})",
    Verdict.TLE: "did not finish in time",
    Verdict.MLE: "used too much memory",
    Verdict.OLE: "printed far too much",
}
# The parts of the evidence that are shown. A hint is for the problem's setter.
_LABELS = {
    "input": "input",
    "expected": "expected",
    "got": "printed",
    "printed": "printed",
    "awaited": "awaited",
    "dialogue": "dialogue",
    "checker": "details",
    "reason": "details",
    "source": "your line",
    "stderr": "errors",
}


def handouts(problem: Problem, grades: Sequence[Grade], is_blind: bool) -> dict[str, bytes]:
    """Give each text by the name of its file."""
    stems = [os.fsdecode(os.fsencode(each.student.name)[:_LONGEST_NAME_BYTES]) for each in grades]
    taken: set[str] = set()  # in lower case, which is all that some file systems tell apart
    files = {}
    for stem, grade in zip(stems, grades, strict=True):
        folded = stem.casefold()
        number = unused_name(folded, taken, joiner="~").removeprefix(folded)  # which no name has
        taken.add(folded + number)
        lines = _handout(problem, grade, is_blind)
        files[f"{stem}{number}.txt"] = "".join(f"{line}\n" for line in lines).encode()
    return files


def _handout(problem: Problem, grade: Grade, is_blind: bool) -> list[str]:
    student, marks, doubt = grade.student, grade.marks, grade.doubt
    whose = f"{student.name} ({student.id})" if student.id else student.name
    lines = [escape(f"{problem.settings.title or problem.name}: {whose}"), ""]
    outcome = doubt.outcome if doubt else grade.best
    if doubt:
        lines.append(f"Your teacher will mark this by hand, since {doubt.cause}.")
        if doubt.detail and (outcome is None or doubt.cause == RETURNS_NO_VALUE):
            lines += indented([escape(student.without_paths(doubt.detail))])
    else:
        lines.append(f"You earned {score(marks)} marks.")
        lines += indented(f"{escape(group.name)}: {score(group)}" for group in marks.groups)
    if outcome and grade.program_count > 1:
        lines += ["", escape(student.without_paths(f"This is about {outcome.source}."))]
    if outcome and not marks.are_full:
        lines += _fault_lines(student, blinded(outcome) if is_blind else outcome)
    return lines


def _fault_lines(student: Student, outcome: Outcome) -> list[str]:
    """Tell of each distinct fault once, with the first case of it that may be shown."""
    if outcome.verdict is Verdict.CE:
        errors = message_lines(student.without_paths(outcome.message))
        return ["", "The compiler said:", *indented(errors)]
    by_fault = defaultdict(list)
    # A sample may fail in a way that costs nothing, as by having fewer lines than the contest's.
    costly = {failure.verdict for failure in marked_failures(outcome)} - {Verdict.JE}
    for result in outcome.results:  # the samples come first
        if result.verdict in costly:
            fault = _FAULTS[result.verdict].format(result.ruling.message)
            by_fault[student.without_paths(fault)].append(result)
    lines = []
    for fault, failures in by_fault.items():
        names = listed([failure.case.name for failure in failures])
        lines += ["", escape(f"On {names}, your program {fault}.")]
        if shown := _evidence_lines(student, failures[0]):
            lines += [escape(f"This is {failures[0].case.name}:")] * (len(failures) > 1)
            lines += indented(shown)
    if outcome.program:
        program = outcome.program._replace(warnings=student.without_paths(outcome.program.warnings))
        if warnings := warning_lines(program):
            lines += ["", *warnings]
    return lines


def _evidence_lines(student: Student, failure: Result) -> list[str]:
    lines = []
    for field, label in _LABELS.items():
        excerpt: Excerpt = getattr(failure.ruling.evidence, field)
        if field in ("stderr", "checker", "reason"):
            excerpt = Excerpt(tuple(map(student.without_paths, excerpt.lines)))
        lines += labelled(label, excerpt)
    return lines
