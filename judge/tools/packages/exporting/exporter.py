"""Putting a package together from its parts, and writing it."""

import math
import re
import stat
import uuid
import zipfile
from collections.abc import Mapping
from os.path import realpath
from pathlib import Path, PurePath

from judge.core.build.scripts import BUILD, RUN
from judge.core.errors import JudgeError
from judge.core.files.writing import Content, write_whole
from judge.core.grade.judging import require_cases
from judge.core.model import MIB, Problem
from judge.core.problem.layout import Layout
from judge.core.run.pool import Pool
from judge.core.wording import counted, listed
from judge.tools.packages.exporting.data import Data
from judge.tools.packages.exporting.differences import comparison_flags, differences
from judge.tools.packages.exporting.parts import as_bytes, as_number, as_yaml, is_allowed_path
from judge.tools.packages.exporting.rehearsal import Rehearsal
from judge.tools.packages.exporting.statement import Statement
from judge.tools.packages.exporting.submissions import Submissions
from judge.tools.packages.exporting.validators import Validators
from judge.tools.packages.importing.domjudge import TIME_LIMIT_FILE

_USUAL_CODE_LIMIT_KIB = 128


def export(pool: Pool, layout: Layout, problem: Problem, target: Path) -> tuple[str, list[str]]:
    """Write a zip or a folder, whole or not at all. Return what it holds, and the notes on it."""
    worker = pool.worker
    try:
        require_cases(problem)
        if file := problem.settings.input_file or problem.settings.output_file:
            raise JudgeError(f"a solution here uses {file}, and there only its standard streams")
        statement = Statement(layout, problem)
        shared = [path for path in problem.helpers.data if realpath(path) not in statement.secrets]
        helpers = problem.helpers._replace(data=tuple(shared))
        validators = Validators(worker, problem._replace(helpers=helpers))
        data = Data(worker, problem, validators, statement.dialogues)
        rehearsal = Rehearsal(pool, problem, validators, data)
        notes = differences(problem) + rehearsal.check_validators()
        submissions = Submissions(worker, layout, problem, rehearsal)
    except JudgeError as error:
        raise JudgeError(f"nothing was written: {error}") from None

    if large := [p for p in shared if p.stat().st_size > MIB and p in validators.files.values()]:
        notes.append(f"each helper has a copy of {listed(large)}, in case it reads that")
    if submissions.need_every_case and not problem.groups:
        data.add_settings("data", {"on_reject": "continue"})
    files: dict[str, Content] = {
        "problem.yaml": _metadata(problem, validators, submissions).encode(),
        TIME_LIMIT_FILE: f"{as_number(problem.settings.time_limit)}\n".encode(),
    }
    for part in statement, data, validators, submissions:
        files |= {name: content for name, content in part.files.items() if is_allowed_path(name)}
        notes += part.notes
        if forbidden := [name for name in part.files if name not in files]:
            notes.append(f"left out, as the format forbids its name: {', '.join(forbidden)}")

    is_zip = target.suffix.lower() == ".zip"
    if is_zip:
        write_whole({target: _zipped(files, worker.lasting_path())})
    else:
        scripts = {target / name for name in files if _is_script(name)}
        write_whole({target / name: content for name, content in files.items()}, executable=scripts)
    if not re.fullmatch("[a-z0-9]+", target.stem if is_zip else target.name):
        notes.append(f"rename {target.name}, since the format allows only a to z and digits")
    programs = counted(len(submissions.codes), "submission")
    return f"{counted(data.case_count, 'case')} and {programs}", notes


def _metadata(problem: Problem, validators: Validators, submissions: Submissions) -> str:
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
    if validators.has_output_validator:
        kinds = {"custom": True, "interactive": settings.interactive, "score": problem.groups}
        values["validation"] = " ".join(word for word in kinds if kinds[word])
    else:
        values["validator_flags"] = " ".join(comparison_flags(settings))
    limits = {
        "memory": math.ceil(settings.memory_limit),
        "output": math.ceil(settings.output_limit),
    }
    largest_kib = math.ceil(max((len(code) for _, code in submissions.codes), default=0) / 1024)
    if largest_kib > _USUAL_CODE_LIMIT_KIB:
        limits["code"] = largest_kib
    return as_yaml(values | {"limits": limits})


def _is_script(name: str) -> bool:
    return "_validators/" in name and PurePath(name).name in (BUILD, RUN)


def _zipped(files: Mapping[str, Content], path: Path) -> Path:
    """DOMjudge wants no wrapping folder, and an entry for each inner one. No entry has a date."""
    with zipfile.ZipFile(path, "w") as archive:
        for folder in sorted({folder for name in files for folder in PurePath(name).parents[:-1]}):
            archive.mkdir(str(folder), 0o755)
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | (0o755 if _is_script(name) else 0o644)) << 16
            archive.writestr(entry, as_bytes(files[name]), zipfile.ZIP_DEFLATED)
    return path
