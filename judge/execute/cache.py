"""What has been built. Each entry is a file, with a manifest of the files that decided it."""

import json
import os
import re
import shutil
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.files.digests import changed_at_ns, digest, fingerprint, stamp
from judge.model import MIB

SYSTEM_FOLDERS = ("/usr/include/", "/usr/lib")

VERSIONS_KEPT = 4  # of one recipe, however recent the others are, so that undoing an edit is free
MOST_ENTRIES = 2000
MOST_BYTES = 1024 * MIB
_IN_USE_S = 600  # another judge may still be running what it used this recently

# An entry's name is a hash of its recipe, and then as much of a hash of its version.
_HASH_DIGITS = 12
_UNFINISHED = "draft-"
_ENTRY_NAME = rf"[0-9a-f]{{24}}|{_UNFINISHED}[0-9a-f]{{16}}"


class Artifact(NamedTuple):
    """A binary, or any other file that a build makes."""

    path: Path
    dependencies: list[str]  # every file that was read, and every one that would be if it existed
    warnings: str = ""
    is_traced: bool = True  # if not, some dependencies are unknown, and it is never used again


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
        recipe_hash = fingerprint(repr(recipe).encode())
        name = recipe_hash[:_HASH_DIGITS] + fingerprint(version)[:_HASH_DIGITS]
        path = self._folder.absolute() / f"{name}{suffix}"
        manifest = path.with_name(f"{name}.json")
        if current := _load_if_current(path, manifest):
            return current

        started_ns = time.time_ns()
        artifact = make()
        try:
            self._store(artifact, path, manifest, started_ns)
            self._evict(newest=name)
        except OSError as error:
            raise JudgeError(f"cannot write binaries to {self._folder}: {error.strerror}") from None
        return artifact._replace(path=path)

    def _store(self, artifact: Artifact, path: Path, manifest: Path, started_ns: int) -> None:
        files = [(file, stamp(file), _content_digest(file)) for file in artifact.dependencies]
        # What was saved during the build may or may not be in the artifact. With no manifest, it
        # serves this once, and is then built again.
        saved_meanwhile = any(seen and changed_at_ns(seen) >= started_ns for _, seen, _ in files)

        # Each file gets its name only when it is whole, since another judge may be looking.
        unfinished = path.with_name(_UNFINISHED + os.urandom(8).hex())
        try:
            self._folder.mkdir(exist_ok=True)
            (self._folder / ".gitignore").write_text("*\n")
            shutil.move(artifact.path, unfinished)
            manifest.unlink(missing_ok=True)
            unfinished.replace(path)
            if artifact.is_traced and not saved_meanwhile:
                record = {"binary": stamp(path), "warnings": artifact.warnings, "files": files}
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


def _load_if_current(path: Path, manifest: Path) -> Artifact | None:
    # A manifest that is damaged in any way just means that the artifact is built again.
    with suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
        if not manifest.is_file():
            return None
        record = json.loads(manifest.read_bytes())
        if record["binary"] != stamp(path):
            return None
        dependencies = []
        for file, old_stamp, old_digest in record["files"]:
            if stamp(file) != old_stamp and not (
                old_digest and _content_digest(file) == old_digest
            ):
                return None
            dependencies.append(file)
        with suppress(OSError):
            os.utime(manifest)  # which marks the last use
        return Artifact(path, dependencies, str(record["warnings"]))
    return None


def _content_digest(path: str) -> str | None:
    """Hash a file, so that saving it unchanged costs no build. Nobody saves the system's own."""
    if path.startswith(SYSTEM_FOLDERS) or not os.path.isfile(path):
        return None
    with suppress(OSError, JudgeError):
        return digest(Path(path), exact=True).hex()
    return None
