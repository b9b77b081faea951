"""The cases in someone else's zip or folder, and where each is to be stored."""

import os
from collections.abc import Iterator
from pathlib import Path

from judge.disk.archive import open_archive
from judge.disk.cases import Found, find_cases, looks_like_data
from judge.disk.store import check_name
from judge.disk.walk import walk
from judge.formats import yaml
from judge.formats.layouts import case_name, is_half
from judge.formats.text import decode, read_small
from judge.model import MIB, Case, JudgeError, Problem, listed


def bulk_cases(
    source: Path, scratch: Path, target: Case, problem: Problem
) -> tuple[dict[Case, Case], list[str]]:
    """Each new case with the one that it is to copy, and the names of the files passed over."""
    folder = target.input.with_suffix("")
    if os.path.lexists(folder):
        raise JudgeError(f"{folder} exists already; choose another name")
    (scratch / "outer").mkdir()
    top, needs_answers = open_archive(source, scratch / "outer"), not problem.settings.interactive
    if (top / "init.yml").is_file():
        top, found = _dmoj_cases(top, scratch, f"{source}: init.yml", needs_answers)
    else:
        found = find_cases(top, needs_answers=needs_answers)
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


def _dmoj_cases(top: Path, scratch: Path, where: str, needs_answers: bool) -> tuple[Path, Found]:
    """The folder with the data, which may be a zip beside init.yml, and the pairs that it lists."""
    init = yaml.parse(decode(read_small(top / "init.yml", 16 * MIB), where), where)
    if isinstance(inner := init.get("archive"), str) and inner in walk(top).files:
        (scratch / "inner").mkdir()
        open_archive(top / inner, top := scratch / "inner")
    if not isinstance(init.get("test_cases"), list):
        return top, find_cases(top, needs_answers=needs_answers)
    files, cases = set(walk(top).files), dict[str, Case]()
    for entry in _entries([init.get("pretest_test_cases") or [], init["test_cases"]]):
        given, answer = (
            entry.get(key) if isinstance(entry, dict) else None for key in ("in", "out")
        )
        for name in [given, answer] if answer or needs_answers else [given]:
            if not isinstance(name, str) or name not in files:
                what = f"{name} is not there" if name else "a case lacks its `in` or its `out`"
                raise JudgeError(f"nothing was stored: {where}: {what}")
        case = Case(case_name(str(given)), top / str(given), top / str(answer) if answer else None)
        if cases.setdefault(case.name, case) != case:
            raise JudgeError(f"nothing was stored: {where}: two cases would be named {case.name}")
    used = {path for case in cases.values() for path in (case.input, case.answer)}
    others = [top / name for name in sorted(files) if looks_like_data(name)]
    return top, Found(list(cases.values()), [path for path in others if path not in used])


def _entries(value: yaml.Value) -> Iterator[yaml.Value]:
    """The cases of a list, with each batch opened."""
    if isinstance(value, dict) and "batched" in value:
        value = value["batched"]
    if isinstance(value, list):
        for each in value:
            yield from _entries(each)
    else:
        yield value
