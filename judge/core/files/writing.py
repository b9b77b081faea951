"""Writing files whole or not at all."""

import os
import shutil
from collections.abc import Container, Mapping
from contextlib import ExitStack
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.text import read_chunks

# What a file is to hold: these bytes, or a copy of that file.
Content = bytes | Path

DRAFT_PREFIX = ".draft-"


def write_whole(
    files: Mapping[Path, Content], replace: bool = False, executable: Container[Path] = ()
) -> None:
    """Write every file under a hidden name, and only then give each its own, in order.

    With `replace`, they are the judge's own files. Otherwise they are the user's new ones, and are
    stored all or none, with any folders that they need, and never over another.
    """
    drafts: dict[Path, Path] = {}  # of each file, or of the outermost new folder that holds it
    try:
        with ExitStack() as undo:
            for path, content in files.items():
                if replace:  # another judge may be making the same folder
                    path.parent.mkdir(parents=True, exist_ok=True)
                new = next(part for part in (path, *path.parents) if part.parent.is_dir())
                if new not in drafts:  # tempfile's files would be private to their owner
                    drafts[new] = new.with_name(DRAFT_PREFIX + os.urandom(8).hex())
                    undo.callback(_remove, drafts[new])
                draft = drafts[new] / path.relative_to(new)
                _write(draft, content, is_durable=not replace)
                if path in executable:
                    draft.chmod(0o755)
            for path, draft in drafts.items():
                if replace:
                    draft.replace(path)
                else:
                    _rename_if_free(draft, path)
                    undo.callback(_remove, path)
            undo.pop_all()
    except OSError as error:
        raise JudgeError(f"cannot write {path}: {error.strerror}; nothing was stored") from None


def _write(path: Path, content: Content, is_durable: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.writelines([content] if isinstance(content, bytes) else read_chunks(content))
        if is_durable:
            file.flush()
            os.fsync(file.fileno())


def _rename_if_free(draft: Path, path: Path) -> None:
    if draft.is_dir():
        draft.rename(path)  # which fails, unless there is nothing there to lose
        return
    try:
        os.link(draft, path)  # unlike a rename, it never replaces a file
    except OSError:
        path.touch(exist_ok=False)  # FAT has no links, so take the name first
        draft.replace(path)
    draft.unlink(missing_ok=True)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
