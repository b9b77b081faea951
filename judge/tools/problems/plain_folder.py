"""A folder or zip of cases, with or without a solution, as `oj` or a person has left it."""

from collections import defaultdict
from pathlib import Path

from judge.core.build.cpp.language import CPP
from judge.core.build.languages import is_companion, is_source, language_of
from judge.core.errors import JudgeError
from judge.core.files.text import is_binary
from judge.core.files.walk import is_inside, natural_order, walk
from judge.core.files.writing import Content
from judge.core.model import Case, Settings
from judge.core.problem.cases import find_cases
from judge.core.problem.unused import helper_role
from judge.core.wording import listed
from judge.tools.cases.case_archive import shorten_names
from judge.tools.common.archive import unwrap
from judge.tools.common.download import Destination, Download
from judge.tools.common.draft import Draft, starter_draft

DESCRIPTION = "a folder or zip of cases"

# Their limits, checkers and points would be lost if they were taken for plain folders.
_OTHER_FORMATS = {"problem.xml": "Polygon", "task.yaml": "CMS", "init.yml": "DMOJ"}
_SAMPLE = "sample"
_LEFT_NAMED = 30


def recognises(download: Download) -> bool:
    return download.folder is not None


def make_draft(download: Download, destination: Destination) -> Draft:
    assert download.path and download.folder
    top = _top_of(download.path, download.folder)
    _refuse_other_formats(download.label, unwrap(top))
    tree = walk(top)
    if reasons := list(tree.unreadable.values()):
        raise JudgeError(reasons[0])
    paths = [top / name for name in sorted(tree.files, key=natural_order)]
    # A link that leads outside could bring any file of this machine into the set.
    usable = {path for path in paths if path.is_file() and is_inside(path, top)}

    found = find_cases(top).cases
    cases = [case for case in found if _is_whole(case, usable)]
    own_name = destination.layout.solution(destination.name).name
    solution = _choose_solution(top, sorted(usable), own_name)
    if not cases and not solution:
        wanted = "a pair such as 1.in and 1.out, or one C++ source"
        raise JudgeError(f"{download.label} holds no problem; that needs {wanted}")
    testdata = _place_cases(download.path, top, cases)
    headers = _headers_beside(solution, usable) if solution else {}

    if solution:
        remarks = [f"{own_name} is a copy of {solution.relative_to(top)}."]
    else:
        remarks = [f"{own_name} is yours to write: there is no lone C++ source to take."]
    taken = {solution, *testdata.values(), *headers.values()}
    hidden = [path for folder in tree.folders for path in sorted((top / folder).glob(".*"))]
    if left := [path.relative_to(top) for path in hidden + paths if path not in taken]:
        remarks.append(f"Not taken: {listed(left, _LEFT_NAMED)}")
    if links := [path.relative_to(top) for path in paths if path not in usable]:
        remarks.append(f"Not followed, since it leads to no file in the folder: {listed(links)}")
    if clashes := [
        case.error.replace(f"{top}/", "") for case in found if case.error and case.answer
    ]:
        remarks.append(listed(clashes, most=1))

    draft = starter_draft(destination.layout, destination.name, Settings(), testdata)
    return draft._replace(solution=solution, files=headers, is_import=True, remarks=tuple(remarks))


def _top_of(source: Path, folder: Path) -> Path:
    """Take off the folder that a zip was made of, unless its name tells that it holds samples."""
    inner = unwrap(folder)
    if source.is_dir() or inner == folder:
        return folder
    wrapper = inner.relative_to(folder).parts[0]
    return folder if wrapper.lower().removesuffix("s") == _SAMPLE else folder / wrapper


def _refuse_other_formats(label: str, top: Path) -> None:
    for marker, kind in _OTHER_FORMATS.items():
        if (top / marker).exists():
            advice = (
                "start it with `judge new NAME` and store its cases with `judge add --from`,"
                " or convert it to an ICPC package first, as Polygon2DOMjudge does"
            )
            raise JudgeError(f"{label} is a {kind} package, as its {marker} shows; {advice}")


def _is_whole(case: Case, usable: set[Path]) -> bool:
    if case.error or not usable.issuperset(filter(None, (case.input, case.answer))):
        return False
    # The compiler's a.out is no answer to a.in.
    return case.answer is None or not is_binary(case.answer)


def _choose_solution(top: Path, paths: list[Path], own_name: str) -> Path | None:
    """Take the one C++ source that is no helper, of those nearest to the top.

    If there are several, it takes only one that is named as ours are.
    """
    sources = [path for path in paths if is_source(path) and language_of(path) is CPP]
    sources = [path for path in sources if not helper_role(path.relative_to(top))]
    least_depth = min((len(path.parts) for path in sources), default=0)
    sources = [path for path in sources if len(path.parts) == least_depth]
    if len(sources) > 1:
        sources = [path for path in sources if path.name == own_name]
    return sources[0] if len(sources) == 1 else None


def _headers_beside(solution: Path, usable: set[Path]) -> dict[str, Content]:
    """Keep the headers where the solution's includes will find them."""
    folder = solution.parent
    headers = [path for path in usable if is_companion(path) and path.is_relative_to(folder)]
    return {str(path.relative_to(folder)): path for path in sorted(headers)}


def _place_cases(source: Path, top: Path, cases: list[Case]) -> dict[str, Content]:
    by_folder = defaultdict(list)
    for case in cases:
        is_sample = _SAMPLE in str(case.input.relative_to(top)).lower()
        by_folder[_SAMPLE if is_sample else "hidden"].append(case)
    testdata: dict[str, Content] = {}
    for folder, own_cases in by_folder.items():
        for name, case in shorten_names(source, own_cases).items():
            if case.answer:
                testdata[f"{folder}/{name}.in"] = case.input
                testdata[f"{folder}/{name}.out"] = case.answer
            else:  # a dialogue, whose name has its suffix
                testdata[f"{folder}/{name}"] = case.input
    return testdata
