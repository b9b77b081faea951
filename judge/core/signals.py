"""Putting off the signals that end the judge, while an exception would do harm."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_ENDING_SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP


@contextmanager
def signals_held() -> Iterator[None]:
    """Keep a signal's exception until the block ends. Start every thread in such a block.

    Raised inside `threading` or `concurrent.futures`, it can leave a lock taken, for which another
    thread then waits for ever. A thread that starts here holds the signals all its life, so only
    the main one hears them.
    """
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, _ENDING_SIGNALS)
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _ENDING_SIGNALS)
