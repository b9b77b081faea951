"""Naming a new case, and storing it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.files.digests import digest
from judge.core.files.walk import is_inside
from judge.core.files.writing import Content, write_whole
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
    answer_label: str
    message_prefix: str = ""  # which tells it from others that are added with it


def new_case(testdata: Path, folder: str, name: str, prefix: str = "") -> Case:
    """Choose the name and the paths of a case that is to go in `folder`: sample or hidden.

    The name may have folders of its own, and may repeat that one. Nothing is written.
    """
    top = testdata / folder
    name = name.removeprefix(f"{folder}/").removesuffix(".in")
    if name.startswith("/") or ".." in name.split("/"):
        raise JudgeError(f"the name '{name}' would leave {top}")
    if name.lower().endswith(DIALOGUE_SUFFIX):
        raise JudgeError(f"a dialogue is one file; write it as {top / name}")
    for part in name.split("/"):
        check_name(part, "a case")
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
    stored = []
    for case, original in originals.items():
        if case.answer and original.answer:
            files[case.answer] = original.answer
            stored.append(case)
        else:
            stored.append(case._replace(answer=None))
        files[case.input] = original.input
    write_whole(files)
    return stored


def duplicate_notes(new: Iterable[Case], others: Iterable[Case], settings: Settings) -> list[str]:
    """Point out each new case whose input another case has."""
    digests = {case.name: digest(case.input, as_text=settings.compare != "exact") for case in new}
    return notes_on_equal_digests(digests, others, settings)


def notes_on_equal_digests(
    digests: Mapping[str, str], others: Iterable[Case], settings: Settings
) -> list[str]:
    """Do the same for new inputs whose digests are known, by the names of their cases."""
    first_with_input: dict[str, str] = {}
    for other in others:
        if not other.dialogue and not other.error and other.name not in digests:
            with suppress(JudgeError, OSError):
                given = digest(other.input, as_text=settings.compare != "exact")
                first_with_input.setdefault(given, other.name)
    notes = []
    for name, given in digests.items():
        first = first_with_input.setdefault(given, name)
        if first != name:
            notes.append(f"{first} has the same input as {name}; remove one of the two")
    return notes


def case_paths(case: Case) -> str:
    if case.answer:
        return f"{case.input} and {case.answer}"
    return str(case.input)
