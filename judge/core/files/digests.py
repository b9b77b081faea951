"""Telling whether a file has changed, or is the same as another."""

import hashlib
import json
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from judge.core.files.text import read_chunks, read_clean

# A file's change time, inode and size. It is a list so that it comes back equal from JSON.
Stamp = list[int]


def stamp(path: str | Path) -> Stamp | None:
    """Return what changes whenever the file does: no editor or copy can set the ctime back."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return [status.st_ctime_ns, status.st_ino, status.st_size]


def is_newer(file: Stamp | None, time_ns: int) -> bool:
    """Tell whether the file with this stamp exists, and has been saved since that time."""
    return file is not None and file[0] >= time_ns


def package_stamp(path: str) -> str:
    """Identify an installed file. Unlike its `stamp`, this is the same on each new machine."""
    status = os.stat(path)
    return f"{status.st_mtime_ns} {status.st_size}"


def fingerprint(value: object) -> str:
    """Hash any value that is made of what JSON has, of paths and of bytes."""
    return hashlib.sha256(json.dumps(value, default=os.fsdecode).encode()).hexdigest()


def digest(path: Path, as_text: bool = False) -> str:
    """Hash a file as `sha256sum` does. With `as_text`, it is cleaned first."""
    hasher = hashlib.sha256()  # `file_digest` would clear a large buffer for each tiny file
    for chunk in read_clean(path) if as_text else read_chunks(path):
        hasher.update(chunk)
    return hasher.hexdigest()


def content_digest(path: str | Path) -> str:
    """Identify whatever is at a path. What is no regular file is known by its kind."""
    if os.path.isfile(path):
        return digest(Path(path))
    return "other" if os.path.exists(path) else "absent"


class FileSet:
    """Some files, as they were when this was made."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = list(paths)
        self._stamps = self._fingerprint(stamp)
        self._contents = ""

    def summary(self, earlier: Mapping[str, str] | None = None) -> dict[str, str]:
        """Sum up their stamps and contents. They are not read if an earlier summary still fits."""
        if earlier and earlier["stamps"] == self._stamps:
            self._contents = earlier["contents"]
        if not self._contents:
            self._contents = self._fingerprint(content_digest)
        return {"stamps": self._stamps, "contents": self._contents}

    def has_changed(self) -> bool:
        return self._fingerprint(stamp) != self._stamps

    def was_saved_since(self, time_ns: int) -> bool:
        return any(is_newer(stamp(path), time_ns) for path in self._paths)

    def _fingerprint(self, identify: Callable[[str], object]) -> str:
        return fingerprint({path: identify(path) for path in self._paths})
