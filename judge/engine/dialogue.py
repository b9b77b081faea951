"""Playing a dialogue against a live process. This sets the pace; what is said is judged after."""

import os
import re
import select
from collections import deque
from contextlib import ExitStack
from io import FileIO
from pathlib import Path

from judge.disk.interaction import Line
from judge.engine.launch import Launcher
from judge.model import MIB, Command, Limits, Run

_PIPE_BYTES = 1 << 16
_SECONDS_PER_LINE = 0.0001  # the solution sleeps while the judge takes its turn


class _Script:
    """Releases each line to be sent once every reply before it has arrived."""

    def __init__(self, dialogue: list[Line], mode: str) -> None:
        self.lines = deque(dialogue)
        self.unsent = bytearray()
        self._reply_end = re.compile(rb"\S\s" if mode == "tokens" else rb"\n")
        self._by_tokens = mode == "tokens"
        self._last_byte = b""
        self._unclaimed = 0  # lines, or tokens, that have arrived and belong to no reply yet
        self.hear(b"")

    def hear(self, data: bytes) -> None:
        if not self.lines:
            return
        self._unclaimed += len(self._reply_end.findall(self._last_byte + data))
        if self._by_tokens:
            self._last_byte = data[-1:]
        while self.lines:
            line = self.lines[0]
            if not line.is_reply:
                self.unsent += line.text
            elif (needed := len(self._reply_end.findall(line.text))) <= self._unclaimed:
                self._unclaimed -= needed
            else:
                return
            self.lines.popleft()


def converse(
    launcher: Launcher, command: Command, limits: Limits, dialogue: list[Line], mode: str
) -> tuple[Run, Line | None]:
    """Write all replies to `launcher.output`. Return the run, and any reply still awaited."""
    script = _Script(dialogue, mode)
    limits = limits._replace(wall_s=limits.wall_s + _SECONDS_PER_LINE * len(dialogue))
    stdin, stdout = launcher.scratch / "to-solution", launcher.scratch / "from-solution"
    launcher.output.unlink(missing_ok=True)
    with ExitStack() as files:
        # Holding the far ends too means no EPIPE and no early end of file.
        _, sender = map(files.enter_context, _open_fifo(stdin))
        receiver, _ = map(files.enter_context, _open_fifo(stdout))
        transcript = files.enter_context(launcher.output.open("wb"))
        launcher.start(command, limits, stdin, stdout)
        while True:
            if not script.lines and not script.unsent:
                sender.close()
            events = select.poll()
            events.register(launcher, select.POLLIN)
            if not receiver.closed:
                events.register(receiver, select.POLLIN)
            if script.unsent:
                events.register(sender, select.POLLOUT)
            ready = dict(events.poll())
            if not receiver.closed and (data := receiver.read(_PIPE_BYTES)):
                transcript.write(data)
                script.hear(data)
                if transcript.tell() > limits.output_mib * MIB:
                    receiver.close()  # the next write ends the solution
            elif launcher.fileno() in ready:
                break
            if script.unsent:
                del script.unsent[: sender.write(script.unsent[:_PIPE_BYTES]) or 0]
        run = launcher.finish()._replace(output_bytes=transcript.tell())
    return run, script.lines[0] if script.lines else None


def _open_fifo(path: Path) -> tuple[FileIO, FileIO]:
    path.unlink(missing_ok=True)
    os.mkfifo(path)
    reader = FileIO(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "r")
    return reader, FileIO(os.open(path, os.O_WRONLY | os.O_NONBLOCK), "w")
