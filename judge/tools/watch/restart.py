"""Doing some work again after each change, and cutting it short if a change comes meanwhile."""

import multiprocessing
import signal
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NoReturn

from judge.core.model import Outcome
from judge.core.report.console import is_screen
from judge.tools.watch.changes import WatchedSet

_ERASE_SCREEN = "\x1b[H\x1b[2J"  # but not what has scrolled off it
_POLL_S = 0.07
_REST_PER_POLL = 4  # times as long as the poll took, so that a huge set leaves the core mostly free
_SETTLE_S = 0.03  # an editor that saves by renaming takes more than one step

# The outcomes that still hold, by the name of the problem and the source.
Known = dict[tuple[str, Path], Outcome]
# A round judges what is not known, and passes each new outcome to the function.
Round = Callable[[Known, Callable[[Outcome], None]], object]


def repeat_on_change(work: Round, watched: WatchedSet) -> NoReturn:
    known: Known = {}
    changed: set[str] = set()
    while True:
        changed |= watched.catch_up()
        known = {key: outcome for key, outcome in known.items() if key[0] not in changed}
        if is_screen(sys.stdout):
            print(_ERASE_SCREEN, end="", flush=True)
        print(f"--- {time.strftime('%H:%M:%S')}", file=sys.stderr)
        changed = _run_round(work, known, watched)
        time.sleep(_SETTLE_S)


def _run_round(work: Round, known: Known, watched: WatchedSet) -> set[str]:
    """Start the work, add its outcomes to those known, and return the next problems to change."""
    started_ns = time.time_ns()
    outcomes, sender = multiprocessing.Pipe(duplex=False)

    def work_apart() -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the watcher answers it, and ends this round
        outcomes.close()
        work(known, sender.send)

    # Each round is a process of its own, so that nothing that goes wrong in it lasts.
    process = multiprocessing.get_context("fork").Process(target=work_apart)
    process.start()
    sender.close()
    try:
        rest_s = _POLL_S
        while True:
            for outcome in _receive(outcomes, until=time.monotonic() + rest_s):
                known[outcome.problem.name, outcome.source] = outcome
                watched.follow(outcome, started_ns)
            poll_started = time.process_time()
            if changed := watched.catch_up():
                return changed
            rest_s = max(_POLL_S, _REST_PER_POLL * (time.process_time() - poll_started))
    finally:
        process.terminate()
        outcomes.close()
        process.join()


def _receive(outcomes: Connection, until: float) -> list[Outcome]:
    """Gather what arrives until that time, and say so if the round comes to its end."""
    received = []
    try:
        while not outcomes.closed and outcomes.poll(max(0, until - time.monotonic())):
            received.append(outcomes.recv())
    except (EOFError, OSError):
        outcomes.close()
        print("Watching for changes; Ctrl-C ends.", file=sys.stderr)
    time.sleep(max(0, until - time.monotonic()))
    return received
