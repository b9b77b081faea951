"""Creating files: all of them or none, and never over one that exists."""

import os
import signal
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from judge.disk.cases import DIALOGUE, SUFFIXES, is_stray
from judge.formats.text import Text, digest
from judge.model import Case, JudgeError

_INTERRUPTIONS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT}


def check_name(name: str, what: str) -> None:
    """A name must be one visible file name that a command line takes as it is."""
    if not name or not name.isprintable() or name != name.strip() or set(name) & set("/\\"):
        raise JudgeError(f"'{name}' cannot name {what}; use letters, digits and hyphens")
    if is_stray(name) or name.startswith("-"):
        raise JudgeError(f"'{name}' cannot name {what}; start with a letter or a digit")
    if len(os.fsencode(name)) > 200:
        raise JudgeError(f"'{name[:40]}...' is too long to name {what}")


def new_case(testdata: Path, group: str, name: str, prefix: str = "") -> Case:
    """Where a new case belongs. The name may have folders, and may repeat the group."""
    name = name.removeprefix(f"{group}/").removesuffix(".in")
    if name.startswith("/") or ".." in name.split("/"):
        raise JudgeError(f"the name '{name}' would leave {testdata / group}")
    if name.lower().endswith(DIALOGUE):
        raise JudgeError(f"a dialogue is one file; write it as {testdata / group / name}")
    for part in name.split("/"):
        check_name(part, "a case")
    stem = testdata / group / name
    if not Path(os.path.realpath(stem.parent)).is_relative_to(os.path.realpath(testdata / group)):
        raise JudgeError(f"the name '{name}' would leave {testdata / group} through a link")
    # Letter case is ignored, as some file systems that check the folder out will ignore it.
    taken = {f"{stem.name}{suffix}".casefold() for suffix in SUFFIXES if suffix != DIALOGUE}
    for sibling in sorted(stem.parent.iterdir()) if stem.parent.is_dir() else ():
        if sibling.name.casefold() in taken:
            raise JudgeError(f"{sibling} exists already; choose another name")
    return Case(f"{prefix}{group}/{name}", Path(f"{stem}.in"), Path(f"{stem}.out"))


def store_case(case: Case, source: Case) -> None:
    assert case.answer and source.answer
    create({case.answer: source.answer, case.input: source.input})


def twin_note(case: Case, others: Iterable[Case]) -> str:
    """Points out another case with the same input, if there is one."""
    wanted = digest(case.input)
    for other in others:
        with suppress(JudgeError, OSError):
            if other.answer and other.input != case.input and digest(other.input) == wanted:
                return f"Note: {other.name} has the same input; remove one of the two"
    return ""


def create(files: Mapping[Path, bytes | Path]) -> None:
    """Write every file under a hidden name, then give them their own with signals held back.

    tempfile would do for the drafts, but its files are private to their owner.
    """
    unblocked = signal.pthread_sigmask(signal.SIG_BLOCK, _INTERRUPTIONS)
    try:
        with ExitStack() as undo:
            drafts = {}
            for path, content in files.items():
                drafts[path] = _draft(path, content, undo)
            for path, draft in drafts.items():
                _publish(draft, path)
                undo.callback(path.unlink)
            undo.pop_all()
    except OSError as error:
        raise JudgeError(f"cannot write {path}: {error.strerror}; nothing was stored") from None
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, unblocked)


def _draft(path: Path, content: bytes | Path, undo: ExitStack) -> Path:
    for folder in reversed([folder for folder in path.parents if not folder.is_dir()]):
        folder.mkdir()
        undo.callback(folder.rmdir)
    draft = path.with_name(f".draft-{os.urandom(8).hex()}")
    with draft.open("xb") as file:
        undo.callback(draft.unlink, missing_ok=True)
        file.writelines([content] if isinstance(content, bytes) else Text(content).chunks())
        file.flush()
        os.fsync(file.fileno())
    return draft


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # unlike a rename, it never replaces a file
    except OSError:
        path.touch(exist_ok=False)  # FAT has no links, so claim the name first
        draft.replace(path)
    else:
        draft.unlink()
