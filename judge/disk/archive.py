"""Opening a zip or a folder that someone else made. Nothing in it may lead outside it."""

import os
import shutil
import stat
import zipfile
import zlib
from pathlib import Path

from judge.disk.walk import MAX_DEPTH, MAX_ENTRIES, is_stray, walk
from judge.formats.text import MAX_CASE_BYTES, too_large
from judge.model import MIB, JudgeError

MAX_UNPACKED_BYTES = 8192 * MIB
_MAX_INDEX_BYTES = 64 * MIB


def open_archive(source: Path, scratch: Path) -> Path:
    """The folder that holds its content, below any that only wrap it. A zip goes into `scratch`."""
    top = source
    if not source.is_dir():
        if not source.is_file():
            raise JudgeError(f"{source}: no such zip or folder")
        try:
            _unpack(source, top := scratch)
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            NotImplementedError,
            RuntimeError,
            ValueError,
        ) as error:
            raise JudgeError(f"{source} cannot be read as a zip: {error}") from None
    for folder, folders, files in os.walk(top):
        if len(Path(folder).relative_to(top).parts) > MAX_DEPTH:
            break  # the walk below refuses it
        folders[:] = [name for name in folders if not is_stray(name)]
        for path in (Path(folder, name) for name in folders + files if not is_stray(name)):
            if path.is_symlink() and not _is_inside(path, top):
                raise JudgeError(f"{source}: the link {path.relative_to(top)} leads outside it")
    files = walk(top).files
    _require_room(source, [(name, os.lstat(top / name).st_size) for name in files], None)
    while len(inside := [path for path in top.iterdir() if not is_stray(path.name)]) == 1:
        if not inside[0].is_dir() or inside[0].is_symlink():
            break
        top = inside[0]
    return top


def _unpack(source: Path, top: Path) -> None:
    # zipfile reads the whole index at once, and offers no public way to ask its size first.
    with source.open("rb") as file:
        end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
    if end and (end[4] > MAX_ENTRIES or end[5] > _MAX_INDEX_BYTES):
        raise JudgeError(f"{source} holds over {MAX_ENTRIES:,} files and folders")
    with zipfile.ZipFile(source) as archive:
        entries = {}
        for entry in archive.infolist():
            name = entry.filename.replace("\\", "/")  # as some tools on Windows write it
            parts = [part for part in name.split("/") if part not in ("", ".")]
            if name.startswith("/") or ".." in parts:
                raise JudgeError(f"{source}: the name {entry.filename} leads outside it")
            if len(parts) > MAX_DEPTH:
                raise JudgeError(f"{source} has folders over {MAX_DEPTH} deep")
            if parts and not name.endswith("/") and not any(map(is_stray, parts[:-1])):
                if (name := "/".join(parts)) in entries:
                    raise JudgeError(f"{source} holds two files named {name}")
                entries[name] = entry
        _require_room(source, [(name, entry.file_size) for name, entry in entries.items()], top)
        # Links come last, so that no file is written through one.
        for name, entry in sorted(entries.items(), key=lambda item: _is_link(item[1])):
            if not _is_inside((path := top / name).parent, top):
                raise JudgeError(f"{source}: the name {name} leads outside it")
            path.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(entry) as packed:  # it gives no more bytes than the entry declares
                if _is_link(entry):
                    path.symlink_to(os.fsdecode(packed.read(4096)))
                else:
                    with path.open("xb") as unpacked:
                        shutil.copyfileobj(packed, unpacked)


def _require_room(source: Path, sizes: list[tuple[str, int]], disk: Path | None) -> None:
    for name, size in sizes:
        if size > MAX_CASE_BYTES:
            raise too_large(f"{source}: {name}")
    total = sum(size for _, size in sizes)
    if total > MAX_UNPACKED_BYTES:
        raise JudgeError(f"{source} holds over {MAX_UNPACKED_BYTES // MIB:,} MiB")
    if disk and total > shutil.disk_usage(disk).free // 3:  # it is unpacked, cleaned and stored
        raise JudgeError(f"there is no room to unpack {source}; free some, or set TMPDIR")


def _is_link(entry: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(entry.external_attr >> 16)


def _is_inside(path: Path, top: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(top))
