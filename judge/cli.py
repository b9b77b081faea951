"""Arguments and exit status. Only the chosen command is imported, so the judge starts fast."""

import argparse
import gc
import importlib
import io
import sys
import warnings

from judge import __version__
from judge.commands.ending import conclude
from judge.model import JudgeError, Status, UnknownProblemError

COMMANDS = {
    "run": "compile the solutions, run their cases and report (the default)",
    "play": "compile a solution, then hand it the terminal",
    "add": "add one case",
    "stress": "find and shrink an input on which solution and reference disagree",
    "mutate": "find the bugs that the cases would miss, and cases that catch them",
    "audit": "check the test data itself",
    "bundle": "print the one file to submit, with its local headers pasted in",
    "preflight": "check that a solution is ready to submit",
    "new": "start a problem, or receive problems from the browser",
}


def main() -> int:
    gc.set_threshold(50_000)  # a short run makes no garbage, and looking for it costs a twentieth
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, io.StringIO())
        elif isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    warnings.simplefilter("ignore")  # Python's remarks on a user's source are not the judge's
    try:
        return conclude(lambda: _dispatch(sys.argv[1:]))
    finally:
        gc.freeze()  # collecting at exit would add a tenth to a short run


def _dispatch(arguments: list[str]) -> Status:
    first = arguments[0] if arguments else ""
    if first in ("--version", "-h", "--help"):
        print(f"judge {__version__}" if first == "--version" else _overview(), flush=True)
        return Status.OK
    name, rest = (first, arguments[1:]) if first in COMMANDS else ("run", arguments)
    command = importlib.import_module(f"judge.commands.{name}")
    # An abbreviation that works today could be ambiguous after the next new flag.
    parser = argparse.ArgumentParser(
        f"judge {name}", description=COMMANDS[name], allow_abbrev=False
    )
    command.configure(parser)
    try:
        return Status(command.execute(parser.parse_intermixed_args(rest)))
    except UnknownProblemError as error:
        if first != name and error.typed == first:  # it may have meant a command
            raise JudgeError(f"{error}\n`judge --help` lists the commands") from None
        raise


def _overview() -> str:
    commands = "".join(f"  {name:<10} {job}\n" for name, job in COMMANDS.items())
    return (
        "usage: judge [COMMAND] [ARGUMENTS]\n\n"
        f"A local judge for C++ contest solutions.\n\n{commands}\n"
        "`judge COMMAND --help` lists a command's arguments; `judge --version` gives the version."
    )
