"""A folder or zip of cases, with or without a solution, as `oj` or a person has left it."""

import shlex
from collections import defaultdict
from pathlib import Path
from statistics import mode

from judge.core.build.cpp.language import CPP
from judge.core.build.languages import is_companion, is_source, language_of
from judge.core.errors import JudgeError
from judge.core.files.text import is_binary
from judge.core.files.walk import is_inside, natural_order, walk
from judge.core.files.writing import Content
from judge.core.model import Case, Settings
from judge.core.problem.cases import find_cases
from judge.core.problem.unused import helper_role
from judge.core.wording import hint, listed, own_program
from judge.tools.cases.case_archive import shorten_names
from judge.tools.common.archive import unwrap
from judge.tools.common.draft import Destination, Draft, starter_draft

# Their limits, checkers and points would be lost if they were taken for plain folders.
_OTHER_FORMATS = {"problem.xml": "Polygon", "task.yaml": "CMS", "init.yml": "DMOJ"}
_SAMPLE = "sample"
_LEFT_NAMED = 30


def make_draft(source: Path, folder: Path, destination: Destination) -> Draft:
    """`folder` is the source once it is unpacked."""
    top = _top_of(source, folder)
    _refuse_other_formats(source, unwrap(top))
    tree = walk(top)
    if reasons := list(tree.unreadable.values()):
        raise JudgeError(reasons[0])
    paths = [top / name for name in sorted(tree.files, key=natural_order)]
    # A link that leads outside could bring any file of this machine into the set.
    usable = {path for path in paths if path.is_file() and is_inside(path, top)}

    found = find_cases(top).cases
    cases = [case for case in found if _is_whole(case, usable)]
    own_name = destination.layout.solution(destination.name).name
    solution = _choose_solution(source, top, sorted(usable), cases, destination.name)
    if not cases and not solution:
        wanted = "a pair such as 1.in and 1.out, or one C++ source"
        raise JudgeError(f"{source} holds no problem; that needs {wanted}")
    testdata = _place_cases(source, top, cases)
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


def _refuse_other_formats(source: Path, top: Path) -> None:
    for marker, kind in _OTHER_FORMATS.items():
        if (top / marker).exists():
            advice = (
                f"start it with {hint('new', 'NAME')} and store its cases with `add --from`,"
                " or convert it to an ICPC package first, as Polygon2DOMjudge does"
            )
            raise JudgeError(f"{source} is a {kind} package, as its {marker} shows; {advice}")


def _is_whole(case: Case, usable: set[Path]) -> bool:
    if case.error or case.lacks_answer or not usable >= {case.input, case.answer or case.input}:
        return False
    # The compiler's a.out is no answer to a.in.
    return case.answer is None or not is_binary(case.answer)


def _choose_solution(
    source: Path, top: Path, files: list[Path], cases: list[Case], name: str
) -> Path | None:
    """Take the one C++ program. Several may be as many problems, unless one is named as ours."""
    sources = [file.relative_to(top) for file in files if is_source(file)]
    sources = [path for path in sources if not helper_role(path)]
    in_cpp = [path for path in sources if language_of(path) is CPP]
    programs = in_cpp or list({path.parent: path for path in sources}.values())
    named = [path for path in programs if path.stem in ("solution", "main")]
    at_top = [path for path in named if len(path.parts) == 1][-1:]  # solution sorts after main
    chosen = at_top or (named if len(named) == 1 else programs)
    apart = {top / path.parent for path in programs if path.parent not in chosen[0].parents}
    if len(chosen) > 1 or any(apart.intersection(case.input.parents) for case in cases):
        what = f"{source} holds several programs, {listed(programs, 3)}"
        advice = "If it is one problem, name its solution.cpp. Otherwise this takes each by itself"
        raise JudgeError(f"{what}\n{advice}:\n  {_loop(source, programs, name)}")
    return top / chosen[0] if in_cpp else None


def _loop(source: Path, programs: list[Path], name: str) -> str:
    """Write a shell's loop over the folders if each holds one program, and else over the files."""
    have_own_folders = len({path.parent for path in programs}) == len(programs)
    depth, suffix = mode((len(path.parts), path.suffix) for path in programs)
    pattern = "*/" * (depth - 1) + ("" if have_own_folders and depth > 1 else f"*{suffix}")
    top = shlex.quote(f"{source if source.is_dir() else 'UNPACKED'}/")
    new = f'{shlex.join(own_program())} new {shlex.quote(name)}/"${{part%{suffix}}}" --from "$path"'
    loop = f"for path in {top}{pattern}; do part=${{path#{top}}}; {new}; done"
    return loop if pattern.endswith("/") else f"{loop}  # with no cases; `add --from` takes those"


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
