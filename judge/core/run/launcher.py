"""The Python end of native/launcher.cpp, whose header gives the protocol."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.model import MIB, Command, Limits, Policy, Run, Streams
from judge.core.run.confinement import HOW_TO_LIFT


class Job(NamedTuple):
    command: Command
    limits: Limits
    policy: Policy
    environment: tuple[str, ...]
    streams: Streams
    warm: bool  # whether it may be forked from a host that is already running
    folder: str  # that it starts in
    home: str  # its own folder
    stdin: Path | None  # None for one of a pair, which reads what the other prints
    stdout: Path


class Launcher:
    """Runs one program, or one pair, at a time. Files in `scratch` last until it is closed."""

    def __init__(
        self, binary: Path, number: int, system_files: list[str], users_streams: Sequence[int] = ()
    ) -> None:
        temporary = os.path.abspath(os.environ.get("TMPDIR") or "/tmp")
        numbers = map(str, (number, *(users_streams or (-1, -1))))
        command = str(binary), os.path.join(temporary, "judge-XXXXXX"), *numbers, *system_files
        try:
            process = Popen(command, stdin=PIPE, stdout=PIPE, pass_fds=users_streams)
        except OSError as error:
            raise _cannot_start(str(binary), error.errno or 0) from None
        assert process.stdin and process.stdout
        self._process, self._requests, self._replies = process, process.stdin, process.stdout

        # The first reply comes unasked, with the scratch folder in place of standard error.
        greeting, errno = self._receive(Path(), was_confined=False)
        if errno:
            reason = os.strerror(errno)
            raise JudgeError(f"cannot make a scratch folder in {temporary}: {reason}; set TMPDIR")
        self.can_confine = greeting.exit_status == 1
        self.scratch = Path(os.fsdecode(greeting.stderr))
        self.work_folder = f"{self.scratch}/work"  # the launcher empties it before each run

    def run(self, *jobs: Job, stopping_statuses: range = range(0)) -> list[Run]:
        """Run one job, or two that talk. The second ends the first with a stopping status."""
        header = b"%d %d %d\n" % (len(jobs), stopping_statuses.start, stopping_statuses.stop - 1)
        with suppress(BrokenPipeError):  # the missing reply will say so
            os.write(self._requests.fileno(), header + b"".join(map(_encode_job, jobs)))
        replies = [self._receive(job.stdout, job.policy.is_confined) for job in jobs]
        for job, (run, errno) in zip(jobs, replies, strict=True):
            if errno and run.stderr:
                reason = f"{run.stderr.decode()}: {os.strerror(errno)}"
                raise JudgeError(f"cannot confine {job.command[0]}: {reason}; {HOW_TO_LIFT}")
            if errno:
                raise _cannot_start(job.command[0], errno)
        return [run for run, _ in replies]

    def abort(self) -> None:
        """End what is running, and refuse all else. The files stay."""
        self._process.terminate()

    def close(self) -> None:
        self._process.communicate()
        shutil.rmtree(self.scratch, ignore_errors=True)  # which it has done, unless it was killed

    def _receive(self, output: Path, was_confined: bool) -> tuple[Run, int]:
        """Read a run, and the errno if it could not start. Its stderr then names the step."""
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
            was_confined=was_confined,
            outlived_partner=outlived == b"1",
            left_input_unread=left_unread == b"1",
            long_stderr=Path(f"{output}.stderr") if is_cut == b"1" else None,
        )
        return run, errno


def _encode_job(job: Job) -> bytes:
    policy, limits = job.policy, job.limits
    words: list[str] = []
    for each in policy.reads, policy.lists, (job.home, *policy.writes), job.environment:
        words += *each, ""
    words += job.folder, job.home, str(job.stdin or ""), str(job.stdout), *job.command
    strings = os.fsencode("\0".join(words) + "\0")
    times_ms = limits.cpu_s * 1000, limits.wall_s * 1000
    sizes = (limits.memory_mib or 0) * 1024, limits.stack_bytes // 1024, limits.output_mib * MIB
    choices = job.streams, policy.is_confined, policy.starts_processes, job.warm
    numbers = *times_ms, *sizes, *choices, len(strings)
    return b"%d %d %d %d %d %d %d %d %d %d\n" % numbers + strings


def _cannot_start(program: str, errno: int) -> JudgeError:
    advice = "check `ulimit -a`, the free space, and that programs may run from there"
    return JudgeError(f"cannot run {program}: {os.strerror(errno)}; {advice}")
