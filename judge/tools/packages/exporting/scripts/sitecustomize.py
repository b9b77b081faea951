"""Python loads this before a helper. Left alone, it would exit with 1 both to crash and reject."""

import os
import select
import sys
import threading
import traceback

CRASH_STATUS = 99
OWN_FAULTS = NameError, ImportError, FileNotFoundError  # which no solution's silence can cause


def end(error: object) -> None:
    if isinstance(error, SystemExit):  # which ends a thread
        if error.code not in (None, 0, 42):
            os._exit(error.code if isinstance(error.code, int) else 1)
    elif isinstance(error, BaseException):
        sys.stderr.writelines(traceback.format_exception(None, error, error.__traceback__)[-2:])
        watcher = select.poll()
        watcher.register(0, select.POLLHUP)
        is_hung_up = any(events & select.POLLHUP for _, events in watcher.poll(0))
        if (is_hung_up or sys.stdin.seekable()) and not isinstance(error, OWN_FAULTS):
            os._exit(int(os.environ.get("SILENCE_STATUS", CRASH_STATUS)))  # an interactor rejects
        os._exit(CRASH_STATUS)


sys.excepthook = lambda _kind, error, _trace: end(error)
threading.excepthook = lambda thread: end(thread.exc_value)
