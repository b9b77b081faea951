"""All that the judge remembers: builds, passes and generated cases. It never changes a result.

A result is stored under a key, which is all that decides it besides files, and with the digest of
each file that went into it. It is recalled only while every one of those files has that digest.
"""

import os
import sys
import time
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from judge.core.files.digests import (
    content_digest,
    fingerprint,
    installed_digest,
    is_installed,
    is_saved_since,
    stamp,
)
from judge.core.files.store import Store
from judge.core.files.walk import walk

# In place of a path, it stands for files that cannot be named. What needs them is not remembered.
UNKNOWN_FILES = "?"

_CORE = Path(__file__).parents[1]
_COARSEST_CLOCK_NS = 2 * 10**9  # FAT's. Within one tick, a second save may leave the stamp alone


class Trace:
    """The files that some work depends on, whether or not they exist, and when the work began."""

    def __init__(self, part_of: "Trace | None" = None) -> None:
        self.files: set[str] = set()
        self.started_ns: int = part_of.started_ns if part_of else time.time_ns()
        self._whole = part_of

    def add(self, files: Iterable[str]) -> None:
        new = set(files)
        self.files |= new
        if self._whole:
            self._whole.add(new)


class Artifact(NamedTuple):
    """A binary, or any other file that a build makes."""

    path: Path
    dependencies: list[str]  # every file that was read, and every one that would be if it existed
    warnings: str = ""


class Memo:
    def __init__(self, cache: Path, surroundings: object = ()) -> None:
        """`surroundings` is whatever could change how any program runs."""
        self.store = Store(cache)
        self._surroundings = surroundings
        # The table from stamps to digests. It is stored in a part for each folder.
        self._table: dict[str, dict[str, Any]] = {}
        self._unsaved_folders: set[str] = set()

    def digest(self, path: str) -> str:
        """Identify what is at a path. A file is read only if its stamp has moved."""
        if is_installed(path):
            return installed_digest(path)
        seen = stamp(path)
        folder, _, name = path.rpartition("/")
        if seen is None or not name:
            return content_digest(path)
        if folder not in self._table:
            self._table.setdefault(folder, self.store.read(("digests", folder)))
        match self._table[folder].get(name):
            case [old_stamp, str(digest)] if old_stamp == seen:
                return digest
        digest = content_digest(path)
        if not is_saved_since(path, time.time_ns() - _COARSEST_CLOCK_NS):
            self._table[folder][name] = [seen, digest]
            self._unsaved_folders.add(folder)
        return digest

    def save_digests(self) -> None:
        while self._unsaved_folders:
            folder = self._unsaved_folders.pop()
            self.store.write(("digests", folder), self._table[folder])

    # What running programs has shown. It also depends on the judge that ran them.

    def recall(self, key: object, trace: Trace) -> Any:
        """Return the result if it still holds, and add its files to the trace. Otherwise, None."""
        record = self._current_record((self._judge, key))
        trace.add(record.get("files", ()))
        return record.get("result")

    def remember(self, key: object, result: object, trace: Trace) -> None:
        """Store any result that JSON can hold."""
        self._write_record((self._judge, key), trace.files, trace.started_ns, result=result)

    def forget(self, key: object) -> None:
        self.store.remove((self._judge, key))

    # Builds.

    def find(self, key: object) -> Artifact | None:
        """Return what `build` would, unless that has to be made."""
        match self._current_record(key):
            case {"name": str(name), "stamp": seen, "files": files, "warnings": str(warnings)}:
                if path := self.store.intact_file(name, seen):
                    return Artifact(path, list(files), warnings)
        return None

    def build(self, key: object, make: Callable[[], Artifact], suffix: str = "") -> Artifact:
        """Return the stored artifact if it is current; otherwise call `make`, and store that."""
        if found := self.find(key):
            return found
        started_ns = time.time_ns()
        built, files, warnings = make()
        path = self.store.keep(key, built, suffix)
        self._write_record(
            key, files, started_ns, name=path.name, stamp=stamp(path), warnings=warnings
        )
        return Artifact(path, files, warnings)

    def _current_record(self, key: object) -> dict[str, Any]:
        match record := self.store.read(key):
            case {"files": dict(files)} if list(map(self.digest, files)) == list(files.values()):
                return record
        return {}

    def _write_record(
        self, key: object, files: Iterable[str], started_ns: int, **fields: object
    ) -> None:
        """Write nothing if a file was saved during the work, and so may or may not be in it."""
        digests = {path: self.digest(path) for path in files}
        is_in_doubt = any(is_saved_since(path, started_ns) for path in digests)
        if UNKNOWN_FILES not in digests and not is_in_doubt:
            self.store.write(key, {"files": digests, **fields})

    @cached_property
    def _judge(self) -> str:
        code = [content_digest(os.path.join(_CORE, name)) for name in sorted(walk(_CORE).files)]
        return fingerprint((code, sys.version, sys.prefix, self._surroundings))
