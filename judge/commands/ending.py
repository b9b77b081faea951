"""Turning whatever ends a command into a message and an exit status."""

import os
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

from judge.model import CompileError, JudgeError, Status, explain
from judge.report.plain import message_lines


class _Ended(BaseException):
    """A signal other than Ctrl-C's, raised so that all is tidied up on the way out."""


def conclude(command: Callable[[], Status]) -> Status:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # ignored, it would hide how a child ended
    for number in signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _end)
    try:
        return command()
    except _Ended as ended:
        signal.signal(ended.args[0], signal.SIG_DFL)
        signal.raise_signal(ended.args[0])
        raise
    except KeyboardInterrupt:
        _complain("interrupted")
        return Status.INTERRUPTED
    except BrokenPipeError:  # as in `judge | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (JudgeError, OSError) as error:
        _complain(explain(error))
    except MemoryError:
        _complain("the judge itself ran out of memory; see `ulimit -a`")
    except CompileError as error:
        _complain(f"the solution does not compile (CE)\n{error}")
        return Status.FAULT_FOUND
    return Status.CANNOT_JUDGE


def _end(number: int, _frame: object) -> NoReturn:
    raise _Ended(number)


def _complain(message: str) -> None:
    print("judge:", "\n".join(message_lines(message)), file=sys.stderr)
