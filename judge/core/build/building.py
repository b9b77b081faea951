"""Turning a source, which is one file or a folder, into a program in whatever language it is."""

from pathlib import Path

from judge.core.build.languages import LANGUAGES, SOURCE_SUFFIXES, is_source, language_of
from judge.core.build.profile import Profile, helper_profile
from judge.core.build.scripts import build_by_script, has_scripts
from judge.core.errors import CompileError, JudgeError
from judge.core.model import Problem, Program
from judge.core.run.worker import Worker


def program_files(source: Path) -> list[Path]:
    """List the files to build, with the one that holds the main program first."""
    if not source.is_dir():
        return [source]
    visible = sorted(path for path in source.iterdir() if not path.name.startswith("."))
    # An OLD.CPP beside main.cpp is no part of the program, as it would not be for `g++ *.cpp`.
    with_usual_suffixes = [path for path in visible if path.suffix in SOURCE_SUFFIXES]
    candidates = with_usual_suffixes or [path for path in visible if is_source(path)]
    for language in LANGUAGES:
        sources = [path for path in candidates if language_of(path) is language]
        if files := language.program_files(source, sources):
            return files
    rules = ", or ".join(language.folder_rule for language in LANGUAGES)
    raise JudgeError(f"{source} must hold {rules}")


def build(worker: Worker, source: Path, profile: Profile) -> Program:
    files = program_files(source)
    return language_of(files[0]).build(worker, source, files, profile)


def build_helper(worker: Worker, source: Path, problem: Problem, *extra_flags: str) -> Program:
    """Build a helper. One that does not compile is the data's fault, and so is never CE."""
    if problem.settings.convention == "icpc" and has_scripts(source):
        return build_by_script(worker, source).with_data(problem.helpers.data)
    try:
        program = build(worker, source, helper_profile(problem.settings, *extra_flags))
    except CompileError as error:
        raise JudgeError(f"{source} does not compile\n{error}") from None
    program = program._replace(policy=program.policy._replace(starts_processes=True))
    return language_of(program.source).as_helper(worker, program, problem)
