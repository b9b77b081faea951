"""judge play"""

import os
import resource
import signal
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from judge.commands import options
from judge.disk.catalog import find_root, load_problem
from judge.execute.build import build, contest_profile
from judge.execute.pool import Pool
from judge.model import MIB, Status
from judge.report.console import Console


def configure(parser: ArgumentParser) -> None:
    options.add_problem(parser)


def execute(arguments: Namespace) -> Status:
    root = find_root()
    problem = load_problem(root, arguments.problem)
    with Console() as console, Pool(root, console.progress) as pool:
        program = build(pool.worker, problem.solution, contest_profile(problem.settings))

    # As under `run`: a large stack where the shell allows one, and no signal left ignored.
    with suppress(ValueError, OSError):
        stack = int(problem.settings.limits.stack_mib * MIB)
        resource.setrlimit(resource.RLIMIT_STACK, (stack, stack))
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    return os.execv(program.command[0], program.command)
