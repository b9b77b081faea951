"""Opening a zip or a folder that someone else made. Nothing in it may lead outside it."""

import os
import re
import shutil
import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from judge.core.errors import JudgeError
from judge.core.files.text import MAX_CASE_BYTES, too_large
from judge.core.files.walk import MAX_DEPTH, MAX_ENTRIES, Tree, children, is_inside, is_stray, walk
from judge.core.model import MIB

MAX_UNPACKED_BYTES = 8192 * MIB
_MAX_INDEX_BYTES = 64 * MIB
_MAX_LINK_BYTES = 4096
_NAME_IS_UTF8 = 1 << 11  # of an entry's flags


def open_archive(source: Path, scratch: Path) -> Path:
    """Return the folder that holds the content, below any folders that only wrap it."""
    top = as_folder(source, scratch)
    for name in list_content(source, top).dangling:
        if not is_inside(top / name, top):
            raise JudgeError(f"{source}: the link {name} leads outside it")
    return unwrap(top)


def as_folder(source: Path, scratch: Path) -> Path:
    """Unpack a zip, and leave a folder as it is. Its links may still lead anywhere."""
    if source.is_dir():
        return source
    if not source.is_file():
        raise JudgeError(f"{source}: no such zip or folder")
    scratch.mkdir(exist_ok=True)
    with reading_zip(source):
        _unpack(source, scratch)
    return scratch


@contextmanager
def reading_zip(name: object) -> Iterator[None]:
    try:
        yield
    except JudgeError:
        raise
    except Exception as error:  # for damage, zipfile and each decompressor have their own kinds
        raise JudgeError(f"{name} cannot be read as a zip: {error}") from None


def list_content(source: object, top: Path) -> Tree:
    """List what is there, without following a link that leads outside, and refuse too much."""
    tree = walk(top, stays_inside=True)
    _refuse_oversize(source, {name: os.lstat(top / name).st_size for name in tree.files})
    return tree


def unwrap(folder: Path) -> Path:
    match children(folder):
        case [only] if only.is_dir() and not only.is_symlink():
            return unwrap(only)
    return folder


def _refuse_oversize(source: object, sizes: dict[str, int]) -> None:
    for name, size in sizes.items():
        if size > MAX_CASE_BYTES:
            raise too_large(f"{source}: {name}")
    if sum(sizes.values()) > MAX_UNPACKED_BYTES:
        raise JudgeError(f"{source} holds over {MAX_UNPACKED_BYTES // MIB:,} MiB")


def open_zip(name: object, file: IO[bytes]) -> zipfile.ZipFile:
    # MAX_ENTRIES must hold before zipfile reads the whole index into memory, and only this private
    # function gives the index's size first.
    if end_record := zipfile._EndRecData(file):  # type: ignore[attr-defined]
        entries, index_bytes = end_record[4:6]
        if entries > MAX_ENTRIES or index_bytes > _MAX_INDEX_BYTES:
            raise JudgeError(f"{name} holds over {MAX_ENTRIES:,} files and folders")
    return zipfile.ZipFile(file)


def _unpack(source: Path, top: Path) -> None:
    with source.open("rb") as file, open_zip(source, file) as archive:
        entries = _file_entries(source, archive)
        sizes = {name: entry.file_size for name, entry in entries.items()}
        _refuse_oversize(source, sizes)
        # `add --from` unpacks, cleans and stores each file, which makes three copies.
        if sum(sizes.values()) > shutil.disk_usage(top).free // 3:
            raise JudgeError(f"there is no room to unpack {source}; free some, or set TMPDIR")

        for parts in (_parts_of(source, entry) for entry in archive.infolist() if entry.is_dir()):
            if not any(map(is_stray, parts)):
                top.joinpath(*parts).mkdir(parents=True, exist_ok=True)  # which may stay empty
        # Links come last, so that no file is written through one.
        for name in sorted(entries, key=lambda name: _is_link(entries[name])):
            path = top / name
            if not is_inside(path.parent, top):
                raise JudgeError(f"{source}: the name {name} leads outside it")
            _extract(archive, entries[name], path)


def _file_entries(source: Path, archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Return the files and links in a zip, by their tidied names."""
    entries = {}
    for entry in archive.infolist():
        parts = _parts_of(source, entry)
        is_folder = not parts or name_of(entry).endswith("/")
        if is_folder or any(is_stray(folder) for folder in parts[:-1]):
            continue
        name = "/".join(parts)
        if name in entries:
            raise JudgeError(f"{source} holds two files named {name}")
        entries[name] = entry
    return entries


def _parts_of(source: Path, entry: zipfile.ZipInfo) -> list[str]:
    written = name_of(entry)
    parts = [part for part in written.split("/") if part not in ("", ".")]
    if written.startswith("/") or ".." in parts:
        raise JudgeError(f"{source}: the name {entry.filename} leads outside it")
    if len(parts) > MAX_DEPTH:
        raise JudgeError(f"{source} has folders over {MAX_DEPTH} deep")
    return parts


def name_of(entry: zipfile.ZipInfo) -> str:
    """Give an entry's name with slashes, for which some tools on Windows write backslashes."""
    if name := name_in_unicode(entry):
        return name.replace("\\", "/")
    # In Shift-JIS, GBK and Big5, the second byte of a letter can be that of a backslash.
    return re.sub(r"(?<![^\0-\x7f])\\", "/", entry.filename)


def name_in_unicode(entry: zipfile.ZipInfo) -> str:
    """Return "" for a name in a code page, which no zip names. zipfile takes it for CP437."""
    if entry.flag_bits & _NAME_IS_UTF8 or entry.filename != entry.orig_filename:
        return entry.filename
    with suppress(UnicodeError):  # Info-ZIP and macOS write UTF-8 without saying so
        return entry.filename.encode("cp437").decode()
    return ""


def _extract(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(entry) as packed:  # it gives no more bytes than the entry declares
        if _is_link(entry):
            path.symlink_to(os.fsdecode(packed.read(_MAX_LINK_BYTES)))
        else:
            with path.open("xb") as unpacked:
                shutil.copyfileobj(packed, unpacked)


def _is_link(entry: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(entry.external_attr >> 16)  # where the Unix mode lies
