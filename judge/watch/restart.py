"""Doing some work again after each change, and cutting it short if a change comes meanwhile."""

import os
import signal
import time
from collections.abc import Callable
from typing import NoReturn

from judge.watch.changes import Snapshot

_POLL_S = 0.07
_SETTLE_S = 0.03  # an editor that saves by renaming takes more than one step


def repeat_on_change(
    work: Callable[[], object], take_snapshot: Callable[[], Snapshot], say: Callable[[str], None]
) -> NoReturn:
    """Each round is a process of its own, so that nothing that goes wrong in it lasts."""
    while True:
        snapshot = take_snapshot()
        say(f"--- {time.strftime('%H:%M:%S')}")
        pid: int | None = _start(work)
        try:
            while not snapshot.has_changed():
                time.sleep(_POLL_S)
                if pid and _has_ended(pid):
                    pid = None
                    say("Watching for changes; Ctrl-C ends.")
        finally:
            if pid:
                os.kill(pid, signal.SIGTERM)
                os.waitpid(pid, 0)
        time.sleep(_SETTLE_S)


def _start(work: Callable[[], object]) -> int:
    if pid := os.fork():
        return pid
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the watcher answers it, and ends this round
        work()
    finally:
        os._exit(0)


def _has_ended(pid: int) -> bool:
    ended_pid, _ = os.waitpid(pid, os.WNOHANG)
    return ended_pid == pid
