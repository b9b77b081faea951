"""The Python end of native/launcher.cpp, whose header gives the protocol."""

import os
import shutil
import signal
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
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
        their_requests, self._requests = os.pipe()
        replies, their_replies = os.pipe()
        self._replies = os.fdopen(replies, "rb")
        try:
            # Importing `subprocess` would add 4 ms to every start.
            self._pid = os.posix_spawn(
                binary,
                [str(binary), os.path.join(temporary, "judge-XXXXXX"), str(worker_number)],
                {**os.environ, **_ENVIRONMENT},
                file_actions=[
                    (os.POSIX_SPAWN_DUP2, their_requests, 0),
                    (os.POSIX_SPAWN_DUP2, their_replies, 1),
                ],
            )
        except OSError as error:
            raise _cannot_start(str(binary), error.errno or 0) from None
        finally:
            os.close(their_requests)
            os.close(their_replies)

        # The first reply comes unasked, with the scratch folder in place of standard error.
        greeting, errno, _ = self._receive(Path())
        if errno:
            reason = os.strerror(errno)
            raise JudgeError(f"cannot make a scratch folder in {temporary}: {reason}; set TMPDIR")
        self.scratch = Path(os.fsdecode(greeting.stderr))
        self.work_folder = f"{self.scratch}/work"  # the launcher empties it before each run

    def run(self, job: Job, further: Sequence[tuple[Path, Path]] = ()) -> list[Run]:
        """Run the job, and then again on each further input and output while its runs are small."""
        self._send([job], further=further)
        outputs = [job.stdout, *(output for _, output in further)]
        return self._receive_all([(job, output) for output in outputs])

    def run_pair(self, job: Job, partner: Job, stopping_statuses: range) -> list[Run]:
        """Run two jobs that talk. The partner ends the other by exiting with one of these."""
        self._send([job, partner], stopping_statuses)
        return self._receive_all([(job, job.stdout), (partner, partner.stdout)])

    def abort(self) -> None:
        """End what is running, and refuse all else. Any thread may call this. The files stay."""
        if self._pid:
            os.kill(self._pid, signal.SIGTERM)

    def close(self) -> None:
        # Both pipes are closed, or a launcher with replies that nobody reads would wait for ever.
        # A thread that was abandoned may still use them, so the descriptors must stay taken.
        with open(os.devnull, "r+b", buffering=0) as nowhere:
            for pipe in self._requests, self._replies.fileno():
                os.dup2(nowhere.fileno(), pipe, inheritable=False)
        pid, self._pid = self._pid, 0
        os.waitpid(pid, 0)
        # The launcher has removed this, unless it was killed.
        shutil.rmtree(self.scratch, ignore_errors=True)

    def _send(
        self,
        jobs: list[Job],
        stopping_statuses: range = range(0),
        further: Sequence[tuple[Path, Path]] = (),
    ) -> None:
        files = os.fsencode("".join([f"{stdin}\0{stdout}\0" for stdin, stdout in further]))
        lowest, highest = stopping_statuses.start, stopping_statuses.stop - 1
        request = b"%d %d %d %d\n%b" % (len(jobs), lowest, highest, len(files), files)
        for job in jobs:
            request += _encode_job(job)
        with suppress(BrokenPipeError):  # the missing reply will say so
            os.write(self._requests, request)

    def _receive_all(self, expected: list[tuple[Job, Path]]) -> list[Run]:
        """Read every reply to a request, even after a failure, so that none is left in the pipe."""
        runs, failures = [], []
        for job, output in expected:
            run, errno, more_follow = self._receive(output)
            runs.append(run)
            if errno:
                failures.append(_cannot_start(job.command[0], errno))
            if not more_follow:
                break
        if failures:
            raise failures[0]
        return runs

    def _receive(self, output: Path) -> tuple[Run, int, bool]:
        """Read one reply: the run, the errno if it could not start, and whether more follow."""
        header = self._replies.readline()
        if not header.endswith(b"\n"):
            raise JudgeError("the judge's launcher was killed; is the machine short of memory?")
        *numbers, outlived, left_unread, is_cut, stopped_for, stderr_bytes = header.split()
        more, errno, status, killer, cpu_us, memory_kib, output_bytes = map(int, numbers)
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
        return run, errno, more == 1


def _encode_job(job: Job) -> bytes:
    words = (job.folder, str(job.stdin or ""), str(job.stdout), *job.command)
    strings = os.fsencode("\0".join(words) + "\0")
    return b"%b %d %d\n%b" % (_encode_limits(job.limits), job.warm, len(strings), strings)


@lru_cache
def _encode_limits(limits: Limits) -> bytes:
    return b"%d %d %d %d %d" % (
        limits.cpu_s * 1000,
        limits.wall_s * 1000,
        (limits.memory_mib or 0) * 1024,
        limits.stack_bytes // 1024,
        limits.output_mib * MIB,
    )


def _cannot_start(program: str, errno: int) -> JudgeError:
    advice = "check `ulimit -a`, the free space, and that programs may run from there"
    return JudgeError(f"cannot run {program}: {os.strerror(errno)}; {advice}")
