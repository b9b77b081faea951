"""Reading what a class handed in. No file is opened until it is known whose it is."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, NoReturn

from judge.core.build.base import MAX_SOURCE_BYTES
from judge.core.build.languages import is_code, suffix_of
from judge.core.errors import JudgeError
from judge.core.files.text import clean, open_regular, too_large
from judge.core.files.walk import MAX_DEPTH, children, is_stray, walk
from judge.core.model import MIB
from judge.tools.common.archive import name_in_unicode, name_of, open_zip, reading_zip

_MOST_FILES = 2000  # of one student
_MOST_BYTES = 128 * MIB
_ZIPS_DEEP = 2
# What systems, editors and tools leave about. Some of it is source code.
_RUBBISH = r"(?is)thumbs\.db|desktop\.ini|icon\r|.*~|CMakeFiles|site-packages|activate_this\.py"


class Entry(NamedTuple):
    """A file or a folder that was handed in."""

    parts: tuple[str, ...]  # of its path
    open: Callable[[], IO[bytes]] | None = None  # None for a folder
    is_garbled: bool = False  # its name is in a code page that is not known

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_zip(self) -> bool:
        return self.open is not None and suffix_of(self.parts[-1]) == ".zip"


def entries_of(source: Path, cleanup: ExitStack) -> list[Entry]:
    """List all that is in a folder or a zip. The zip stays open until the cleanup."""
    if source.is_dir():
        return _without_rubbish([each for path in children(source) for each in _entries_at(path)])
    if not source.is_file():
        raise JudgeError(f"{source}: no such zip or folder")
    with reading_zip(source):
        return _entries_in_zip(source, cleanup.enter_context(source.open("rb")))


def copy_out(entries: list[Entry], folder: Path) -> Iterator[str]:
    """Copy a student's files, and what is in their zips. Yield why any was left out."""
    waiting, total_bytes = [entry for entry in entries if entry.open], 0
    with ExitStack() as cleanup:
        for count, entry in enumerate(waiting):  # which grows as it is read
            if count == _MOST_FILES or total_bytes > _MOST_BYTES:
                yield f"it has over {_MOST_FILES:,} files, or over {_MOST_BYTES // MIB} MiB"
                return
            try:
                assert entry.open
                with reading_zip(entry.name):
                    if entry.is_zip and entry.name.lower().count(".zip/") < _ZIPS_DEEP:
                        file = cleanup.enter_context(entry.open())
                        inside = _entries_in_zip(entry.name, file, entry.parts)
                        waiting += [each for each in inside if each.open]
                    else:
                        with entry.open() as file:
                            total_bytes += _copy(entry, file, folder.joinpath(*entry.parts))
            except JudgeError as error:
                yield str(error)


def _copy(entry: Entry, file: IO[bytes], path: Path) -> int:
    """Return the size of the copy. Of a large file that is no code, only the name is kept."""
    most_bytes = MAX_SOURCE_BYTES if is_code(path) else MIB
    content = file.read(most_bytes + 1)
    if len(content) > most_bytes:
        if is_code(path):
            raise too_large(entry.name, most_bytes)
        content = b""
    if is_code(path) and not json.detect_encoding(content).startswith("utf-8"):
        content = b"".join(clean([content], entry.name))  # as Notepad and Visual Studio may save it
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as copy:
            return copy.write(content)
    except OSError as error:
        raise JudgeError(f"{entry.name}: {error.strerror}") from None


def _entries_at(path: Path) -> list[Entry]:
    """List one of a class's files or folders. A link in a folder must stay inside that."""
    if not path.is_dir():
        return [Entry((path.name,), partial(_open_file, path, path.name, path.exists()))]
    try:
        tree = walk(path, stays_inside=True)
        if reasons := list(tree.unreadable.values()):
            raise JudgeError(reasons[0])
    except JudgeError as error:
        return [Entry((path.name,), partial(_refuse, str(error)))]
    entries, dangling = [Entry((path.name,))], set(tree.dangling)
    for name in tree.files:
        opener = partial(_open_file, path / name, name, name not in dangling)
        entries.append(Entry((path.name, *name.split("/")), opener))
    return entries


def _open_file(path: Path, name: str, is_there: bool) -> IO[bytes]:
    if not is_there:
        _refuse(f"{name} is a link, and its file was not handed in")
    try:
        return open_regular(path)
    except OSError as error:
        _refuse(f"{name}: {error.strerror}")


def _refuse(why: str) -> NoReturn:
    raise JudgeError(why)


def _entries_in_zip(name: object, file: IO[bytes], above: tuple[str, ...] = ()) -> list[Entry]:
    archive, entries = open_zip(name, file), []
    for member in archive.infolist():
        written = name_of(member)
        parts = [part for part in written.split("/") if part not in ("", ".")]
        opener = None if written.endswith("/") else partial(archive.open, member)
        if 0 < len(parts) <= MAX_DEPTH:
            entries.append(Entry((*above, *parts), opener, not name_in_unicode(member)))
    return _without_rubbish(entries)


def _without_rubbish(entries: list[Entry]) -> list[Entry]:
    """That includes any path with `..` in it, which is a hidden name."""
    return [
        entry
        for entry in entries
        if not any(is_stray(part) or re.fullmatch(_RUBBISH, part) for part in entry.parts)
    ]
