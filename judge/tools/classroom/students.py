"""Telling the students of a class apart, by the names of what they handed in."""

import re
import unicodedata
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from judge.core.build.languages import is_source
from judge.core.errors import JudgeError
from judge.core.files.walk import natural_order
from judge.tools.classroom.handed_in import Entry, copy_out, entries_of

_SUFFIX = r"\.[\w+]+$"  # which `J. Smith` does not have
_FOLDERS = r"(?<![\w./-])/(?:[^/\s:'\"]+/)+"  # of a path from the root
_MOODLE = re.compile(r"(?s)(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(
    r"(?s)(?P<name>.+?)(?:_LATE)?_(?P<id>\d+)_"
    r"(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_UPLOADED_AGAIN = r"-\d+(?=\.\w+$)"  # as Canvas marks it


class Student(NamedTuple):
    name: str
    id: str  # on Moodle or Canvas; "" if the class is from neither
    folder: Path  # with copies of what they handed in, and nothing of anyone else's
    left_out: tuple[str, ...]  # why any of their code is not among those
    is_garbled: bool  # their name is in a code page that is not known

    def without_paths(self, text: str) -> str:
        """Name their files as they did, and any other by its last part alone."""
        for folder in self.folder, Path.cwd():  # either may have spaces
            text = text.replace(f"{folder}/", "")
        return re.sub(_FOLDERS, "", text)


def read_class(source: Path, scratch: Path) -> list[Student]:
    """List the students of a folder or a zip. Their copies go in `scratch`."""
    with ExitStack() as cleanup:
        entries = entries_of(source, cleanup)
        by_owner = _by_owner(entries if source.is_dir() else _unwrapped(entries))
        if not by_owner:
            raise JudgeError(f"{source} holds no student; each is one file or folder in it")
        students: list[Student] = []
        for name, number in sorted(by_owner, key=lambda owner: natural_order(" ".join(owner))):
            own, folder = by_owner[name, number], scratch / str(len(students))
            is_garbled = not name.isascii() and any(entry.is_garbled for entry in own)
            students.append(Student(name, number, folder, tuple(copy_out(own, folder)), is_garbled))
        return students


def _unwrapped(entries: list[Entry], is_outermost: bool = True) -> list[Entry]:
    """Look inside the folders that wrap all of a zip. A further one with one source is kept."""
    inside = [entry._replace(parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
    tops = {entry.parts[0] for entry in entries}
    is_one_folder = len(tops) == 1 and inside and not _MOODLE.fullmatch(min(tops))
    works = sum(entry.is_zip or is_source(entry.name) for entry in inside)
    if is_one_folder and (is_outermost or works > 1):
        return _unwrapped(inside, is_outermost=False)
    return entries


def _by_owner(entries: list[Entry]) -> dict[tuple[str, str], list[Entry]]:
    """Sort the entries by the name and the id of the student, and give each file its own name."""
    by_top = defaultdict(list)
    for entry in entries:
        by_top[entry.parts[0]].append(entry)
    folders = {entry.parts[0] for entry in entries if entry.parts[1:] or not entry.open}
    from_canvas = _canvas_names(by_top.keys() - folders)
    owned: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    by_stem = defaultdict(list)
    for top, own in sorted(by_top.items(), reverse=True):  # so a.h comes before a-1.h
        if found := _MOODLE.fullmatch(top) or from_canvas.get(top):
            theirs = owned[_composed(found["name"]), found["id"]]
            theirs += [_as_uploaded(entry, found, theirs) for entry in own]
        else:
            by_stem[_composed(top if top in folders else re.sub(_SUFFIX, "", top))].append(top)

    for stem, tops in by_stem.items():
        works = [top for top in tops if top in folders or is_source(top) or by_top[top][0].is_zip]
        shared = [entry for top in tops if top not in works for entry in by_top[top]]
        if len(works) > 1:  # such as ants.py and ants.cpp, which may well be two pupils'
            for top in works:
                owned[_composed(top), ""] += by_top[top] + shared
        else:
            owned[stem, ""] += [entry for top in tops for entry in by_top[top]]
    return owned


def _canvas_names(files: set[str]) -> dict[str, re.Match[str]]:
    """Read the names that Canvas gave, unless they may be a teacher's, as lab_3_7_ann.py is."""
    named = {file: found for file in files if (found := _CANVAS.fullmatch(file))}
    uploads = [found["upload"] for found in named.values() if found["upload"]]
    people = {found["name"] for found in named.values()}
    is_series = len(people) == 1 < len(named) and all(map(is_source, named))
    return {} if is_series or len(set(uploads)) < len(uploads) else named


def _as_uploaded(entry: Entry, found: re.Match[str], others: list[Entry]) -> Entry:
    """Take off all that the platform added to its path, unless that is then another's."""
    file = found["file"]
    first_name = re.sub(_UPLOADED_AGAIN, "", file) if found.re is _CANVAS else file
    if all(other.name != first_name for other in others):
        file = first_name
    return entry._replace(parts=(*filter(None, [file]), *entry.parts[1:]))


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)  # a Mac spells é in two parts
