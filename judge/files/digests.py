"""Telling whether a file has changed, or is the same as another."""

import os
from _blake2 import blake2b  # hashlib's own, without the 3 ms that it takes to load OpenSSL
from pathlib import Path

from judge.files.text import Text, clean

# A file's change time, inode and size. It is a list so that it comes back equal from JSON.
Stamp = list[int]


def stamp(path: str | Path) -> Stamp | None:
    """Return what changes whenever the file does: no editor or copy can set the ctime back."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return [status.st_ctime_ns, status.st_ino, status.st_size]


def changed_at_ns(file: Stamp) -> int:
    return file[0]


def fingerprint(data: bytes) -> str:
    return blake2b(data).hexdigest()


def digest(path: Path, exact: bool = False) -> bytes:
    """Hash the file's text once it is cleaned, or with `exact` its very bytes."""
    chunks = Text(path).chunks()
    if not exact:
        chunks = clean(chunks, path)
    hasher = blake2b(digest_size=32)
    for chunk in chunks:
        hasher.update(chunk)
    return hasher.digest()
