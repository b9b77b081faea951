"""The Python end of native/launcher.cpp, whose header gives the protocol."""

import os
import shutil
import signal
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from judge.model import MIB, Command, JudgeError, Limits, Run

_ENVIRONMENT = {
    # Leaks are normal in contests. An abort gets a stack trace, and so a source line.
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:hard_rss_limit_mb=4096:allow_addr2line=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
    # The compiler's words are read, so they must not be translated.
    "LANGUAGE": "en",
    # A Python program gives the same output for the same seed, whatever the locale.
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    # Each of these would change a verdict: by dropping asserts, by flushing, and so on.
    **dict.fromkeys(("PYTHONOPTIMIZE", "PYTHONUNBUFFERED", "PYTHONINSPECT"), ""),
    **dict.fromkeys(("PYTHONWARNINGS", "PYTHONIOENCODING", "PYTHONSAFEPATH"), ""),
}


class Job(NamedTuple):
    command: Command
    limits: Limits
    warm: bool
    folder: str
    stdin: Path | None  # None for one of a pair
    stdout: Path


class Launcher:
    """Runs one program, or one pair, at a time. Files in `scratch` last until it is closed.

    It is started without `subprocess`, whose import would add a tenth to a short run.
    """

    def __init__(self, binary: Path, worker: int) -> None:
        temporary = os.path.abspath(os.environ.get("TMPDIR") or "/tmp")
        their_requests, self._requests = os.pipe()
        replies, their_replies = os.pipe()
        self._replies = os.fdopen(replies, "rb")
        try:
            self._pid = os.posix_spawn(
                binary,
                [str(binary), os.path.join(temporary, "judge-XXXXXX"), str(worker)],
                {**os.environ, **_ENVIRONMENT},
                file_actions=[
                    (os.POSIX_SPAWN_DUP2, their_requests, 0),
                    (os.POSIX_SPAWN_DUP2, their_replies, 1),
                ],
            )
        except OSError as refusal:
            raise _cannot_start(str(binary), refusal.errno or 0) from None
        finally:
            os.close(their_requests)
            os.close(their_replies)
        _, error, greeting = self._receive(Path())
        if error:
            reason = os.strerror(error)
            raise JudgeError(f"cannot make a scratch folder in {temporary}: {reason}; set TMPDIR")
        self.scratch = Path(os.fsdecode(greeting.stderr))
        self.empty_folder = f"{self.scratch}/work"

    def run(
        self,
        jobs: Sequence[Job],
        stops: range = range(0),
        further: Sequence[tuple[Path, Path]] = (),
    ) -> list[Run]:
        """Of two jobs, the second stops the first by exiting with a status in `stops`.

        A lone job is also run on `further` inputs and outputs, for as long as its runs are small.
        """
        files = os.fsencode("".join([f"{stdin}\0{stdout}\0" for stdin, stdout in further]))
        request = b"%d %d %d %d\n%b" % (len(jobs), stops.start, stops.stop - 1, len(files), files)
        for command, limits, warm, folder, stdin, stdout in jobs:
            strings = os.fsencode("\0".join((folder, str(stdin or ""), str(stdout), *command, "")))
            request += b"%b %d %d\n%b" % (_spelt(limits), warm, len(strings), strings)
        with suppress(BrokenPipeError):  # the missing reply will say so
            os.write(self._requests, request)
        runs, refusals = [], []
        for index, output in enumerate([job.stdout for job in jobs] + [out for _, out in further]):
            more_follow, error, run = self._receive(output)
            runs.append(run)
            if error:
                refusals.append(_cannot_start(jobs[min(index, len(jobs) - 1)].command[0], error))
            if not more_follow:
                break
        if refusals:
            raise refusals[0]
        return runs

    def hang_up(self) -> None:
        """From any thread, end what is running and refuse all else. The scratch files stay."""
        if self._pid:
            os.kill(self._pid, signal.SIGTERM)

    def close(self) -> None:
        # A thread that was abandoned may still write, so the descriptor must stay taken.
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self._requests, inheritable=False)
        pid, self._pid = self._pid, 0
        os.waitpid(pid, 0)
        shutil.rmtree(
            self.scratch, ignore_errors=True
        )  # it is gone, unless the launcher was killed

    def _receive(self, output: Path) -> tuple[bool, int, Run]:
        header = self._replies.readline()
        if not header:
            raise JudgeError("the judge's launcher was killed; is the machine short of memory?")
        *numbers, stop, size = header.split()
        more, error, status, number, cpu_us, memory_kib, output_bytes, outlived = map(int, numbers)
        used, stderr = (cpu_us / 1000, memory_kib, output_bytes), self._replies.read(int(size))
        run = Run(status, number, *used, stop.decode().strip("-"), stderr, output, outlived == 1)
        return more == 1, error, run


@lru_cache
def _spelt(limits: Limits) -> bytes:
    times = limits.cpu_s * 1000, limits.wall_s * 1000
    sizes = (limits.memory_mib or 0) * 1024, limits.stack_bytes // 1024, limits.output_mib * MIB
    return b"%d %d %d %d %d" % (*times, *sizes)


def _cannot_start(program: str, error: int) -> JudgeError:
    advice = "check `ulimit -a`, the free space, and that programs may run from there"
    return JudgeError(f"cannot run {program}: {os.strerror(error)}; {advice}")
