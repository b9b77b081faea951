"""judge play"""

import os
import resource
import signal
from argparse import ArgumentParser, Namespace

from judge.commands import options
from judge.disk.catalog import find_root, load_problem
from judge.execute.build import build, usual_profile
from judge.execute.pool import Pool
from judge.model import Status
from judge.report.console import Console


def configure(parser: ArgumentParser) -> None:
    options.add_problem(parser)
    options.add_solution(parser)


def execute(arguments: Namespace) -> Status:
    root = find_root()
    problem = load_problem(root, arguments.problem)
    source = options.solution(arguments, problem)
    with Console() as console, Pool(root, console.progress) as pool:
        program = build(pool.worker, source, usual_profile(problem.settings))

    # As under `run`: as large a stack as the shell allows, and no signal left ignored.
    stack, most = program.limits.stack_bytes, resource.getrlimit(resource.RLIMIT_STACK)[1]
    resource.setrlimit(
        resource.RLIMIT_STACK, (stack if most == resource.RLIM_INFINITY else min(stack, most), most)
    )
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    return os.execv(program.command[0], program.command)
