"""Doing some work again after each change, and cutting it short if a change comes meanwhile."""

import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from judge.core.report.console import is_screen
from judge.tools.watch.changes import WatchedSet
from judge.tools.watch.earlier import EarlierOutcomes

_ERASE_SCREEN = "\x1b[H\x1b[2J"  # but not what has scrolled off it
_POLL_S = 0.07
_REST_PER_POLL = 4  # times as long as the poll took, so that a huge set leaves the core mostly free
_SETTLE_S = 0.03  # an editor that saves by renaming takes more than one step


def repeat_on_change(work: Callable[[EarlierOutcomes], object], watched: WatchedSet) -> NoReturn:
    """Each round is a process of its own, so that nothing that goes wrong in it lasts."""
    with tempfile.TemporaryDirectory(prefix="judge-") as folder:
        earlier = EarlierOutcomes(Path(folder))
        while True:
            for name in watched.catch_up():
                earlier.forget(name)
            if is_screen(sys.stdout):
                print(_ERASE_SCREEN, end="", flush=True)
            print(f"--- {time.strftime('%H:%M:%S')}", file=sys.stderr)
            _run_round(work, earlier, watched)
            time.sleep(_SETTLE_S)


def _run_round(
    work: Callable[[EarlierOutcomes], object], earlier: EarlierOutcomes, watched: WatchedSet
) -> None:
    """Start the work, and return at the next change."""
    round_started_ns = time.time_ns()

    def follow_dependencies() -> None:
        for name, dependencies in earlier.take_dependencies():
            watched.follow(name, dependencies, round_started_ns)

    pid: int | None = _start(lambda: work(earlier))
    try:
        while True:
            started = time.process_time()
            if watched.has_changed():
                return
            time.sleep(max(_POLL_S, _REST_PER_POLL * (time.process_time() - started)))
            if pid and _has_ended(pid):
                pid = None
                follow_dependencies()
                print("Watching for changes; Ctrl-C ends.", file=sys.stderr)
    finally:
        if pid:
            os.kill(pid, signal.SIGTERM)
            os.waitpid(pid, 0)
            follow_dependencies()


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
