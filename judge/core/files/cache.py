"""What has been built. Each entry is a file, with a manifest of the files that decided it."""

import json
import os
import re
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from judge.core.errors import JudgeError
from judge.core.files.digests import (
    Stamp,
    content_digest,
    fingerprint,
    is_newer,
    package_stamp,
    stamp,
)
from judge.core.files.text import read_small
from judge.core.files.writing import DRAFT_PREFIX, write_whole
from judge.core.model import MIB

SYSTEM_FOLDERS = ("/usr/include/", "/usr/lib")

VERSIONS_KEPT = 4  # of one key, however recent the others are, so that undoing an edit is free
MOST_ENTRIES = 2000
MOST_BYTES = 1024 * MIB
_IN_USE_S = 600  # another judge may still be running what it used this recently

# An entry's name is a hash of its key, and then as much of a hash of its version.
_HASH_DIGITS = 12
_ENTRY_NAME = rf"([0-9a-f]{{24}}|{DRAFT_PREFIX}[0-9a-f]{{16}})(?=\.|$)"

_Dependency = tuple[str, Stamp | None, str | None]  # a path, with its stamp and its signature


class Artifact(NamedTuple):
    """A binary, or any other file that a build makes."""

    path: Path
    dependencies: list[str]  # every file that was read, and every one that would be if it existed
    warnings: str = ""
    is_traced: bool = True  # if not, some dependencies are unknown, and it is never used again
    build_id: str = ""  # once it is stored, a fingerprint of its key and of those files
    users_files: tuple[str, ...] = ()  # once it is stored, those of them that the user keeps


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(
        self, key: object, make: Callable[[], Artifact], suffix: str = "", version: object = None
    ) -> Artifact:
        """Return the stored artifact if it is current; otherwise call `make`, and store that.

        `key` is all that affects the artifact besides files, such as the compiler and its flags.
        The manifest alone says whether an entry is current. `version`, a source's text, only gives
        each edit an entry of its own.
        """
        name = _entry_name(key, version)
        path = self._folder.absolute() / f"{name}{suffix}"
        manifest = path.with_name(f"{name}.json")
        if current := _load_if_current(path, manifest):
            return current

        started_ns = time.time_ns()
        artifact = make()
        try:
            files = [(file, stamp(file), _signature(file)) for file in artifact.dependencies]
            build_id = self._build_id(key, files, started_ns) if artifact.is_traced else ""
            artifact = artifact._replace(
                build_id=build_id, users_files=_users_files(files, path.parent)
            )
            self._store(artifact, files, path, manifest)
            self._evict(newest=name)
        except OSError as error:
            raise JudgeError(f"cannot write binaries to {self._folder}: {error.strerror}") from None
        return artifact._replace(path=path)

    def find(self, key: object, suffix: str, version: object) -> Artifact | None:
        """Return what `get` would, unless that has to be made."""
        path = self._folder.absolute() / _entry_name(key, version)
        return _load_if_current(path.with_suffix(suffix), path.with_suffix(".json"))

    def read_note(self, subject: object) -> dict[str, Any]:
        """Return the last note on a subject. One that is missing or damaged is empty."""
        with suppress(JudgeError, OSError, ValueError, TypeError):
            return dict(json.loads(read_small(self._note_file(subject), MIB)))
        return {}

    def write_note(self, subject: object, **note: object) -> None:
        with suppress(JudgeError):  # a note only saves time
            write_whole({self._note_file(subject): json.dumps(note).encode()}, replace=True)

    def _note_file(self, subject: object) -> Path:
        return self._folder / f"{_entry_name(subject, None)}.note"

    def _build_id(self, key: object, files: list[_Dependency], started_ns: int) -> str:
        """Return "" if a file was saved during the build, and so may or may not be in it."""
        own_folder = f"{self._folder.absolute()}/"  # where the build itself may write a header
        for file, seen, _ in files:
            if is_newer(seen, started_ns) and not file.startswith(own_folder):
                return ""
        contents = [(file, signature or seen) for file, seen, signature in files]
        return fingerprint((key, contents))

    def _store(
        self, artifact: Artifact, files: list[_Dependency], path: Path, manifest: Path
    ) -> None:
        """Store an artifact. One with no id gets no manifest, and so is never used again."""
        is_program = os.access(artifact.path, os.X_OK)
        self._folder.mkdir(exist_ok=True)
        (self._folder / ".gitignore").write_text("*\n")
        manifest.unlink(missing_ok=True)
        write_whole({path: artifact.path}, replace=True, executable=[path] if is_program else [])
        artifact.path.unlink()
        if artifact.build_id:
            # A copy of a binary will do, but clang refuses a copy of a precompiled header.
            record = {
                "build_id": artifact.build_id,
                "artifact": (stamp(path), _signature(str(path)) if is_program else None),
                "warnings": artifact.warnings,
                "files": files,
            }
            write_whole({manifest: json.dumps(record).encode()}, replace=True)

    def _evict(self, newest: str) -> None:
        """Remove what has gone unused for longest: of the newest entry's key, and of all."""
        entries: dict[str, dict[str, os.stat_result]] = defaultdict(dict)  # their files, by name
        for file in os.scandir(self._folder):
            if name := re.match(_ENTRY_NAME, file.name):
                with suppress(OSError):
                    entries[name[0]][file.path] = file.stat()

        def last_use(entry: str) -> float:
            return max((status.st_mtime for status in entries[entry].values()), default=0)

        newest_first = sorted(entries, key=lambda entry: (entry == newest, last_use(entry)))[::-1]
        versions = total_bytes = 0
        for count, entry in enumerate(newest_first, 1):
            total_bytes += sum(status.st_size for status in entries[entry].values())
            has_same_key = entry.startswith(newest[:_HASH_DIGITS])
            versions += has_same_key
            is_old_version = has_same_key and versions > VERSIONS_KEPT
            is_too_much = count > MOST_ENTRIES or total_bytes > MOST_BYTES
            is_idle = time.time() - last_use(entry) > _IN_USE_S
            if is_old_version or (is_idle and (is_too_much or entry.startswith(DRAFT_PREFIX))):
                for path in entries[entry]:
                    with suppress(OSError):
                        os.unlink(path)


def _entry_name(key: object, version: object) -> str:
    return fingerprint(key)[:_HASH_DIGITS] + fingerprint(version)[:_HASH_DIGITS]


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
