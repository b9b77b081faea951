"""The Python end of launcher.cpp, whose header gives the protocol."""

import os
from contextlib import suppress
from pathlib import Path

from judge.model import MIB, Command, JudgeError, Limits, Run

_ENVIRONMENT = {
    # Leaks are normal in contests. An abort gets a stack trace, and so a source line.
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:hard_rss_limit_mb=4096:allow_addr2line=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
    # A Python helper gives the same output for the same seed, whatever the locale.
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
}


class Launcher:
    """Runs one program at a time. Files in `scratch` last until it is closed.

    It is started without `subprocess`, whose import would add a tenth to a short run.
    """

    def __init__(self, binary: Path, worker: int) -> None:
        temporary = os.path.abspath(os.environ.get("TMPDIR") or "/tmp")
        their_requests, self._requests = os.pipe()
        replies, their_replies = os.pipe()
        self._replies = os.fdopen(replies, "rb")
        self._program, self._output = str(binary), Path()
        try:
            self._pid = os.posix_spawn(
                binary,
                [self._program, os.path.join(temporary, "judge-XXXXXX"), str(worker)],
                {**os.environ, **_ENVIRONMENT},
                file_actions=[
                    (os.POSIX_SPAWN_DUP2, their_requests, 0),
                    (os.POSIX_SPAWN_DUP2, their_replies, 1),
                ],
            )
        finally:
            os.close(their_requests)
            os.close(their_replies)
        error, greeting = self._receive()
        if error:
            reason = os.strerror(error)
            raise JudgeError(f"cannot make a scratch folder in {temporary}: {reason}; set TMPDIR")
        self.scratch = Path(os.fsdecode(greeting.stderr))

    def start(
        self, command: Command, limits: Limits, stdin: Path, stdout: Path, folder: str
    ) -> None:
        self._program, self._output = command[0], stdout
        strings = os.fsencode("\0".join((folder, str(stdin), str(stdout), *command, "")))
        request = b"%d %d %d %d %d %d\n%b" % (
            limits.cpu_s * 1000,
            limits.wall_s * 1000,
            (limits.memory_mib or 0) * 1024,
            limits.stack_mib * 1024,
            limits.output_mib * MIB,
            len(strings),
            strings,
        )
        with suppress(BrokenPipeError):  # the missing reply will say so
            os.write(self._requests, request)

    def fileno(self) -> int:
        """Becomes readable when the program that was started has ended."""
        return self._replies.fileno()

    def finish(self) -> Run:
        error, run = self._receive()
        if error:
            raise JudgeError(f"cannot start {self._program}: {os.strerror(error)}")
        return run

    def hang_up(self) -> None:
        """End the launcher from any thread. The descriptor stays valid for one still using it."""
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self._requests, inheritable=False)

    def close(self) -> None:
        os.close(self._requests)
        self._replies.close()
        os.waitpid(self._pid, 0)

    def _receive(self) -> tuple[int, Run]:
        header = self._replies.readline()
        if not header:
            raise JudgeError(f"the launcher was killed while it ran {self._program}")
        *numbers, stop, size = header.split()
        error, status, signal, cpu_us, memory_kib, output_bytes = map(int, numbers)
        stopped_for = stop.decode().strip("-")
        stderr = self._replies.read(int(size))
        return error, Run(
            status,
            signal,
            cpu_us / 1000,
            memory_kib,
            output_bytes,
            stopped_for,
            stderr,
            self._output,
        )
