"""What has been built. Each entry is a file, with a manifest of the files that decided it."""

import json
import os
import re
import shutil
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.files.digests import (
    Stamp,
    content_digest,
    fingerprint,
    is_newer,
    package_stamp,
    stamp,
)
from judge.core.model import MIB

SYSTEM_FOLDERS = ("/usr/include/", "/usr/lib")

VERSIONS_KEPT = 4  # of one recipe, however recent the others are, so that undoing an edit is free
MOST_ENTRIES = 2000
MOST_BYTES = 1024 * MIB
_IN_USE_S = 600  # another judge may still be running what it used this recently

# An entry's name is a hash of its recipe, and then as much of a hash of its version.
_HASH_DIGITS = 12
_UNFINISHED = "draft-"
_ENTRY_NAME = rf"[0-9a-f]{{24}}|{_UNFINISHED}[0-9a-f]{{16}}"

_Dependency = tuple[str, Stamp | None, str | None]  # a path, with its stamp and its signature


class Artifact(NamedTuple):
    """A binary, or any other file that a build makes."""

    path: Path
    dependencies: list[str]  # every file that was read, and every one that would be if it existed
    warnings: str = ""
    is_traced: bool = True  # if not, some dependencies are unknown, and it is never used again
    build_id: str = ""  # once it is stored, a fingerprint of its recipe and of those files
    users_files: tuple[str, ...] = ()  # once it is stored, those of them that the user keeps


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(
        self, recipe: object, make: Callable[[], Artifact], suffix: str = "", version: bytes = b""
    ) -> Artifact:
        """Return the stored artifact if it is current; otherwise call `make`, and store that.

        `recipe` is all that affects the artifact besides files, such as the compiler and its flags.
        The manifest alone says whether an entry is current. `version`, a source's text, only gives
        each edit an entry of its own.
        """
        name = _entry_name(recipe, version)
        path = self._folder.absolute() / f"{name}{suffix}"
        manifest = path.with_name(f"{name}.json")
        if current := _load_if_current(path, manifest):
            return current

        started_ns = time.time_ns()
        artifact = make()
        try:
            files = [(file, stamp(file), _signature(file)) for file in artifact.dependencies]
            build_id = self._build_id(recipe, files, started_ns) if artifact.is_traced else ""
            artifact = artifact._replace(
                build_id=build_id, users_files=_users_files(files, path.parent)
            )
            self._store(artifact, files, path, manifest)
            self._evict(newest=name)
        except OSError as error:
            raise JudgeError(f"cannot write binaries to {self._folder}: {error.strerror}") from None
        return artifact._replace(path=path)

    def find(self, recipe: object, suffix: str, version: bytes) -> Artifact | None:
        """Return what `get` would, unless that has to be made."""
        path = self._folder.absolute() / _entry_name(recipe, version)
        return _load_if_current(path.with_suffix(suffix), path.with_suffix(".json"))

    def swap_note(self, subject: object, note: str) -> str:
        """Keep a short note, and return the last one on this subject; "" if there is none."""
        path = self._folder / f"{_entry_name(subject, b'')}.note"
        earlier = ""
        with suppress(OSError, ValueError):
            earlier = path.read_text() if path.is_file() else ""
            path.unlink(missing_ok=True)
            path.write_text(note)
        return earlier

    def _build_id(self, recipe: object, files: list[_Dependency], started_ns: int) -> str:
        """Return "" if a file was saved during the build, and so may or may not be in it."""
        own_folder = f"{self._folder.absolute()}/"  # where the build itself may write a header
        for file, seen, _ in files:
            if is_newer(seen, started_ns) and not file.startswith(own_folder):
                return ""
        contents = [(file, signature or seen) for file, seen, signature in files]
        return fingerprint(repr((recipe, contents)).encode())

    def _store(
        self, artifact: Artifact, files: list[_Dependency], path: Path, manifest: Path
    ) -> None:
        """An artifact with no id gets no manifest. It serves this once, and is then built again."""
        # Each file gets its name only when it is whole, since another judge may be looking.
        unfinished = path.with_name(_UNFINISHED + os.urandom(8).hex())
        try:
            self._folder.mkdir(exist_ok=True)
            (self._folder / ".gitignore").write_text("*\n")
            shutil.move(artifact.path, unfinished)
            manifest.unlink(missing_ok=True)
            unfinished.replace(path)
            if artifact.build_id:
                # A copy of a binary will do, but clang refuses a copy of a precompiled header.
                signature = _signature(str(path)) if os.access(path, os.X_OK) else None
                record = {
                    "build_id": artifact.build_id,
                    "artifact": (stamp(path), signature),
                    "warnings": artifact.warnings,
                    "files": files,
                }
                unfinished.write_text(json.dumps(record))
                unfinished.replace(manifest)
        finally:
            with suppress(OSError):
                unfinished.unlink()

    def _evict(self, newest: str) -> None:
        """Remove what has gone unused for longest: of the newest entry's recipe, and of all."""
        entries = self._entries()
        newest_first = sorted(
            entries, key=lambda name: (name == newest, entries[name].last_use), reverse=True
        )
        versions = total_bytes = 0
        for count, name in enumerate(newest_first, 1):
            entry = entries[name]
            total_bytes += entry.size
            has_same_recipe = name.startswith(newest[:_HASH_DIGITS])
            if has_same_recipe:
                versions += 1
            is_old_version = has_same_recipe and versions > VERSIONS_KEPT
            is_surplus = (
                count > MOST_ENTRIES or total_bytes > MOST_BYTES or name.startswith(_UNFINISHED)
            )
            is_idle = time.time() - entry.last_use > _IN_USE_S
            if is_old_version or (is_surplus and is_idle):
                entry.remove()

    def _entries(self) -> dict[str, "_Entry"]:
        entries: dict[str, _Entry] = defaultdict(_Entry)
        for file in os.scandir(self._folder):
            name = file.name.partition(".")[0]
            if re.fullmatch(_ENTRY_NAME, name):
                with suppress(OSError):
                    status = file.stat()
                    entries[name].add(file.path, status)
        return entries


