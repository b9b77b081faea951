"""How a student's program is built. The compiler is confined, since an #include can read a file."""

import os
from pathlib import Path

from judge.core.build.cpp.headers import OWN_FOLDER, searched_folders
from judge.core.build.languages import is_companion
from judge.core.build.profile import Profile, solver_profile
from judge.core.files.walk import children, is_inside, walk
from judge.core.model import USERS_BUILD, Settings
from judge.core.run.confinement import Confinement
from judge.core.run.worker import Worker


def class_profile(worker: Worker, settings: Settings, class_folder: Path) -> Profile:
    """Let the compiler read what the teacher's flags name, and the judge's own headers."""
    flags = worker.compiler.with_problems_flags(settings.cxxflags).user_flags
    readable = [OWN_FOLDER]
    libraries = filter(None, os.environ.get("LIBRARY_PATH", "").split(os.pathsep))
    for folder in *searched_folders(flags), *libraries:
        readable += _without_private(worker.confinement, Path(folder))
    for file in filter(os.path.isfile, (Path(flag.lstrip("@")) for flag in flags)):
        readable += [file, *filter(is_companion, children(file.parent))]  # as grader.h may be
    readable = [path for path in readable if not is_inside(path, class_folder)]
    policy = USERS_BUILD._replace(is_confined=True).allowing(readable)
    # The sources are in a scratch folder, so no later run could use their binaries.
    return solver_profile(settings)._replace(compiler_policy=policy, cached=False)


def students_profile(profile: Profile, folder: Path, files: list[Path]) -> Profile:
    """Let the compiler read a student's folder, and find headers there as their IDE would."""
    flags = profile.flags
    for headers in sorted({path.parent for path in files if is_companion(path)}):
        flags += f"-iquote{headers}", f"-idirafter{headers}"  # -I would let a time.h hide <time.h>
    return profile._replace(flags=flags, compiler_policy=profile.compiler_policy.allowing([folder]))


def _without_private(confinement: Confinement, path: Path) -> list[Path]:
    """Give the parts of a searched folder, such as the top of the set. Of the private, headers."""
    if confinement.is_private(path):
        return [path / name for name in walk(path).files if is_companion(name)]
    if not confinement.holds_private(path):
        return [path]
    parts = [part for part in children(path) if not (part.is_symlink() and is_inside(path, part))]
    return [each for part in parts for each in _without_private(confinement, part)]
