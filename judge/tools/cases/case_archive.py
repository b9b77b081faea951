"""The cases in someone else's zip or folder, for `add --from`."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.text import decode, read_small
from judge.core.files.walk import walk
from judge.core.model import MIB, Case, Settings
from judge.core.problem.cases import FoundCases, find_cases, looks_like_data
from judge.core.problem.pairing import INPUT_WORD, case_name
from judge.core.wording import listed
from judge.tools.cases.new_cases import Candidate
from judge.tools.common import yaml
from judge.tools.common.archive import open_archive
from judge.tools.common.names import check_name

_ANSWER_WORD = r"(?i)(?<![a-z])(?:out(?:put)?|ans(?:wer)?)s?(?![a-z])"
_POLYGON_NAME = r"[0-9]+(\.a)?"
_DMOJ_INDEX = "init.yml"
_MAX_INDEX_BYTES = 16 * MIB


def read_case_archive(
    source: Path, scratch: Path, parent: Case, settings: Settings
) -> tuple[list[Candidate], list[str]]:
    """Return the archive's cases, and the names of the files that were passed over.

    The cases are to go in a new folder, which takes the name and the place of `parent`.
    """
    folder = parent.input.with_suffix("")
    if os.path.lexists(folder):
        raise JudgeError(f"{folder} exists already; choose another name")
    cases, passed_over = _find_whole_cases(source, scratch, needs_answers=not settings.interactive)

    candidates = []
    for name, case in shorten_names(source, cases).items():
        target = Case(f"{parent.name}/{name}", folder / f"{name}.in", folder / f"{name}.out")
        depth, files = name.count("/") + 1, filter(None, (case.input, case.answer))
        labels = (f"{source}: {Path(*file.parts[-depth:])}" for file in files)
        candidates.append(Candidate(target, case.input, case.answer, *labels))
    return candidates, passed_over


def _find_whole_cases(
    source: Path, scratch: Path, needs_answers: bool
) -> tuple[list[Case], list[str]]:
    unpacked, unpacked_inner = scratch / "outer", scratch / "inner"
    top = open_archive(source, unpacked)
    if (top / _DMOJ_INDEX).is_file():
        top, found = _dmoj_cases(top, unpacked_inner, f"{source}: {_DMOJ_INDEX}", needs_answers)
    else:
        found = find_cases(top)

    other_files = [str(path.relative_to(top)) for path in found.passed_over]
    dialogues = [case.name for case in found.cases if case.dialogue]
    cases = [case for case in found.cases if not case.dialogue]
    faults = [case.error.replace(f"{top}/", "") for case in cases if case.error]
    halves = [name for name in other_files if _is_half_of_pair(name) and looks_like_data(name)]
    halves += [case.input.name for case in cases if case.lacks_answer and needs_answers]
    faults += [f"{name} is half of a pair" for name in halves]
    if faults:
        raise JudgeError(f"nothing was stored: {source}: {listed(faults, most=1)}")
    if not cases:
        raise JudgeError(f"{source} holds no case; one is a pair such as 1.in and 1.out")
    return cases, other_files + dialogues


def shorten_names(source: Path, cases: list[Case]) -> dict[str, Case]:
    """Name the cases without the folders that all share, such as in/ or tests/."""
    shared = Path(os.path.commonpath([os.path.dirname(case.name) for case in cases]))
    by_name = {}
    by_folded_name: dict[str, str] = {}
    for case in cases:
        name = "/".join(case.name.split("/")[len(shared.parts) :])
        check_name(name, "a case")
        other = by_folded_name.setdefault(name.casefold(), name)
        if other != name:
            raise JudgeError(f"{source}: {other} and {name} differ only in letter case; rename one")
        by_name[name] = case
    return by_name


def _dmoj_cases(
    top: Path, scratch: Path, where: str, needs_answers: bool
) -> tuple[Path, FoundCases]:
    """Return the folder with the data, which may be a zip beside the index, and its cases."""
    text = decode(read_small(top / _DMOJ_INDEX, _MAX_INDEX_BYTES), where)
    index, repeated_keys = yaml.parse(text, where)
    if repeated_keys:
        raise JudgeError(f"{where}: the key {repeated_keys[0]} is given twice; remove one")
    inner_zip = index.get("archive")
    if isinstance(inner_zip, str) and inner_zip in walk(top).files:
        open_archive(top / inner_zip, scratch)
        top = scratch  # the index's paths start here, even if one folder wraps everything
    if not isinstance(index.get("test_cases"), list):
        return top, find_cases(top)

    files = set(walk(top).files)

    def listed_file(name: yaml.Value) -> str:
        if isinstance(name, str) and name in files:
            return name
        what = f"{name} is not there" if name else "a case lacks its `in` or its `out`"
        raise JudgeError(f"nothing was stored: {where}: {what}")

    cases: dict[str, Case] = {}
    for entry in _flatten_batches([index.get("pretest_test_cases") or [], index["test_cases"]]):
        fields = entry if isinstance(entry, dict) else {}
        given = listed_file(fields.get("in"))
        case = Case(case_name(given), top / given)
        if fields.get("out") or needs_answers:
            case = case._replace(answer=top / listed_file(fields.get("out")))
        if cases.setdefault(case.name, case) != case:
            raise JudgeError(f"nothing was stored: {where}: two cases would be named {case.name}")
    used = {path for case in cases.values() for path in (case.input, case.answer)}
    data = [top / name for name in sorted(files) if looks_like_data(name)]
    return top, FoundCases(list(cases.values()), [p for p in data if p not in used], code=[])


def _flatten_batches(value: yaml.Value) -> Iterator[yaml.Value]:
    if isinstance(value, dict) and "batched" in value:
        value = value["batched"]
    if isinstance(value, list):
        for item in value:
            yield from _flatten_batches(item)
    else:
        yield value


def _is_half_of_pair(path: str) -> bool:
    """Tell whether a file is named as an input or an answer would be."""
    *_, folder, file = f"/{path}".split("/")
    for word in INPUT_WORD, _ANSWER_WORD:
        if re.search(word, file) or re.fullmatch(word, folder):
            return True
    return re.fullmatch(_POLYGON_NAME, file) is not None
