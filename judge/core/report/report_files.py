"""Reports for programs to read, and writing one to a file without losing anything else."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from judge.core.build.languages import is_code, suffix_of
from judge.core.errors import JudgeError
from judge.core.files.text import read_start
from judge.core.files.walk import is_inside
from judge.core.model import STANDARD_STREAM, Outcome
from judge.core.report import json_report, junit

FORMATS = {"json": json_report, "junit": junit}  # each has a `render`, and the OPENING of that

_OPENING_BYTES = 200


class ReportFiles:
    def __init__(self, targets: dict[str, Path]) -> None:
        """`targets` gives the file for each report, by the name of its format."""
        self._targets = targets
        for first, second in combinations(targets, 2):
            if os.path.realpath(targets[first]) == os.path.realpath(targets[second]):
                raise JudgeError(f"--{first} and --{second} cannot both write to {targets[first]}")

    def clear(self, in_use: list[Path], data_folders: list[Path]) -> None:
        """Remove earlier reports, which could pass for this run's. Refuse any other file."""
        for target in self._targets.values():
            real = Path(os.path.realpath(target))  # also of absent/../file
            if target == STANDARD_STREAM or _is_device(target) or not real.is_file():
                continue
            is_source = any(is_code(path) or suffix_of(path) == ".toml" for path in (target, real))
            users = in_use if real.suffix in (".json", ".xml") else in_use + data_folders
            if is_source or any(is_inside(real, path) for path in users):
                raise _not_a_report(target)
            _require_empty_or_report(target)
            if not target.is_symlink():
                with suppress(OSError):  # writing it will say why
                    target.unlink()

    def write(self, outcomes: Sequence[Outcome]) -> None:
        for name, target in self._targets.items():
            report = FORMATS[name].render(outcomes)
            if target == STANDARD_STREAM:
                print(report, end="", flush=True)
            else:
                _write(target, report)


def _write(target: Path, report: str) -> None:
    is_device = _is_device(target)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if not is_device and target.is_file():  # it may have been saved during the run
            _require_empty_or_report(target)
        with target.open("a" if is_device else "w") as file:
            file.write(report)
    except OSError as error:
        raise JudgeError(f"cannot write the report to {target}: {error.strerror}") from None


def _is_device(target: Path) -> bool:
    """Know the likes of /dev/stdout by name, since the shell may have sent that to a file."""
    device = r"/dev/std(out|err)|/(dev|proc/self)/fd/\d+"
    return re.fullmatch(device, os.path.abspath(target)) is not None


def _require_empty_or_report(target: Path) -> None:
    opening = read_start(Path(os.path.realpath(target)), _OPENING_BYTES)
    if opening and not any(re.match(format.OPENING, opening) for format in FORMATS.values()):
        raise _not_a_report(target)


def _not_a_report(target: Path) -> JudgeError:
    flags = " and ".join(f"--{name}" for name in FORMATS)
    advice = f"{flags} each take the name of a new file, or - for standard output"
    return JudgeError(f"{target} is not an earlier report, and was left alone; {advice}")
