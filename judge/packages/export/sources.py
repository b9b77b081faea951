"""A program's files, in a form that builds on another machine."""

from pathlib import Path

from judge.errors import CompileError, JudgeError
from judge.execute.worker import Worker
from judge.files.create import Content
from judge.files.walk import is_inside, walk
from judge.languages.cpp.bundle import NotTheSameError, bundle
from judge.languages.cpp.language import CPP
from judge.languages.profile import Profile
from judge.languages.table import language_of
from judge.model import Program
from judge.packages.export.parts import allowed_name, is_allowed_path


def portable_files(
    worker: Worker, source: Path, program: Program, profile: Profile, as_one_file: bool = False
) -> dict[str, Content]:
    """Gather a source with the headers or modules that it needs. A lone source comes first."""
    language = language_of(program.source)
    needed = language.files_needed(program)
    files: dict[str, Content] = {}
    if source.is_dir():
        files |= {
            name: source / name for name in sorted(walk(source).files) if not name.endswith("~")
        }
        files |= {path.name: path for path in needed if not is_inside(path, source)}
    else:
        own_name = allowed_name(source.stem) + language.suffixes[0]
        folder = source.resolve().parent
        are_beside = all(path.parent == source.absolute().parent for path in needed)
        if language is CPP and needed and (as_one_file or not are_beside):
            return {own_name: _bundled(worker, source, profile)}
        files[own_name] = source
        for path in needed:
            files[path.name if language is CPP else str(path.relative_to(folder))] = path
    for name in files:
        if not is_allowed_path(name):
            raise JudgeError(f"{source} has {name}, a name that the format forbids; rename it")
    return files


def _bundled(worker: Worker, source: Path, profile: Profile) -> bytes:
    try:
        return bundle(worker, source, profile).code
    except (NotTheSameError, CompileError) as error:
        raise JudgeError(str(error)) from None
