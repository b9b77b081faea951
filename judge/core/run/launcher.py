"""The Python end of native/launcher.cpp, whose header gives the protocol."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.model import MIB, Command, Limits, Run

# Every program that the launcher starts gets these.
_ENVIRONMENT = {
    # Leaks are normal in contests. An abort gets a stack trace, and so a source line.
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:hard_rss_limit_mb=4096:allow_addr2line=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
    # The compiler's messages are read, so they must not be translated.
    "LANGUAGE": "en",
    # A Python program gives the same output for the same seed, whatever the locale.
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    # Each of these would change a verdict: by dropping asserts, by flushing, and so on.
    "PYTHONOPTIMIZE": "",
    "PYTHONUNBUFFERED": "",
    "PYTHONINSPECT": "",
    "PYTHONWARNINGS": "",
    "PYTHONIOENCODING": "",
    "PYTHONSAFEPATH": "",
}


class Job(NamedTuple):
    command: Command
    limits: Limits
    warm: bool  # whether it may be forked from a host that is already running
    folder: str
    stdin: Path | None  # None for one of a pair, which reads what the other prints
    stdout: Path


class Launcher:
    """Runs one program, or one pair, at a time. Files in `scratch` last until it is closed."""

    def __init__(self, binary: Path, worker_number: int) -> None:
        temporary = os.path.abspath(os.environ.get("TMPDIR") or "/tmp")
        command = binary, os.path.join(temporary, "judge-XXXXXX"), str(worker_number)
        try:
            process = Popen(command, stdin=PIPE, stdout=PIPE, env=os.environ | _ENVIRONMENT)
        except OSError as error:
            raise _cannot_start(str(binary), error.errno or 0) from None
        assert process.stdin and process.stdout
        self._process, self._requests, self._replies = process, process.stdin, process.stdout

        # The first reply comes unasked, with the scratch folder in place of standard error.
        greeting, errno = self._receive(Path())
        if errno:
            reason = os.strerror(errno)
            raise JudgeError(f"cannot make a scratch folder in {temporary}: {reason}; set TMPDIR")
        self.scratch = Path(os.fsdecode(greeting.stderr))
        self.work_folder = f"{self.scratch}/work"  # the launcher empties it before each run

    def run(self, *jobs: Job, stopping_statuses: range = range(0)) -> list[Run]:
        """Run one job, or two that talk. The second ends the first with a stopping status."""
        header = b"%d %d %d\n" % (len(jobs), stopping_statuses.start, stopping_statuses.stop - 1)
        with suppress(BrokenPipeError):  # the missing reply will say so
            os.write(self._requests.fileno(), header + b"".join(map(_encode_job, jobs)))
        replies = [self._receive(job.stdout) for job in jobs]
        for job, (_, errno) in zip(jobs, replies, strict=True):
            if errno:
                raise _cannot_start(job.command[0], errno)
        return [run for run, _ in replies]

    def abort(self) -> None:
        """End what is running, and refuse all else. The files stay."""
        self._process.terminate()

    def close(self) -> None:
        self._process.communicate()
        shutil.rmtree(self.scratch, ignore_errors=True)  # which it has done, unless it was killed

    def _receive(self, output: Path) -> tuple[Run, int]:
        """Read one reply: the run, and the errno if it could not start."""
        header = self._replies.readline()
        if not header.endswith(b"\n"):
            raise JudgeError("the judge's launcher was killed; is the machine short of memory?")
        *numbers, outlived, left_unread, is_cut, stopped_for, stderr_bytes = header.split()
        errno, status, killer, cpu_us, memory_kib, output_bytes = map(int, numbers)
        run = Run(
            exit_status=status,
            signal=killer,
            cpu_ms=cpu_us / 1000,
            memory_kib=memory_kib,
            output_bytes=output_bytes,
            stopped_for="" if stopped_for == b"-" else stopped_for.decode(),
            stderr=self._replies.read(int(stderr_bytes)),
            output=output,
            outlived_partner=outlived == b"1",
            left_input_unread=left_unread == b"1",
            long_stderr=Path(f"{output}.stderr") if is_cut == b"1" else None,
        )
        return run, errno


def _encode_job(job: Job) -> bytes:
    words = (job.folder, str(job.stdin or ""), str(job.stdout), *job.command)
    strings = os.fsencode("\0".join(words) + "\0")
    limits = job.limits
    times_ms = limits.cpu_s * 1000, limits.wall_s * 1000
    sizes = (limits.memory_mib or 0) * 1024, limits.stack_bytes // 1024, limits.output_mib * MIB
    return b"%d %d %d %d %d %d %d\n%b" % (*times_ms, *sizes, job.warm, len(strings), strings)


def _cannot_start(program: str, errno: int) -> JudgeError:
    advice = "check `ulimit -a`, the free space, and that programs may run from there"
    return JudgeError(f"cannot run {program}: {os.strerror(errno)}; {advice}")