class _Entry:
    """The files in the cache's folder that share a name."""

    def __init__(self) -> None:
        self.paths: list[str] = []
        self.size = 0
        self.last_use = 0.0

    def add(self, path: str, status: os.stat_result) -> None:
        self.paths.append(path)
        self.size += status.st_size
        self.last_use = max(self.last_use, status.st_mtime)

    def remove(self) -> None:
        for path in self.paths:
            with suppress(OSError):
                os.unlink(path)


def _entry_name(recipe: object, version: bytes) -> str:
    return fingerprint(repr(recipe).encode())[:_HASH_DIGITS] + fingerprint(version)[:_HASH_DIGITS]


def _load_if_current(path: Path, manifest: Path) -> Artifact | None:
    # A manifest that is damaged in any way just means that the artifact is built again.
    with suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
        if not manifest.is_file():
            return None
        record = json.loads(manifest.read_bytes())
        if not _is_as_recorded(str(path), *record["artifact"]):
            return None
        if record["artifact"][1] and not os.access(path, os.X_OK):
            return None
        if not all(_is_as_recorded(*file) for file in record["files"]):
            return None
        with suppress(OSError):
            os.utime(manifest)  # which marks the last use
        dependencies = [file for file, _, _ in record["files"]]
        warnings, build_id = str(record["warnings"]), str(record["build_id"])
        users_files = _users_files(record["files"], path.parent)
        return Artifact(path, dependencies, warnings, build_id=build_id, users_files=users_files)
    return None


def _users_files(files: list[_Dependency], cache_folder: Path) -> tuple[str, ...]:
    """List those that exist, and are neither the system's nor the cache's own."""
    others = (*SYSTEM_FOLDERS, f"{cache_folder}/")
    return tuple(file for file, seen, _ in files if seen and not file.startswith(others))


def _is_as_recorded(path: str, old_stamp: Stamp | None, old_signature: str | None) -> bool:
    new_stamp = _system_stamp(path) if path.startswith(SYSTEM_FOLDERS) else stamp(path)
    return new_stamp == old_stamp or bool(old_signature and _signature(path) == old_signature)


_system_stamp = cache(stamp)  # every solution of a set has the same hundreds of headers


def _signature(path: str) -> str | None:
    """Identify a file's content, so that saving it unchanged or checking it out costs no build."""
    with suppress(OSError, JudgeError):
        if path.startswith(SYSTEM_FOLDERS):
            return package_stamp(path)
        return content_digest(path)
    return None
