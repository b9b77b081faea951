"""The memo's folder. It holds records, in JSON, and the files that builds have made."""

import fcntl
import json
import os
import random
from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from judge.core.errors import JudgeError
from judge.core.files.digests import digest, fingerprint, stamp
from judge.core.files.text import read_small
from judge.core.files.writing import write_whole
from judge.core.model import MIB

MOST_BYTES = 1024 * MIB

_TRIMS_PER_FILLING = 8  # so that the folder is seldom listed, however full it is
_BLOCK_BYTES = 4096  # the least that a file takes on the disk
_NAME_DIGITS = 24
_MAX_RECORD_BYTES = 64 * MIB
_LOCK = "lock"


class Store:
    """The names of a key's files all begin alike. A built file's name ends with its digest."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._folder = cache.absolute() / "memo"
        self._written_bytes = 0
        self._holding = ExitStack()

    def hold(self) -> None:
        """Keep every judge from evicting anything, until `release`."""
        with suppress(OSError):  # a build will say so, if it cannot be stored
            self._folder.mkdir(parents=True, exist_ok=True)
            lock = self._holding.enter_context((self._folder / _LOCK).open("a+"))
            fcntl.flock(lock, fcntl.LOCK_SH)
            with suppress(FileExistsError), (self._cache / ".gitignore").open("x") as ignored:
                ignored.write("*\n")

    def release(self) -> None:
        """Let go, and trim the folder with a chance that grows with what has been written."""
        self._holding.close()
        if random.random() * MOST_BYTES < self._written_bytes * _TRIMS_PER_FILLING:
            with suppress(OSError), (self._folder / _LOCK).open("a+") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # fails while a judge holds it
                self._trim()

    def read(self, key: object) -> dict[str, Any]:
        """Return a key's record. One that is missing or damaged is empty."""
        path = self._record_path(key)
        try:
            record = dict(json.loads(read_small(path, _MAX_RECORD_BYTES)))
        except (JudgeError, OSError, ValueError, TypeError, RecursionError):
            return {}
        with suppress(OSError):
            os.utime(path)  # which marks the last use
        return record

    def write(self, key: object, record: dict[str, Any]) -> None:
        text = json.dumps(record).encode()
        with suppress(JudgeError):  # a record only saves time
            write_whole({self._record_path(key): text}, replace=True)
            self._written_bytes += _BLOCK_BYTES + len(text)

    def remove(self, key: object) -> None:
        with suppress(OSError):
            self._record_path(key).unlink()

    def keep(self, key: object, built: Path, suffix: str) -> Path:
        """Move a built file in. Since its name holds its digest, it replaces no other."""
        path = self._folder / f"{_short_hash(key)}-{digest(built)[:_NAME_DIGITS]}{suffix}"
        if not self.intact_file(path.name):
            write_whole({path: built}, replace=True, executable=[path])
            self._written_bytes += _BLOCK_BYTES + path.stat().st_size
        built.unlink()
        return path

    def intact_file(self, name: str, stamp_when_kept: object = None) -> Path | None:
        """Return the file of this name, if it is as `keep` left it."""
        path = self._folder / name
        if not path.is_file() or not os.access(path, os.X_OK):
            return None
        is_intact = stamp(path) == stamp_when_kept or digest(path)[:_NAME_DIGITS] in name
        return path if is_intact else None

    def _record_path(self, key: object) -> Path:
        return self._folder / f"{_short_hash(key)}.json"

    def _trim(self) -> None:
        """Remove the keys that have gone unused for longest, until the rest fit."""
        files_by_key = defaultdict(list)
        for file in os.scandir(self._folder):
            if file.name != _LOCK:
                files_by_key[file.name[:_NAME_DIGITS]].append(file)

        def last_use(files: list[os.DirEntry[str]]) -> float:
            return max(file.stat().st_mtime for file in files)

        total_bytes = 0
        for files in sorted(files_by_key.values(), key=last_use, reverse=True):
            total_bytes += sum(_BLOCK_BYTES + file.stat().st_size for file in files)
            if total_bytes > MOST_BYTES:
                for file in files:
                    os.unlink(file)


def _short_hash(key: object) -> str:
    return fingerprint(key)[:_NAME_DIGITS]
