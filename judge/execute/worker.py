"""A worker runs one program at a time, and owns the scratch files that this takes."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from judge.execute.compiler import Compiler
from judge.execute.launcher import Job, Launcher
from judge.model import MIB, Command, JudgeError, Program, Run, Start

Item = TypeVar("Item")
Product = TypeVar("Product")

NOTHING = Path(os.devnull)
_HOST = str(Path(__file__).with_name("python") / "host.py")


class Worker:
    def __init__(self, compiler: Compiler, launcher: Path, number: int) -> None:
        self.compiler = compiler
        self._launcher = Launcher(launcher, number)
        self.hang_up, self.close = self._launcher.hang_up, self._launcher.close
        self._raised = self._launcher.scratch / "raised"
        self._paths: list[Path] = []
        self._paths_in_use = 0
        self._folders: list[Path] = []
        self._run_ahead: dict[int, Run] = {}

    def perform(self, work: Callable[["Worker", Item], Product], item: Item) -> Product:
        """Do one piece of work, and then take back the scratch files that it used."""
        paths, folders = self._paths_in_use, len(self._folders)
        try:
            return work(self, item)
        finally:
            self._paths_in_use = paths
            while len(self._folders) > folders:
                shutil.rmtree(self._folders.pop(), ignore_errors=True)

    def write(self, chunks: Iterable[bytes] = ()) -> Path:
        """A file that lasts until the present piece of work is done."""
        path = self._scratch_path()
        path.unlink(missing_ok=True)  # file systems flush a file that is truncated and rewritten
        try:
            with path.open("wb") as file:
                file.writelines(chunks)
        except OSError:
            self.require_disk_space()
            raise
        return path

    def new_folder(self) -> Path:
        """An empty folder that lasts as long."""
        self._folders.append(self.lasting_path().parent)
        return self._folders[-1]

    def lasting_path(self, name: str = "file") -> Path:
        """A place in a folder of its own, which lasts as long as the worker."""
        folder = self._launcher.scratch / os.urandom(8).hex()
        folder.mkdir()
        return folder / name

    def run(
        self,
        program: Program,
        arguments: Command = (),
        stdin: Path = NOTHING,
        folder: Path | None = None,
        draws: tuple[str, str] = ("", ""),
    ) -> Run:
        """Run a program in `folder`, or else in an empty one, where paths must be absolute.

        `draws` names the files from which a Python helper replays, and in which it records.
        """
        if ready := self._run_ahead.pop(id(stdin), None):
            return ready
        [run] = self._launcher.run([self._job(program, arguments, stdin, folder, draws)])
        return self._with_exception(program, run)

    @contextmanager
    def running_ahead(self, program: Program, inputs: Sequence[Path]) -> Iterator[None]:
        """Run on these inputs at one go, while the runs are small; `run` then hands each one out.

        Between two runs the judge's code leaves the processor's caches, which triples its cost.
        """
        if inputs:
            further = [(given, self._scratch_path()) for given in inputs[1:]]
            runs = self._launcher.run([self._job(program, (), inputs[0])], further=further)
            self._run_ahead = dict(zip(map(id, inputs), runs, strict=False))
        try:
            yield
        finally:
            self._run_ahead = {}

    def has_run_ahead(self, stdin: Path) -> bool:
        return id(stdin) in self._run_ahead

    def pair(
        self, program: Program, partner: Program, arguments: Command, stops: range = range(0)
    ) -> tuple[Run, Run]:
        """Run two programs, each reading what the other prints.

        The partner's `output` is their conversation. Its exit statuses in `stops` end the program.
        """
        jobs = [self._job(program), self._job(partner, arguments, folder=self.new_folder())]
        ours, theirs = self._launcher.run(jobs, stops)
        return ours, self._with_exception(partner, theirs)

    def files_written(self) -> list[str]:
        """What the last program left in its empty folder."""
        with suppress(OSError):
            return sorted(os.listdir(self._launcher.empty_folder))
        return []

    def free_bytes(self) -> float:
        disk = os.statvfs(self._launcher.scratch)
        return disk.f_bavail * disk.f_frsize if disk.f_blocks else float("inf")

    def require_disk_space(self) -> None:
        """A full disk cuts the output short, which is no fault of the program."""
        if self.free_bytes() < MIB // 16:
            folder = self._launcher.scratch.parent
            raise JudgeError(f"the disk that holds {folder} is full; free it, or set TMPDIR")

    def _job(
        self,
        program: Program,
        arguments: Command = (),
        stdin: Path | None = None,
        folder: Path | None = None,
        draws: tuple[str, str] = ("", ""),
    ) -> Job:
        command = program.command + arguments
        if program.start is not Start.PLAIN:
            command = (command[0], _HOST, str(self._raised), *draws, *command[1:])
        where = str(folder) if folder else self._launcher.empty_folder
        warm = program.start is Start.FORKED
        return Job(command, program.limits, warm, where, stdin, self._scratch_path())

    def _with_exception(self, program: Program, run: Run) -> Run:
        if program.start is Start.PLAIN or run.succeeded or not self._raised.exists():
            return run
        raised = self._raised.read_text("utf-8")
        self._raised.unlink()
        return run._replace(raised=raised)

    def _scratch_path(self) -> Path:
        if self._paths_in_use == len(self._paths):
            self._paths.append(self._launcher.scratch / str(self._paths_in_use))
        self._paths_in_use += 1
        return self._paths[self._paths_in_use - 1]
