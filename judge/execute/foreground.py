"""Handing the judge's own process, and so the terminal, to a program."""

import os
import resource
import signal
from typing import NoReturn

from judge.model import Program


def become(program: Program) -> NoReturn:
    """Replace the judge with the program. It gets the stack and signals of a run, but no limits."""
    stack = program.limits.stack_bytes
    _, hard_limit = resource.getrlimit(resource.RLIMIT_STACK)
    if hard_limit != resource.RLIM_INFINITY:
        stack = min(stack, hard_limit)
    resource.setrlimit(resource.RLIMIT_STACK, (stack, hard_limit))
    for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(program.command[0], program.command)
