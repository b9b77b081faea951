"""Putting a package together from its parts, and writing it."""

import math
import re
import shutil
import stat
import uuid
import zipfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from judge.core.build.scripts import BUILD, RUN
from judge.core.errors import JudgeError
from judge.core.files.writing import Content, write_whole
from judge.core.grade.judging import require_cases
from judge.core.model import Problem
from judge.core.problem.layout import Layout
from judge.core.run.worker import Worker
from judge.core.wording import listed
from judge.tools.packages.exporting.data import Data
from judge.tools.packages.exporting.differences import comparison_flags, differences
from judge.tools.packages.exporting.parts import as_number, as_yaml, is_allowed_path
from judge.tools.packages.exporting.statement import Statement
from judge.tools.packages.exporting.submissions import Submissions
from judge.tools.packages.exporting.validators import Helpers
from judge.tools.packages.importing.domjudge import TIME_LIMIT_FILE

_USUAL_CODE_LIMIT_KIB = 128


class Exported(NamedTuple):
    cases: int
    submissions: int
    notes: list[str]


def export(worker: Worker, layout: Layout, problem: Problem, target: Path) -> Exported:
    """Write a zip or a folder, whole or not at all."""
    try:
        require_cases(problem)
        if file := problem.settings.input_file or problem.settings.output_file:
            raise JudgeError(f"a solution here uses {file}, and there only its standard streams")
        helpers = Helpers(worker, problem)
        submissions = Submissions(worker, layout, problem)
        data = Data(worker, problem, helpers, runs_every_case=submissions.need_every_case)
        statement = Statement(layout, problem)
    except JudgeError as error:
        raise JudgeError(f"nothing was written: {error}") from None

    files: dict[str, Content] = {
        "problem.yaml": _metadata(problem, helpers, submissions).encode(),
        TIME_LIMIT_FILE: f"{as_number(problem.settings.time_limit)}\n".encode(),
    }
    notes = differences(problem)
    for part in statement, data, helpers, submissions:
        files |= {name: content for name, content in part.files.items() if is_allowed_path(name)}
        notes += part.notes
        if forbidden := [name for name in part.files if name not in files]:
            notes.append(
                f"left out, as the format forbids its name: {listed(forbidden, len(forbidden))}"
            )

    is_zip = target.suffix.lower() == ".zip"
    if is_zip:
        write_whole({target: _zipped(files, worker.lasting_path())})
    else:
        scripts = {target / name for name in files if _is_script(name)}
        write_whole({target / name: content for name, content in files.items()}, executable=scripts)
    if not re.fullmatch("[a-z0-9]+", target.stem if is_zip else target.name):
        notes.append(f"rename {target.name}, since the format allows only a to z and digits")
    return Exported(data.case_count, submissions.count, notes)


def _metadata(problem: Problem, helpers: Helpers, submissions: Submissions) -> str:
    settings = problem.settings
    values: dict[str, object] = {
        "name": settings.title or problem.name,
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, ascii((settings.url, problem.name)))),
    }
    if settings.url:
        values |= {
            "source": re.sub(r"^\w+://([^/]+).*", r"\1", settings.url),
            "source_url": settings.url,
        }
    if problem.groups:
        values |= {"type": "scoring", "grading": {"show_test_data_groups": True}}
    if helpers.has_output_validator:
        values["validation"] = helpers.validation
    else:
        values["validator_flags"] = " ".join(comparison_flags(settings))
    limits = {
        "memory": math.ceil(settings.memory_limit),
        "output": math.ceil(settings.output_limit),
    }
    if submissions.largest_kib > _USUAL_CODE_LIMIT_KIB:
        limits["code"] = submissions.largest_kib
    return as_yaml(values | {"limits": limits})


def _is_script(name: str) -> bool:
    return "_validators/" in name and PurePosixPath(name).name in (BUILD, RUN)


def _zipped(files: Mapping[str, Content], path: Path) -> Path:
    """DOMjudge wants no wrapping folder, and an entry for each inner one. No entry has a date."""
    folders = {f"{folder}/" for name in files for folder in PurePosixPath(name).parents[:-1]}
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted({*files, *folders}):
            entry = zipfile.ZipInfo(name)
            if name in folders:
                entry.external_attr = (stat.S_IFDIR | 0o755) << 16
                archive.writestr(entry, b"")
                continue
            entry.external_attr = (stat.S_IFREG | (0o755 if _is_script(name) else 0o644)) << 16
            entry.compress_type = zipfile.ZIP_DEFLATED
            content = files[name]
            if isinstance(content, bytes):
                archive.writestr(entry, content)
            else:
                with content.open("rb") as original, archive.open(entry, "w") as packed:
                    shutil.copyfileobj(original, packed)
    return path
