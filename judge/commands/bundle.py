"""judge bundle"""

import os
import re
import sys
from argparse import ArgumentParser, Namespace

from judge.checks.bundle import bundle
from judge.commands import options
from judge.disk.catalog import find_root, load_problem
from judge.execute.pool import Pool
from judge.model import JudgeError, Status
from judge.report.console import Console
from judge.report.plain import escape


def configure(parser: ArgumentParser) -> None:
    options.add_problem(parser)
    options.add_solution(parser)


def execute(arguments: Namespace) -> Status:
    root = find_root()
    problem = load_problem(root, arguments.problem)
    source = options.solution(arguments, problem)
    if source.suffix == ".py":
        raise JudgeError(f"{source} is Python, and only C++ has headers to paste in")
    with Console() as console:
        with Pool(root, console.progress) as pool:
            code, new_warnings = bundle(pool.worker, source, problem.settings)
        console.print()
        if sys.stdout.isatty():
            text = os.fsdecode(code).replace("\r\n", "\n")
            code = os.fsencode(re.sub(r"[^\t\n]+", lambda piece: escape(piece[0]), text))
        with open(1, "wb", closefd=False) as output:
            output.write(code)
        for warning in new_warnings:
            console.say(f"Pasting the headers in brings a new warning: {warning}", aside=True)
    return Status.OK
