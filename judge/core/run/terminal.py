"""Running a program as if a person were watching its output."""

from judge.core.model import Program
from judge.core.run.bootstrap import build_native
from judge.core.run.worker import Worker


def on_a_terminal(worker: Worker, program: Program) -> Program:
    """The run's output is then what a terminal would have shown. Its other facts mean nothing."""
    terminal = build_native("terminal.cpp", worker.compiler, worker.cache)
    return program._replace(command=(str(terminal), *program.command))
