"""The programs of an ICPC package. Its output validator is our checker or interactor."""

import re
from pathlib import Path

from judge.core.build.base import MAX_SOURCE_BYTES
from judge.core.build.building import program_files
from judge.core.build.languages import (
    NO_KNOWN_LANGUAGE,
    is_companion,
    is_in_foreign_language,
    is_source,
    language_of,
)
from judge.core.build.python import PYTHON
from judge.core.build.scripts import has_scripts
from judge.core.build.syntax import complaint
from judge.core.errors import JudgeError
from judge.core.files.text import read_small
from judge.core.files.writing import Content
from judge.core.model import Command
from judge.core.problem.cases import CASE_SUFFIXES
from judge.core.wording import listed
from judge.tools.packages.importing.contents import Contents
from judge.tools.packages.importing.groups import Node
from judge.tools.packages.importing.table import Table, unsupported

VALIDATORS = "validators"


def find_checker(contents: Contents) -> str | None:
    """Return the folder of the output validator, if there is one."""
    for folder in "output_validator", "output_validators":
        if links := contents.broken_links_under(folder):
            raise JudgeError(f"{links[0]} is {contents.kind_of_link(links[0])}")
        if has_scripts(contents.top / folder):
            return folder
        programs = [name for name in contents.children(folder) if _is_program(contents, name)]
        if folder == "output_validators" and len(programs) > 1:
            raise unsupported(folder, "several validators must all accept")
        if programs:
            return programs[0] if len(programs) == 1 and contents.is_folder(programs[0]) else folder
    return None


def take_validators(
    contents: Contents, cases: list[Node]
) -> tuple[dict[str, Content], dict[str, Command]]:
    """Return the input validators' files, and each case's flags for them."""
    names = contents.children("input_validators") + contents.children("input_format_validators")
    validators = []
    for name in names:
        if reason := why_not_runnable(contents, name, may_have_scripts=True):
            contents.leave_out(name, reason)
        else:
            validators.append(name)
    flag_sets = {
        case.name: {_validator_flags(case.settings, Path(name)) for name in validators}
        for case in cases
    }
    if any(len(flag_set) > 1 for flag_set in flag_sets.values()):
        for name in names:
            contents.leave_out(name, "each validator takes different flags")
        return {}, {}
    files: dict[str, Content] = {}
    for name in *validators, *filter(is_companion, names):
        files |= take_program(contents, name, f"{VALIDATORS}/{Path(name).name}")
    return files, {name: flag_set.pop() for name, flag_set in flag_sets.items() if flag_set}


def take_program(contents: Contents, source: str, target: str) -> dict[str, Content]:
    files = {}
    for name in contents.files_under(source):
        if name.lower().endswith(CASE_SUFFIXES):
            contents.leave_out(name, "among a program's files it would pass for a case")
        else:
            files[target + name.removeprefix(source)] = contents.claim(name)
    return files


def why_not_runnable(contents: Contents, source: str, may_have_scripts: bool = False) -> str:
    """Say why this judge cannot run a program; "" if it can."""
    beside = contents.broken_links_under(source.rpartition("/")[0])
    if links := contents.broken_links_under(source) or _mentioned(contents, source, beside):
        return f"it needs {contents.kind_of_link(links[0])}"
    like_cases = [
        name for name in contents.files_under(source) if name.lower().endswith(CASE_SUFFIXES)
    ]
    if needed := _mentioned(contents, source, like_cases):
        return f"it needs {listed(needed)}, which would pass for a case; give that another suffix"
    if has_scripts(contents.top / source):
        return "" if may_have_scripts else "it has a build or run script"
    try:
        main = program_files(contents.top / source)[0]
    except JudgeError:
        return f"it is {NO_KNOWN_LANGUAGE} with one main file"
    if not is_source(main):
        return f"it is {NO_KNOWN_LANGUAGE}"
    return _why_other_python(main) if language_of(main) is PYTHON else ""


def _why_other_python(source: Path) -> str:
    code = read_small(source, MAX_SOURCE_BYTES)
    if not complaint(code, source.name) and not re.match(rb"#!.*(python2|pypy2)", code):
        return ""
    return "it is Python 2, or some other Python than the judge's"


def _is_program(contents: Contents, name: str) -> bool:
    return has_scripts(contents.top / name) or any(
        is_source(file) or is_in_foreign_language(file) for file in contents.files_under(name)
    )


def _mentioned(contents: Contents, source: str, others: list[str]) -> list[str]:
    files = filter(is_source, contents.files_under(source) if others else ())
    code = b"\n".join((contents.top / file).read_bytes() for file in files)
    return [other for other in others if Path(other).name.encode(errors="replace") in code]


def _validator_flags(settings: Table, validator: Path) -> Command:
    """Read an input validator's flags: those for all validators, or its own from a map."""
    key = "input_validator_args"
    if key not in settings.values:
        key = "input_validator_flags"
    if not isinstance(settings.values.get(key), dict):
        return settings.words(key)
    by_name = settings.table(key)
    if by_name.values.get("name") in (validator.name, validator.stem):
        return by_name.words("flags")
    return by_name.words(validator.name) or by_name.words(validator.stem)
