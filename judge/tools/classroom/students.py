"""Telling the students of a class apart, and finding each one's program."""

import os
import re
import shutil
import unicodedata
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from judge.core.build.base import MAX_SOURCE_BYTES
from judge.core.build.languages import NO_KNOWN_LANGUAGE, is_source, language_of
from judge.core.errors import JudgeError, explain
from judge.core.files.walk import children, natural_order, walk
from judge.core.wording import listed
from judge.tools.classroom.main_file import find_program
from judge.tools.common.archive import as_folder
from judge.tools.common.program_files import is_in_foreign_language

_RUBBISH = r"(?is)thumbs\.db|desktop\.ini|icon\r|.*~"
_SUFFIX = r"\.[\w+]+$"  # which `J. Smith` does not have
# These hold sources that a tool has put there.
_TOOLS_FOLDER = r"(?i)(^|/)(CMakeFiles|site-packages|node_modules|venv)/"


class Student(NamedTuple):
    name: str
    folder: Path  # with copies of what they handed in, and nothing of anyone else's
    sources: tuple[Path, ...] = ()  # of their program, the main one first
    why_unmarked: str = ""


def read_class(source: Path, scratch: Path) -> list[Student]:
    """List the students of a folder or a zip. Their copies go in `scratch`."""
    top = _opened(source, scratch / "class")
    handed_in = defaultdict(list)
    for path in _without_rubbish(top):
        name = path.name if path.is_dir() else re.sub(_SUFFIX, "", path.name)
        handed_in[unicodedata.normalize("NFC", name)].append(path)  # a Mac spells é in two parts
    if not handed_in:
        raise JudgeError(f"{source} holds no student; each is one file or folder in it")

    students = []
    for number, name in enumerate(sorted(handed_in, key=natural_order)):
        student = Student(name, scratch / str(number))
        try:
            for path in handed_in[name]:
                _copy(path, student.folder, may_follow_links=source.is_dir())
            student = student._replace(sources=_find_program(student.folder))
        except (JudgeError, OSError) as error:
            why = explain(error).replace(f"{top}/", "").replace(f"{student.folder}/", "")
            student = student._replace(why_unmarked=why)
        students.append(student)
    return students


def _opened(source: Path, scratch: Path) -> Path:
    """Unpack a zip, and look inside the one folder that may wrap all of it."""
    if source.is_dir():
        return source
    scratch.mkdir(parents=True)
    match _without_rubbish(as_folder(source, scratch)):
        case [only] if only.is_dir() and not only.is_symlink():
            return only
    return scratch


def _without_rubbish(folder: Path) -> list[Path]:
    return [path for path in children(folder) if not re.fullmatch(_RUBBISH, path.name)]


def _copy(path: Path, folder: Path, may_follow_links: bool) -> None:
    """Copy a file, or the content of a folder or a zip. A link in that must stay inside it."""
    if path.is_symlink() and not (may_follow_links and path.exists()):
        raise JudgeError(f"{path.name} is a link, and its file was not handed in")
    files = {path.name: path}
    if path.is_dir() or path.suffix.lower() == ".zip":
        inner = _opened(path, folder.with_name(os.urandom(8).hex()))
        tree = walk(inner, stays_inside=True)
        if reasons := list(tree.unreadable.values()):
            raise JudgeError(reasons[0])
        if links := list(filter(is_source, tree.dangling)):
            raise JudgeError(f"{links[0]} is a link, and its file was not handed in")
        names = set(tree.files) - set(tree.dangling)
        files = {f"{path.name}/{name}": inner / name for name in names}
        zips = [name for name in names if name.lower().endswith(".zip")]
        if path.is_dir() and len(zips) == 1 and not any(map(is_source, names)):
            _copy(inner / zips[0], folder, may_follow_links)  # as Moodle hands a zip on
            return

    folder.mkdir(exist_ok=True)
    for name, file in files.items():
        is_own = file.is_file() and not re.search(_TOOLS_FOLDER, name.partition("/")[2])
        if is_own and (is_source(file) or file.stat().st_size <= MAX_SOURCE_BYTES):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / name)


def _find_program(folder: Path) -> tuple[Path, ...]:
    names = sorted(walk(folder).files, key=natural_order)
    sources = [name for name in names if is_source(name)]
    foreign = [name for name in names if is_in_foreign_language(name)]
    if not sources:
        if foreign:
            raise JudgeError(f"it is in {NO_KNOWN_LANGUAGE}: {listed(foreign)}")
        raise JudgeError(
            f"no C++ or Python source is among: {listed(names)}" if names else "it is empty"
        )

    language, *others = {language_of(Path(name)) for name in sources}
    program = (
        [] if others or foreign else find_program(language, [folder / name for name in sources])
    )
    if not program:
        raise JudgeError(f"cannot tell which is the program: {listed(sources + foreign)}")
    return tuple(program)
