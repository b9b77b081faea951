"""What the format cannot say, and what comes of that."""

from judge.core.model import Problem, Settings
from judge.core.wording import listed
from judge.tools.packages.exporting.parts import as_number

LEAST_MIB_FOR_PYTHON = 128  # contest systems run it on PyPy


def comparison_flags(settings: Settings) -> list[str]:
    """Give the default validator's flags that come nearest, and reject nothing that passes here."""
    flags = [] if settings.ignore_case else ["case_sensitive"]
    if settings.compare == "exact":
        flags.append("space_change_sensitive")
    tolerances = {
        "float_tolerance": settings.tolerance,
        "float_absolute_tolerance": settings.absolute_tolerance,
        "float_relative_tolerance": settings.relative_tolerance,
    }
    for flag, bound in tolerances.items():
        if bound is not None:
            flags += [flag, as_number(bound)]
    return flags


def differences(problem: Problem) -> list[str]:
    settings = problem.settings
    notes = [
        f"DOMjudge reads the time limit of {settings.time_limit:g} s;"
        " Kattis derives its own from the accepted submissions"
    ]
    has_answers = any(case.has_answer_text for case in problem.cases)
    compares_log = settings.convention == "testlib" and has_answers
    if not problem.helpers.checker and (compares_log or not settings.interactive):
        if settings.compare == "lines" or (settings.interactive and settings.compare == "exact"):
            notes.append("the format compares by words, not by lines, so there any layout passes")
        if settings.tolerance is not None:
            notes.append("there the tolerance also forgives two integers that differ")
    if problem.groups:
        notes.append("DOMjudge gives marks from release 10; before it, every case must pass")
        if settings.interactive:
            notes.append("no DOMjudge runs an interactor that has marks; for it, drop the groups")
        elif problem.helpers.checker:
            notes.append("a checker that has marks needs DOMjudge 9.0; 8.3 ignores it in silence")
    if crediting := [group.name for group in settings.groups if group.credit_on_fault]:
        effect = f"there a run that crashes or exceeds a limit earns nothing in {listed(crediting)}"
        notes.append(f"the format has no credit_on_fault, so {effect}")
    if dialogues := [case.name for case in problem.cases if case.dialogue]:
        effect = "none is judged" if settings.interactive else "a reply need not be flushed"
        notes.append(f"the format has no stored dialogue, so there {effect}: {listed(dialogues)}")
    if settings.memory_limit < LEAST_MIB_FOR_PYTHON:
        notes.append("there Python gets no memory on top of the limit, which may be too little")
    if settings.cxxflags:
        notes.append("the format has no cxxflags, so there a solution is built without them")
    return notes
