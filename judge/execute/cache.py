"""What has been built, in .build/. Each binary has a manifest of the files that decided it."""

import json
import os
import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.execute.headers import SYSTEM_FOLDERS
from judge.formats.text import digest, fingerprint, stamp
from judge.model import MIB, JudgeError

VERSIONS_KEPT = 4  # of one source with one set of flags, so that undoing an edit is free
MOST_ENTRIES = 2000
MOST_BYTES = 1024 * MIB
_IN_USE_S = 600  # another judge may still be running what it used this recently

_ENTRY = re.compile(r"[0-9a-f]{24}|draft-[0-9a-f]{16}")
_SLOT_DIGITS = 12


class Made(NamedTuple):
    binary: Path
    inputs: list[str]  # every file that was read, and every one that would be if it existed
    warnings: str = ""


def cached(
    folder: Path, recipe: object, code: bytes, make: Callable[[], Made], suffix: str = ""
) -> Made:
    """Call `make` unless its product is current. `recipe` is all besides files that affects it."""
    slot, version = fingerprint(repr(recipe).encode()), fingerprint(code)
    name = slot[:_SLOT_DIGITS] + version[:_SLOT_DIGITS]
    binary, manifest = (folder.absolute() / (name + end) for end in (suffix, ".json"))
    if current := _recall(manifest, binary):
        return current

    started = time.time_ns()
    made = make()
    files = [(path, stamp(path), _digest(path)) for path in made.inputs]
    draft = binary.with_name(f"draft-{os.urandom(8).hex()}")  # so that none sees half a file
    try:
        folder.mkdir(exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
        shutil.move(made.binary, draft)
        manifest.unlink(missing_ok=True)
        draft.replace(binary)
        # What was saved during the compilation may or may not be in the binary.
        if all(state is None or state[0] < started for _, state, _ in files):
            record = {"binary": stamp(binary), "warnings": made.warnings, "files": files}
            draft.write_text(json.dumps(record))
            draft.replace(manifest)
        _evict(folder, name)
    except OSError as error:
        raise JudgeError(f"cannot write binaries to {folder}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
    return made._replace(binary=binary)


def _digest(path: str) -> str | None:
    """Lets a header that was saved unchanged pass. Nobody saves the system's own."""
    if path.startswith(SYSTEM_FOLDERS) or not os.path.isfile(path):
        return None
    with suppress(OSError, JudgeError):
        return digest(Path(path), exact=True).hex()
    return None


def _recall(manifest: Path, binary: Path) -> Made | None:
    """Any damage just means that the binary is not current."""
    with suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
        record = json.loads(manifest.read_bytes() if manifest.is_file() else b"")
        if record["binary"] == stamp(binary) and all(
            stamp(path) == state or (content and _digest(path) == content)
            for path, state, content in record["files"]
        ):
            with suppress(OSError):
                os.utime(manifest)  # it marks the last use
            return Made(binary, [file[0] for file in record["files"]], str(record["warnings"]))
    return None


def _evict(folder: Path, newest: str) -> None:
    """Remove what has gone unused for longest, in the newest entry's slot and in all."""
    entries: dict[str, list[tuple[float, int, str]]] = {}
    for file in os.scandir(folder):
        if _ENTRY.fullmatch(name := file.name.partition(".")[0]):
            with suppress(OSError):
                status = file.stat()
                entries.setdefault(name, []).append((status.st_mtime, status.st_size, file.path))
    versions = total_bytes = 0
    by_last_use = sorted(
        entries, key=lambda name: (name == newest, max(entries[name])), reverse=True
    )
    for count, name in enumerate(by_last_use, 1):
        in_slot = name[:_SLOT_DIGITS] == newest[:_SLOT_DIGITS]
        versions += in_slot
        total_bytes += sum(size for _, size, _ in entries[name])
        surplus = count > MOST_ENTRIES or total_bytes > MOST_BYTES or name.startswith("draft-")
        idle = time.time() - max(entries[name])[0] > _IN_USE_S
        if (in_slot and versions > VERSIONS_KEPT) or (surplus and idle):
            for _, _, path in entries[name]:
                with suppress(OSError):
                    os.unlink(path)
