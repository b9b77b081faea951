"""How a student's program is built. The compiler is confined, since an #include can read a file."""

import os
from pathlib import Path

from judge.core.build.cpp.headers import OWN_FOLDER, searched_folders
from judge.core.build.cpp.language import CPP
from judge.core.build.languages import is_companion
from judge.core.build.profile import Profile, solver_profile
from judge.core.files.walk import is_inside, walk
from judge.core.model import USERS_BUILD, Settings
from judge.core.run.confinement import Confinement
from judge.core.run.worker import Worker
from judge.tools.classroom.students import Student


def class_profile(worker: Worker, settings: Settings, class_folder: Path) -> Profile:
    """Let the compiler read what the teacher's flags name, and the judge's own headers."""
    flags = worker.compiler.with_problems_flags(settings.cxxflags).user_flags
    readable = [OWN_FOLDER]
    for folder in map(Path, searched_folders(flags)):
        parts = _without_private(worker.confinement, folder)
        readable += [part for part in parts if not is_inside(part, class_folder)]
    readable += [Path(name) for flag in flags if os.path.isfile(name := flag.lstrip("@"))]
    policy = USERS_BUILD._replace(is_confined=True).allowing(readable)
    # The sources are in a scratch folder, so no later run could use their binaries.
    return solver_profile(settings)._replace(compiler_policy=policy, cached=False)


def students_profile(profile: Profile, student: Student) -> Profile:
    main, *linked = student.sources
    # A project may keep its headers in a folder of their own, which its IDE searches.
    header_folders = {path.parent for path in student.folder.rglob("*") if is_companion(path)}
    searched = tuple(f"-I{folder}" for folder in sorted(header_folders - {main.parent}))
    flags = profile.flags
    for source in linked:
        flags += *CPP.language_flags(source), str(source.absolute())
    policy = profile.compiler_policy.allowing([student.folder])
    return profile._replace(
        flags=flags, cxxflags=profile.cxxflags + searched, compiler_policy=policy
    )


def _without_private(confinement: Confinement, folder: Path) -> list[Path]:
    """Give the whole folder, or only its headers if cases or solutions are there, as with -I."""
    if not confinement.holds_private(folder) and not confinement.is_private(folder):
        return [folder]

    def is_header(path: Path) -> bool:  # such as grader.h, or atcoder/all
        return is_companion(path) or not (path.suffix or confinement.is_private(path))

    return [folder / name for name in walk(folder).files if is_header(folder / name)]
