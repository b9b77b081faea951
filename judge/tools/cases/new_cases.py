"""Naming a new case, and storing it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.files.digests import digest
from judge.core.files.walk import is_inside
from judge.core.files.writing import Content, write_whole
from judge.core.grade.jury import Jury
from judge.core.model import Case, Settings
from judge.core.problem.cases import DIALOGUE_SUFFIX
from judge.core.wording import unused_name
from judge.tools.common.names import check_name

# A file with the new case's name and one of these endings could be paired with one of its files.
_RIVAL_ENDINGS = (".in", ".out", ".ans", ".a", ".txt", "")


class Candidate(NamedTuple):
    """A case that the user wants to add, and that has not been checked yet."""

    target: Case  # the name and the paths that it is to have
    input: Path
    answer: Path | None
    input_label: str  # what the user calls each file
    answer_label: str = ""


def new_case(testdata: Path, folder: str, name: str, prefix: str = "") -> Case:
    """Choose the name and the paths of a case that is to go in `folder`: sample or hidden.

    The name may have folders of its own, and may repeat that one. Nothing is written.
    """
    top = testdata / folder
    name = name.removeprefix(f"{folder}/").removesuffix(".in")
    check_name(name, "a case")
    if name.lower().endswith(DIALOGUE_SUFFIX):
        raise JudgeError(f"a dialogue is one file; write it as {top / name}")
    stem = top / name
    if not is_inside(stem.parent, top):
        raise JudgeError(f"the name '{name}' would leave {top} through a link")
    _refuse_rivals(stem)
    return Case(f"{prefix}{folder}/{name}", Path(f"{stem}.in"), Path(f"{stem}.out"))


def _refuse_rivals(stem: Path) -> None:
    if not stem.parent.is_dir():
        return
    # Letter case is ignored, as some file systems that check the folder out will ignore it.
    rivals = {f"{stem.name}{ending}".casefold() for ending in _RIVAL_ENDINGS}
    for sibling in sorted(stem.parent.iterdir()):
        if sibling.name.casefold() in rivals and not sibling.is_dir():
            raise JudgeError(f"{sibling} exists already; choose another name")


def new_numbered_case(testdata: Path, name: str) -> Case:
    """Choose a hidden case of this name, with a number added if the name is taken."""
    taken = {path.stem.casefold() for path in (testdata / "hidden").glob("*")}
    return new_case(testdata, "hidden", unused_name(name, taken))


def store_cases(originals: Mapping[Case, Case]) -> list[Case]:
    """Write each new case as a copy of its original, all or none, and return them as stored."""
    files: dict[Path, Content] = {}
    for case, original in originals.items():
        if case.answer and original.answer:
            files[case.answer] = original.answer
        if case.input != original.input:
            files[case.input] = original.input
    write_whole(files)
    return [case if case.answer in files else case._replace(answer=None) for case in originals]


def find_repeats(cases: Iterable[Case], settings: Settings) -> dict[Case, Case]:
    """Pair each case that tests just what an earlier one does with that one."""
    jury = Jury(settings)
    # An interactor, or a checker in the ICPC's convention, may keep its data in the answer.
    answer_counts = settings.interactive or settings.convention == "icpc"
    first_of_its_kind: dict[object, Case] = {}
    repeats = {}
    for case in cases:
        with suppress(JudgeError, OSError):  # a run will say why
            given = digest(case.input, as_text=settings.compare != "exact")
            answer = digest(case.answer, as_text=True) if case.answer and answer_counts else None
            kind = given, answer, jury.checker_flags(case), jury.full_score(case)
            if (first := first_of_its_kind.setdefault(kind, case)) is not case:
                repeats[case] = first
    return repeats


def notes_on_repeats(repeats: Mapping[Case, Case]) -> list[str]:
    return [
        f"{first.name} has the same input as {case.name}; remove one of the two"
        for case, first in repeats.items()
    ]


def case_paths(case: Case) -> str:
    if case.answer:
        return f"{case.input} and {case.answer}"
    return str(case.input)
