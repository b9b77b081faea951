"""`judge bundle`: print the one file to submit, with its local headers pasted in."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace

from judge.core.build.cpp.language import CPP
from judge.core.build.languages import language_of
from judge.core.build.profile import contest_profile
from judge.core.errors import JudgeError
from judge.core.model import Status
from judge.core.problem.layout import Layout
from judge.core.report.console import Console
from judge.core.report.plain import escape
from judge.core.run.pool import Pool
from judge.tools.cases.loading import load_problem
from judge.tools.common.arguments import add_problem, add_solution, chosen_solution
from judge.tools.submit.bundling import MAX_SUBMITTED_BYTES, NotTheSameError, bundle


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    add_solution(parser)


def execute(arguments: Namespace) -> Status:
    layout = Layout.find()
    problem = load_problem(layout, arguments.problem)
    source = chosen_solution(arguments, problem)
    if (language := language_of(source)) is not CPP:
        raise JudgeError(f"{source} is {language.name}, and only C++ has headers to paste in")
    with Console() as console, Pool(layout, console) as pool:
        try:
            bundled = bundle(pool.worker, source, contest_profile(problem.settings))
        except NotTheSameError as error:
            console.say(f"judge: {error}", to_stderr=True)
            return Status.FAULT_FOUND

    code = _escape_for_terminal(bundled.code) if sys.stdout.isatty() else bundled.code
    with open(1, "wb", closefd=False) as standard_output:
        standard_output.write(code)
    for note in bundled.notes:
        console.say(note, to_stderr=True)
    if len(bundled.code) >= MAX_SUBMITTED_BYTES:
        limit = f"some judges take under {MAX_SUBMITTED_BYTES:,}"
        console.say(f"Warning: it has {len(bundled.code):,} bytes; {limit}", to_stderr=True)
    return Status.OK


def _escape_for_terminal(code: bytes) -> bytes:
    """Escape all that a terminal would act on, except for tabs and line ends."""
    text = os.fsdecode(code).replace("\r\n", "\n")
    return os.fsencode(re.sub(r"[^\t\n]+", lambda piece: escape(piece[0]), text))
