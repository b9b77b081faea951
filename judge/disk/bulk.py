"""The cases in someone else's zip or folder, and where each is to be stored."""

import os
from pathlib import Path

from judge.disk.archive import open_archive
from judge.disk.cases import find_cases
from judge.disk.store import check_name
from judge.formats.layouts import is_half
from judge.model import Case, JudgeError, Problem, listed


def bulk_cases(
    source: Path, scratch: Path, target: Case, problem: Problem
) -> tuple[dict[Case, Case], list[str]]:
    """Each new case with the one that it is to copy, and the names of the files passed over."""
    folder = target.input.with_suffix("")
    if os.path.lexists(folder):
        raise JudgeError(f"{folder} exists already; choose another name")
    top = open_archive(source, scratch)
    found = find_cases(top, needs_answers=not problem.settings.interactive)
    others = [str(path.relative_to(top)) for path in found.passed_over]
    cases = [case for case in found.cases if not case.dialogue]
    faults = [case.error.replace(f"{top}/", "") for case in cases if case.error]
    faults += [f"{name} is half of a pair" for name in others if is_half(name)]
    if faults:
        raise JudgeError(f"nothing was stored: {source}: {listed(faults, 1)}")
    if not cases:
        raise JudgeError(f"{source} holds no case; one is a pair such as 1.in and 1.out")

    # Folders that all the inputs share, such as in/ or tests/, tell nothing.
    shared = len(Path(os.path.commonpath([os.path.dirname(case.name) for case in cases])).parts)
    drafts, taken = {}, dict[str, str]()
    for case in cases:
        parts = case.name.split("/")[shared:]
        for part in parts:
            check_name(part, "a case")
        name = "/".join(parts)
        if (other := taken.setdefault(name.casefold(), name)) != name:
            raise JudgeError(f"{source}: {other} and {name} differ only in letter case; rename one")
        new = Case(f"{target.name}/{name}", folder / f"{name}.in", folder / f"{name}.out")
        drafts[new] = case._replace(name=new.name)
    return drafts, others + [case.name for case in found.cases if case.dialogue]
