"""Telling whether a file has changed, or is the same as another."""

import marshal
import os
from _blake2 import blake2b  # hashlib's own, without the 3 ms that it takes to load OpenSSL
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from judge.core.files.text import Text, clean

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


def fingerprint(data: bytes) -> str:
    return blake2b(data).hexdigest()


def content_digest(path: str | Path) -> str:
    """Hash a file's very bytes, however many. What is no regular file is known by its kind."""
    if not os.path.isfile(path):
        return "other" if os.path.exists(path) else "absent"
    return _hash(Text(Path(path), most_bytes=None).chunks()).hex()


def sha256(path: str | Path, exact: bool = True) -> str:
    """Hash a file as `sha256sum` does, for people to check. Unless `exact`, it is cleaned first."""
    import hashlib  # here, since it would add 3 ms to every start

    hasher = hashlib.sha256()
    chunks = Text(Path(path), most_bytes=None).chunks()
    for chunk in chunks if exact else clean(chunks, path):
        hasher.update(chunk)
    return hasher.hexdigest()


def digest(path: Path, exact: bool = False) -> bytes:
    """Hash the file's text once it is cleaned, or with `exact` its very bytes."""
    chunks = Text(path).chunks()
    if not exact:
        chunks = clean(chunks, path)
    return _hash(chunks)


def _hash(chunks: Iterable[bytes]) -> bytes:
    hasher = blake2b(digest_size=32)
    for chunk in chunks:
        hasher.update(chunk)
    return hasher.digest()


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
        # Version 2 is the last that writes equal values alike. `repr` takes five times as long.
        return fingerprint(marshal.dumps([self._paths, list(map(identify, self._paths))], 2))
