"""Writing a report file, never over anything but an earlier report."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from judge.formats.text import Text
from judge.model import SOURCE_SUFFIXES, JudgeError

_OUR_OPENING = rb'\{\s*"version": 1,\s*"problems": \[|<\?xml [^>]*>\s*<testsuites name="judge"'
_NEVER_A_REPORT = (*SOURCE_SUFFIXES, ".h", ".hpp", ".toml")


def clear(target: Path, data_folders: Iterable[Path], in_use: Iterable[Path]) -> None:
    """Refuse a file of the user's. Remove an earlier report, which could pass for this run's."""
    real = Path(os.path.realpath(target))  # also of absent/../file, whose folder would be made
    if _is_device(target) or not real.is_file():
        return
    among_data = any(real.is_relative_to(folder.resolve()) for folder in data_folders)
    if (
        {target.suffix, real.suffix} & set(_NEVER_A_REPORT)
        or (among_data and real.suffix not in (".json", ".xml"))
        or any(path.exists() and path.samefile(real) for path in in_use)
    ):
        raise _refusal(target)
    _require_report(target)
    if not target.is_symlink():
        with suppress(OSError):  # writing it will say why
            target.unlink()


def write(target: Path, report: str) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if not _is_device(target) and target.is_file():  # it may have been saved during the run
            _require_report(target)
        with target.open("a" if _is_device(target) else "w") as file:
            file.write(report)
    except OSError as error:
        raise JudgeError(f"cannot write the report to {target}: {error.strerror}") from None


def _is_device(target: Path) -> bool:
    """Such as /dev/stdout, even where the shell has sent that to a file."""
    return bool(re.fullmatch(r"/dev/std(out|err)|/(dev|proc/self)/fd/\d+", os.path.abspath(target)))


def _require_report(target: Path) -> None:
    opening = Text(Path(os.path.realpath(target)), None).read(0, 200)
    if opening and not re.match(_OUR_OPENING, opening):
        raise _refusal(target)


def _refusal(target: Path) -> JudgeError:
    advice = "--json and --junit each take the name of a new file, or - for standard output"
    return JudgeError(f"{target} is not an earlier report, and was left alone; {advice}")
