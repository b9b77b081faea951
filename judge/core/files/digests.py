"""Telling whether a file has changed, or is the same as another."""

import hashlib
import json
import os
from functools import cache
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.text import read_chunks, read_clean

# A file's change time, inode and size. It is a list so that it comes back equal from JSON.
Stamp = list[int]

_SYSTEM_FOLDERS = ("/usr/include/", "/usr/lib")


def stamp(path: str | Path) -> Stamp | None:
    """Return what changes whenever the file does: no editor or copy can set the ctime back."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return [status.st_ctime_ns, status.st_ino, status.st_size]


def is_saved_since(path: str, time_ns: int) -> bool:
    """Tell whether the file may have changed. If there is none, its folder shows a removal."""
    seen = stamp(path) or stamp(os.path.dirname(path))
    is_newer = seen is not None and seen[0] >= time_ns
    return is_newer and (path.endswith("/") or not os.path.isdir(path))


def fingerprint(value: object) -> str:
    """Hash any value that is made of what JSON has, of paths and of bytes."""
    return hashlib.sha256(json.dumps(value, default=os.fsdecode).encode()).hexdigest()


def digest(path: Path, as_text: bool = False) -> str:
    """Hash a file as `sha256sum` does. With `as_text`, it is cleaned first."""
    hasher = hashlib.sha256()  # `file_digest` would clear a large buffer for each tiny file
    for chunk in read_clean(path) if as_text else read_chunks(path):
        hasher.update(chunk)
    return hasher.hexdigest()


def content_digest(path: str) -> str:
    """Identify whatever is at a path. With a slash at its end, that is the names in a folder."""
    try:
        return fingerprint(sorted(os.listdir(path))) if path.endswith("/") else digest(Path(path))
    except OSError as error:
        return type(error).__name__
    except JudgeError:
        return "a folder" if os.path.isdir(path) else "a device or a pipe"


def is_installed(path: str) -> bool:
    return path.startswith(_SYSTEM_FOLDERS)


@cache  # every solution of a set has the same hundreds of headers
def installed_digest(path: str) -> str:
    """Identify an installed file without reading it, in a way that is the same on each machine."""
    try:
        status = os.stat(path)
    except OSError:
        return "absent"
    return f"{status.st_mtime_ns} {status.st_size}"
