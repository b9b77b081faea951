"""A worker runs one program at a time, and owns the scratch files that this takes."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.memo import Memo, Trace
from judge.core.model import Command, Program, Run, Streams
from judge.core.run.compiler import Compiler
from judge.core.run.confinement import Confinement
from judge.core.run.launcher import Job, Launcher

NO_INPUT = Path(os.devnull)

_FULL_DISK_BYTES = 64 * 1024
_OPENED = "o"  # as in host.py


class Worker:
    """A scratch file or folder, or a run's output, lasts until its `scratch_scope` ends.

    The pool puts each piece of work in such a scope. Whatever must outlast it is moved to a
    `lasting_path`.
    """

    def __init__(
        self,
        launcher: Launcher,
        compiler: Compiler,
        memo: Memo,
        confinement: Confinement,
        all_scratch: list[str],
    ) -> None:
        """`all_scratch` is the workers' shared list of their folders, on which nothing depends."""
        all_scratch += f"{launcher.scratch}/", f"{launcher.scratch.resolve()}/"
        self._all_scratch = all_scratch
        self.compiler = compiler
        self.memo = memo
        self.trace = Trace()  # which gathers the files that its builds and runs depend on
        self.confinement = confinement
        self.confines = confinement.is_wanted and launcher.can_confine
        self._launcher = launcher
        # What host.py notes. Only a file that exists can be allowed without its folder.
        self._notes = f"{launcher.scratch}/raised", f"{launcher.scratch}/raised.reads"
        for note in self._notes:
            Path(note).touch()
        self._paths_in_use = 0  # their names are used again, so that few files are left lying
        self._numbered_path = lru_cache(launcher.scratch.joinpath)
        self._folders: list[Path] = []

    def run(
        self,
        program: Program,
        arguments: Command = (),
        stdin: Path = NO_INPUT,
        folder: Path | None = None,
    ) -> Run:
        """Run a program with `folder` as its own, or else an empty one. Paths must be absolute."""
        [run] = self._launcher.run(self._job(program, arguments, stdin, folder))
        return self._with_hosts_notes(program, run)

    def run_pair(
        self,
        program: Program,
        partner: Program,
        partner_arguments: Command,
        stopping_statuses: range = range(0),
    ) -> tuple[Run, Run]:
        """Run two programs, each reading what the other prints.

        The partner's `output` is their conversation. If the partner exits with one of the
        `stopping_statuses`, the program is ended.
        """
        job = self._job(program)
        partner_job = self._job(partner, partner_arguments, folder=self.scratch_folder())
        run, partner_run = self._launcher.run(job, partner_job, stopping_statuses=stopping_statuses)
        return run, self._with_hosts_notes(partner, partner_run)

    def files_written(self) -> list[str]:
        """List what the last program left in the folder that it ran in."""
        with suppress(OSError):
            return sorted(os.listdir(self._launcher.work_folder))
        return []

    @contextmanager
    def tracing(self, trace: Trace) -> Iterator[None]:
        outer, self.trace = self.trace, trace
        try:
            yield
        finally:
            self.trace = outer

    @contextmanager
    def scratch_scope(self) -> Iterator[None]:
        """Take back, at the end of the block, the scratch files and folders that it used."""
        paths_before, folders_before = self._paths_in_use, len(self._folders)
        try:
            yield
        finally:
            self._paths_in_use = paths_before
            while len(self._folders) > folders_before:
                with suppress(RecursionError):  # the launcher will remove what is nested so deep
                    shutil.rmtree(self._folders.pop(), ignore_errors=True)

    def scratch_file(self, chunks: Iterable[bytes] = ()) -> Path:
        path = self._scratch_path()
        path.unlink(missing_ok=True)  # file systems flush a file that is truncated and rewritten
        try:
            with path.open("wb") as file:
                file.writelines(chunks)
        except OSError:
            self.require_disk_space()
            raise
        return path

    def scratch_folder(self) -> Path:
        folder = self.lasting_folder()
        self._folders.append(folder)
        return folder

    def lasting_folder(self) -> Path:
        """Make an empty folder that lasts as long as the worker."""
        folder = self._launcher.scratch / os.urandom(8).hex()
        folder.mkdir()
        return folder

    def lasting_path(self, name: str = "file") -> Path:
        """Return a place for a file, alone in a folder that lasts as long as the worker."""
        return self.lasting_folder() / name

    def free_bytes(self) -> float:
        disk = os.statvfs(self._launcher.scratch)
        if disk.f_blocks == 0:  # it states no size
            return float("inf")
        return disk.f_bavail * disk.f_frsize

    def require_disk_space(self) -> None:
        """Raise if the disk is full, which cuts an output short through no fault of the program."""
        if self.free_bytes() < _FULL_DISK_BYTES:
            folder = self._launcher.scratch.parent
            raise JudgeError(f"the disk that holds {folder} is full; free it, or set TMPDIR")

    def _job(
        self,
        program: Program,
        arguments: Command = (),
        stdin: Path | None = None,
        folder: Path | None = None,
    ) -> Job:
        command, policy = program.command + arguments, program.policy
        self.trace.add(program.dependencies)
        if program.host:
            command = (*program.host, self._notes[0], *command)
            policy = policy._replace(writes=policy.writes + self._notes)
        home = str(folder or self._launcher.work_folder)
        starts_here = policy.is_build or program.streams is Streams.USERS
        return Job(
            command,
            program.limits,
            policy if self.confines else policy._replace(is_confined=False),
            self.confinement.environment(policy, home),
            program.streams,
            program.warm,
            os.getcwd() if starts_here else home,
            home,
            stdin,
            self._scratch_path(),
        )

    def _with_hosts_notes(self, program: Program, run: Run) -> Run:
        """Take what host.py has noted: what the program read, and any exception that ended it."""
        if not program.host:
            return run
        raised, reads = map(_take_note, self._notes)
        noted = [(entry[0], entry[1:]) for entry in reads.split("\0")[:-1]]
        scratch = tuple(self._all_scratch)
        self.trace.add(path for _, path in noted if not f"{path}/".startswith(scratch))
        opened = tuple(path for kind, path in noted if kind == _OPENED)
        return run._replace(raised="" if run.succeeded else raised, opened=opened)

    def _scratch_path(self) -> Path:
        self._paths_in_use += 1
        return self._numbered_path(str(self._paths_in_use))


def _take_note(path: str) -> str:
    if os.path.getsize(path) == 0:
        return ""
    file = Path(path)
    note = os.fsdecode(file.read_bytes())
    file.unlink()  # file systems flush a file that is truncated and rewritten
    file.touch()
    return note
