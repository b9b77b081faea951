"""A worker runs one program at a time, and owns the scratch files that this takes."""

import os
import select
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from io import FileIO
from pathlib import Path
from typing import Protocol, TypeVar

from judge.execute.compiler import Compiler
from judge.execute.launcher import Launcher
from judge.model import MIB, Command, JudgeError, Program, Run

Item = TypeVar("Item")
Product = TypeVar("Product")

NOTHING = Path(os.devnull)
_PIPE_BYTES = 1 << 16


class Speaker(Protocol):
    unsent: bytearray

    def hear(self, data: bytes) -> None: ...
    def has_more(self) -> bool: ...


class Worker:
    def __init__(self, compiler: Compiler, number: int) -> None:
        self.compiler = compiler
        self._launcher = Launcher(compiler.build_launcher(), number)
        self.hang_up, self.close = self._launcher.hang_up, self._launcher.close
        self._paths: list[Path] = []
        self._paths_in_use = 0

    def perform(self, work: Callable[["Worker", Item], Product], item: Item) -> Product:
        """Do one piece of work, and then reuse the scratch paths that it took."""
        in_use = self._paths_in_use
        try:
            return work(self, item)
        finally:
            self._paths_in_use = in_use

    def write(self, chunks: Iterable[bytes]) -> Path:
        """A file that lasts until the present piece of work is done."""
        path = self._scratch_path()
        path.unlink(missing_ok=True)  # file systems flush a file that is truncated and rewritten
        with path.open("wb") as file:
            file.writelines(chunks)
        return path

    def lasting_path(self, name: str = "file") -> Path:
        """A place in a folder of its own, which lasts as long as the worker."""
        folder = self._launcher.scratch / os.urandom(8).hex()
        folder.mkdir()
        return folder / name

    def run(
        self, program: Program, arguments: Command = (), stdin: Path = NOTHING, folder: str = ""
    ) -> Run:
        """Run a program in `folder`, or else in an empty one, where paths must be absolute."""
        command = (*program.command, *arguments)
        self._launcher.start(command, program.limits, stdin, self._scratch_path(), folder)
        return self._launcher.finish()

    def converse(self, program: Program, speaker: Speaker) -> Run:
        stdin, stdout, heard = self._scratch_path(), self._scratch_path(), self.write([])
        with ExitStack() as files:
            # Holding the far ends too means no EPIPE and no early end of file.
            _, sender = map(files.enter_context, _open_fifo(stdin, files))
            receiver, _ = map(files.enter_context, _open_fifo(stdout, files))
            transcript = files.enter_context(heard.open("ab"))
            self._launcher.start(program.command, program.limits, stdin, stdout, "")
            while True:
                if not speaker.has_more():
                    sender.close()
                sources = [self._launcher.fileno()] + (
                    [] if receiver.closed else [receiver.fileno()]
                )
                ready, _, _ = select.select(sources, [sender] if speaker.unsent else [], [])
                if not receiver.closed and (data := receiver.read(_PIPE_BYTES)):
                    transcript.write(data)
                    speaker.hear(data)
                    if transcript.tell() > program.limits.output_mib * MIB:
                        receiver.close()  # the next write ends the program
                elif sources[0] in ready:
                    break
                if speaker.unsent:
                    del speaker.unsent[: sender.write(speaker.unsent[:_PIPE_BYTES]) or 0]
            return self._launcher.finish()._replace(output=heard, output_bytes=transcript.tell())

    def require_disk_space(self) -> None:
        """A full disk cuts the output short, which is no fault of the program."""
        disk, folder = os.statvfs(self._launcher.scratch), self._launcher.scratch.parent
        if disk.f_blocks and disk.f_bavail * disk.f_frsize < MIB // 16:
            raise JudgeError(f"the disk that holds {folder} is full; free it, or set TMPDIR")

    def _scratch_path(self) -> Path:
        if self._paths_in_use == len(self._paths):
            self._paths.append(self._launcher.scratch / str(self._paths_in_use))
        self._paths_in_use += 1
        return self._paths[self._paths_in_use - 1]


def _open_fifo(path: Path, undo: ExitStack) -> tuple[FileIO, FileIO]:
    path.unlink(missing_ok=True)
    os.mkfifo(path)
    undo.callback(path.unlink)
    reader = FileIO(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "r")
    return reader, FileIO(os.open(path, os.O_WRONLY | os.O_NONBLOCK), "w")
