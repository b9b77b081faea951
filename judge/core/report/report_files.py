"""Reports for programs to read, and writing one to a file without losing anything else."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import Protocol

from judge.core.build.languages import is_code, suffix_of
from judge.core.errors import JudgeError
from judge.core.files.text import read_start
from judge.core.files.walk import is_inside
from judge.core.model import STANDARD_STREAM, Outcome
from judge.core.problem.layout import Layout
from judge.core.problem.selection import Selection
from judge.core.report import json_report, junit


class ReportFormat(Protocol):
    SUFFIX: str
    OPENING: bytes  # a pattern for the start of its reports, by which an earlier one is known

    def render(self, outcomes: Sequence[Outcome]) -> str: ...


FORMATS: dict[str, ReportFormat] = {"json": json_report, "junit": junit}

_OPENING_BYTES = 200


class ReportFiles:
    def __init__(self, targets: dict[str, Path]) -> None:
        """`targets` gives the file for each report, by the name of its format."""
        self._targets = targets
        for first, second in combinations(targets, 2):
            if os.path.realpath(targets[first]) == os.path.realpath(targets[second]):
                raise JudgeError(f"--{first} and --{second} cannot both write to {targets[first]}")

    def clear(self, selection: Selection, private: Path | None) -> None:
        data_folders = [Layout.nearest().all_testdata, *([private] if private else [])]
        cases = [case for problem in selection.problems for case in problem.cases]
        in_use = selection.attempts + [case.input for case in cases]
        in_use += [case.answer for case in cases if case.answer]
        for target in self._targets.values():
            if target != STANDARD_STREAM:
                _clear(target, data_folders, in_use)

    def write(self, outcomes: Sequence[Outcome]) -> None:
        for name, target in self._targets.items():
            report = FORMATS[name].render(outcomes)
            if target == STANDARD_STREAM:
                print(report, end="", flush=True)
            else:
                _write(target, report)


def _clear(target: Path, data_folders: Iterable[Path], in_use: Iterable[Path]) -> None:
    """Remove an earlier report, which could pass for this run's. Refuse any other file."""
    real = Path(os.path.realpath(target))  # also of absent/../file, whose folder would be made
    if _is_device(target) or not real.is_file():
        return
    is_source = any(is_code(path) or suffix_of(path) == ".toml" for path in (target, real))
    has_report_suffix = any(real.suffix == format.SUFFIX for format in FORMATS.values())
    is_data = not has_report_suffix and any(is_inside(real, folder) for folder in data_folders)
    if is_source or is_data or any(path.exists() and path.samefile(real) for path in in_use):
        raise _not_a_report(target)
    _require_empty_or_report(target)
    if not target.is_symlink():
        with suppress(OSError):  # writing it will say why
            target.unlink()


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
