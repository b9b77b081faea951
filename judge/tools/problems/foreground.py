"""Handing the judge's own process, and so the terminal, to a program."""

import os
import resource
import signal
from pathlib import Path
from typing import NoReturn

from judge.core.model import Program
from judge.core.run.bootstrap import build_native
from judge.core.run.worker import Worker


def with_stopwatch(worker: Worker, program: Program) -> Program:
    """Have its CPU time and peak memory printed on standard error once it has ended."""
    stopwatch = build_native(
        Path(__file__).with_name("stopwatch.cpp"), worker.compiler, worker.cache
    )
    limits = program.limits.cpu_s, program.limits.memory_mib or 0
    return program._replace(command=(str(stopwatch), *map(str, limits), *program.command))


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
