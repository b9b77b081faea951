"""Writing files whole or not at all."""

import os
import shutil
import signal
import time
from collections.abc import Callable, Container, Mapping
from contextlib import ExitStack
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.text import Text

# What a new file is to hold: these bytes, or a copy of that file.
Content = bytes | Path

_INTERRUPTIONS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT}
_UNINTERRUPTED_S = 0.3  # an interruption waits this long, so that a small job is finished


def create(files: Mapping[Path, Content], executable: Container[Path] = ()) -> None:
    """Create the files, and any folders that they need: all or none, and never over another.

    Every new file or folder is written under a hidden name, and then all get their own, with
    signals held back. tempfile would give such names, but its files are private to their owner.
    """
    old_mask = signal.pthread_sigmask(signal.SIG_BLOCK, _INTERRUPTIONS)
    interruptible_from = time.monotonic() + _UNINTERRUPTED_S
    hidden_names: dict[Path, Path] = {}
    try:
        with ExitStack() as undo:
            for path, content in files.items():
                new = _outermost_new_part(path)
                if new not in hidden_names:
                    hidden_names[new] = _hidden_name(new)
                    undo.callback(_remove, hidden_names[new])
                unfinished = hidden_names[new] / path.relative_to(new)
                _write(unfinished, content, interruptible_from)
                if path in executable:
                    unfinished.chmod(0o755)
            for path, hidden in hidden_names.items():
                _publish(hidden, path)
                undo.callback(_remove, path)
            undo.pop_all()
    except OSError as error:
        raise JudgeError(f"cannot write {path}: {error.strerror}; nothing was stored") from None
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, old_mask)


def replace_file(path: Path, content: bytes) -> None:
    """Write one of the judge's own files, so that a reader finds the old or the new one whole."""
    replace_files({path: content})


def replace_files(
    files: Mapping[Path, Content | None], then: Callable[[], None] = lambda: None
) -> None:
    """Replace some of the judge's own files, and remove those that are None.

    All are written under hidden names first. No signal comes between the renamings and `then`.
    """
    hidden_names = {path: _hidden_name(path) for path in files}
    with ExitStack() as cleanup:
        for path, content in files.items():
            if content is None:
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            cleanup.callback(hidden_names[path].unlink, missing_ok=True)
            if isinstance(content, bytes):
                hidden_names[path].write_bytes(content)
            else:
                shutil.copyfile(content, hidden_names[path])

        old_mask = signal.pthread_sigmask(signal.SIG_BLOCK, _INTERRUPTIONS)
        cleanup.callback(signal.pthread_sigmask, signal.SIG_SETMASK, old_mask)
        for path, content in files.items():
            if content is None:
                path.unlink(missing_ok=True)
            else:
                hidden_names[path].replace(path)
        then()


def _hidden_name(path: Path) -> Path:
    return path.with_name(f".draft-{os.urandom(8).hex()}")


def _outermost_new_part(path: Path) -> Path:
    """Return the first folder on the way to the path that does not exist yet, or else the path."""
    return next(part for part in (path, *path.parents) if part.parent.is_dir())


def _write(path: Path, content: Content, interruptible_from: float) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        chunks = (
            [content] if isinstance(content, bytes) else Text(content, most_bytes=None).chunks()
        )
        for chunk in chunks:
            if time.monotonic() > interruptible_from and signal.sigpending() & _INTERRUPTIONS:
                raise JudgeError("interrupted; nothing was stored")
            file.write(chunk)
        file.flush()
        os.fsync(file.fileno())


def _publish(hidden: Path, path: Path) -> None:
    if hidden.is_dir():
        hidden.rename(path)  # which fails, unless there is nothing there to lose
        return
    try:
        os.link(hidden, path)  # unlike a rename, it never replaces a file
    except OSError:
        path.touch(exist_ok=False)  # FAT has no links, so claim the name first
        hidden.replace(path)
    else:
        hidden.unlink()


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
