"""Creating files: all of them or none, and never over one that exists."""

import os
import shutil
import signal
import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from judge.disk.cases import DIALOGUE, SUFFIXES
from judge.disk.walk import is_stray
from judge.formats.text import Text, digest
from judge.model import Case, JudgeError

_PATIENCE_S = 0.3  # for which an interruption waits, so that a small job is finished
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
    taken = {
        f"{stem.name}{suffix}".casefold() for suffix in (*SUFFIXES, ".a") if suffix != DIALOGUE
    }
    taken |= {stem.name.casefold(), f"{stem.name}.txt".casefold()}
    for sibling in sorted(stem.parent.iterdir()) if stem.parent.is_dir() else ():
        if sibling.name.casefold() in taken and not sibling.is_dir():
            raise JudgeError(f"{sibling} exists already; choose another name")
    return Case(f"{prefix}{group}/{name}", Path(f"{stem}.in"), Path(f"{stem}.out"))


def case_files(case: Case, source: Case) -> dict[Path, bytes | Path]:
    """What to create, for a new case to hold what the source does. The input comes last."""
    answer = {case.answer: source.answer} if case.answer and source.answer else {}
    return {**answer, case.input: source.input}


def store_case(case: Case, source: Case) -> str:
    """Returns the names of its files."""
    create(files := case_files(case, source))
    return " and ".join(map(str, reversed(files)))


def twin_notes(new: Iterable[Case], others: Iterable[Case], exact: bool) -> list[str]:
    """Points out each new case whose input another case has."""
    first_with: dict[bytes, Case] = {}
    for other in others:
        with suppress(JudgeError, OSError):
            if not other.dialogue and not other.error:
                first_with.setdefault(digest(other.input, exact), other)
    twins = ((case, first_with.setdefault(digest(case.input, exact), case)) for case in new)
    return [
        f"{twin.name} has the same input as {case.name}; remove one of the two"
        for case, twin in twins
        if twin.input != case.input
    ]


def create(files: Mapping[Path, bytes | Path]) -> None:
    """Each file gets the bytes, or a copy of the file, given for it.

    Every new file or folder is written under a hidden name, and then all get their own, with
    signals held back. tempfile would do for the drafts, but its files are private to their owner.
    """
    unblocked = signal.pthread_sigmask(signal.SIG_BLOCK, _INTERRUPTIONS)
    patient_until = time.monotonic() + _PATIENCE_S
    try:
        with ExitStack() as undo:
            drafts: dict[Path, Path] = {}
            for path, content in files.items():
                new = next(part for part in (path, *path.parents) if part.parent.is_dir())
                if new not in drafts:
                    drafts[new] = new.with_name(f".draft-{os.urandom(8).hex()}")
                    undo.callback(_remove, drafts[new])
                _write(drafts[new] / path.relative_to(new), content, patient_until)
            for path, draft in drafts.items():
                _publish(draft, path)
                undo.callback(_remove, path)
            undo.pop_all()
    except OSError as error:
        raise JudgeError(f"cannot write {path}: {error.strerror}; nothing was stored") from None
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, unblocked)


def _write(path: Path, content: bytes | Path, patient_until: float) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        for chunk in [content] if isinstance(content, bytes) else Text(content).chunks():
            if time.monotonic() > patient_until and signal.sigpending() & _INTERRUPTIONS:
                raise JudgeError("interrupted; nothing was stored")
            file.write(chunk)
        file.flush()
        os.fsync(file.fileno())


def _publish(draft: Path, path: Path) -> None:
    if draft.is_dir():
        draft.rename(path)  # which fails, unless there is nothing there to lose
        return
    try:
        os.link(draft, path)  # unlike a rename, it never replaces a file
    except OSError:
        path.touch(exist_ok=False)  # FAT has no links, so claim the name first
        draft.replace(path)
    else:
        draft.unlink()


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
