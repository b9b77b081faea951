"""Binaries in .build/, each with a manifest of the files that it was made from."""

import hashlib
import json
import os
import re
import time
from collections.abc import Callable
from pathlib import Path

from judge.model import JudgeError


def stamp(path: str | Path) -> list[int]:
    """Changes whenever the file does: no editor or copy can set the ctime back."""
    status = os.stat(path)
    return [status.st_ctime_ns, status.st_ino, status.st_size]


def dependencies(rule: str) -> list[str]:
    """The prerequisites of a make rule, as the compiler's -M options write it."""
    words = re.findall(r"(?:\\[ \t#]|\S)+", rule.partition(":")[2].replace("\\\n", " "))
    return [re.sub(r"\\([ \t#])|\$(\$)", r"\1\2", word) for word in words]


def cached(folder: Path, source: Path, recipe: object, make: Callable[[Path, Path], None]) -> Path:
    """Return the binary for a source, calling `make(binary, rule_file)` if none is current.

    `recipe` holds everything besides files that affects the binary.
    """
    code = source.read_bytes()
    key = repr((str(source.absolute()), code, _neighbours(source.parent, code), recipe)).encode()
    binary = folder.absolute() / hashlib.sha256(key).hexdigest()[:24]
    manifest = binary.with_suffix(".json")
    if _is_current(manifest):
        return binary

    from tempfile import TemporaryDirectory

    _prepare(folder)
    with TemporaryDirectory(
        prefix="draft-", dir=binary.parent
    ) as drafts:  # so none sees half a file
        draft, rule, started = Path(drafts, "binary"), Path(drafts, "rule"), time.time_ns()
        make(draft, rule)
        inputs = list(map(os.path.abspath, dependencies(os.fsdecode(rule.read_bytes()))))
        draft.replace(binary)
        # What was saved during the compilation may or may not be in the binary.
        if all(os.path.isfile(path) and stamp(path)[0] < started for path in inputs):
            draft.write_text(
                json.dumps([(p, stamp(p), _digest(p)) for p in (*inputs, str(binary))])
            )
            draft.replace(manifest)
    return binary


def _neighbours(folder: Path, code: bytes) -> list[bytes]:
    """The headers that the code names and the folder has. A new one can sway __has_include."""
    names = re.findall(rb'include\s*\(?\s*"([^"\n]+)"', code)
    return [name for name in names if os.path.exists(folder / os.fsdecode(name))]


def _digest(path: str | Path) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def _is_current(manifest: Path) -> bool:
    try:
        files = json.loads(manifest.read_bytes())
        return all(stamp(path) == old or _digest(path) == digest for path, old, digest in files)
    except (OSError, ValueError):
        return False


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
    except OSError as error:
        raise JudgeError(f"cannot write binaries to {folder}: {error.strerror}") from None
