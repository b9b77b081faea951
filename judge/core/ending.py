"""Turning whatever ends a command into a message and an exit status."""

import os
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

from judge.core.errors import CompileError, JudgeError, explain
from judge.core.model import Status
from judge.core.report.plain import message_lines


class _Terminated(BaseException):
    """A signal other than Ctrl-C's, raised so that all is tidied up on the way out."""

    def __init__(self, number: int) -> None:
        self.number = number


def run_to_status(command: Callable[[], Status]) -> Status:
    """Run a command, and report any error that ends it without a traceback."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # ignored, it would hide how a child ended
    for number in signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _raise_terminated)
    try:
        return command()
    except _Terminated as terminated:  # now die of that signal, as the caller expects
        signal.signal(terminated.number, signal.SIG_DFL)
        signal.raise_signal(terminated.number)
        raise
    except KeyboardInterrupt:
        _complain("interrupted")
        return Status.INTERRUPTED
    except BrokenPipeError:  # as in `judge | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (JudgeError, OSError) as error:
        _complain(explain(error))
    except UnicodeEncodeError as error:  # a recipe may name a file that the locale cannot
        _complain(f"this locale cannot spell '{error.object}'; set LC_ALL=C.UTF-8")
    except MemoryError:
        _complain("the judge itself ran out of memory; see `ulimit -a`")
    except CompileError as error:
        _complain(f"the solution does not compile (CE)\n{error}")
        return Status.FAULT_FOUND
    return Status.CANNOT_JUDGE


def _raise_terminated(number: int, _frame: object) -> NoReturn:
    raise _Terminated(number)


def _complain(message: str) -> None:
    print("judge:", "\n".join(message_lines(message)), file=sys.stderr)
