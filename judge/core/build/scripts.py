"""A helper that brings its own `build` and `run` scripts, as the ICPC's package format allows."""

import os
import shutil
from pathlib import Path

from judge.core.build.profile import HELPER_LIMITS, HELPER_POLICY
from judge.core.errors import JudgeError
from judge.core.files.memo import UNKNOWN_FILES, Artifact
from judge.core.files.walk import is_inside, walk
from judge.core.model import Program
from judge.core.run.compiler import COMPILE_LIMITS
from judge.core.run.confinement import HOW_TO_LIFT, tells_of_refusal
from judge.core.run.worker import Worker

BUILD, RUN = "build", "run"

_SHEBANG = b"#!"
_SHELL = "/bin/sh"


def has_scripts(source: Path) -> bool:
    return any(os.path.isfile(source / name) for name in (BUILD, RUN))


def build_by_script(worker: Worker, source: Path) -> Program:
    """Run `build` in a copy of the folder, which is then remembered as a tar file."""
    folder = worker.lasting_folder()
    files = [str(source.absolute() / name) for name in sorted(walk(source).files)]

    def build_afresh() -> Artifact:
        copy_files(source, folder)
        _run_build_script(worker, source, folder)
        run = (folder / RUN).read_bytes()
        can_move = not run.startswith(_SHEBANG) or os.fsencode(folder) not in run
        archive = shutil.make_archive(str(worker.lasting_path()), "tar", folder)
        return Artifact(Path(archive), files if can_move else [UNKNOWN_FILES])

    built = worker.memo.build((worker.compiler.identity(), files), build_afresh, ".tar")
    if not (folder / RUN).exists():
        shutil.unpack_archive(built.path, folder)
    policy = HELPER_POLICY.allowing([folder])
    program = Program(source / RUN, _command(folder / RUN), HELPER_LIMITS, policy)
    return program._replace(build_id=built.path.name)


def copy_files(source: Path, folder: Path) -> None:
    """Make each copy executable, since neither a zip nor an import keeps that mark."""
    for name in walk(source).files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, folder / name)
        (folder / name).chmod(0o755)


def _run_build_script(worker: Worker, source: Path, folder: Path) -> None:
    if (folder / BUILD).is_file():
        script = Program(source / BUILD, _command(folder / BUILD), COMPILE_LIMITS, HELPER_POLICY)
        run = worker.run(script, folder=folder)
        if not run.succeeded:
            why = f", and is confined; {HOW_TO_LIFT}" if tells_of_refusal(run) else ""
            raise JudgeError(f"{script.source} failed{why}\n{os.fsdecode(run.stderr)}".strip())
        _take_over(folder)
    if not (folder / RUN).is_file():
        raise JudgeError(f"{source / BUILD} left no file named {RUN}")


def _take_over(folder: Path) -> None:
    """Set the modes that a confined script could not, and remove its links to outside files."""
    for parent, folders, files in os.walk(folder):
        for path in (Path(parent, name) for name in folders + files):
            if not path.is_symlink():
                path.chmod(0o755)
            elif not is_inside(path, folder):
                path.unlink()


def _command(script: Path) -> tuple[str, ...]:
    """Start it through the shell, which also takes a script that names no interpreter."""
    return _SHELL, "-c", 'exec "$0" "$@"', str(script)
