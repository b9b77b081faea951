"""Picking the command, and running it."""

import argparse
import gc
import importlib
import io
import sys
import warnings
from collections.abc import Callable
from typing import Any, NoReturn

from judge import __version__
from judge.core.ending import run_to_status
from judge.core.errors import JudgeError, UnknownProblemError
from judge.core.model import Status
from judge.core.wording import hint

# Each has a line of help, and a module with a `configure` and an `execute`. Only the chosen one is
# loaded, which saves 100 ms.
COMMANDS = {
    "run": ("core.command", "compile the solutions, run their cases and report (the default)"),
    "list": ("tools.problems.list", "list the problems, or write an index of them"),
    "play": ("tools.problems.play", "compile a solution, then hand it the terminal"),
    "add": ("tools.cases.add", "add one case"),
    "generate": ("tools.cases.generate", "make the cases of a recipe, and write its lock"),
    "stress": ("tools.stress.stress", "find and shrink an input that the solution gets wrong"),
    "mutate": ("tools.stress.mutate", "find bugs that the cases miss, and cases that catch them"),
    "audit": ("tools.cases.audit", "check the test data itself"),
    "bundle": ("tools.submit.bundle", "print one file to submit, with its local headers pasted in"),
    "preflight": ("tools.submit.preflight", "check that a solution is ready to submit"),
    "new": ("tools.problems.new", "start a problem, or receive problems from the browser"),
    "export": ("tools.packages.export", "write a problem as an ICPC package, for a contest system"),
    "mark": ("tools.classroom.mark", "mark a class: a spreadsheet, and a text for each student"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise JudgeError(f"{message}; {hint(self.prog.split()[-1], '--help')} says what to type")


def main() -> int:
    gc.set_threshold(50_000)  # a short run makes no garbage, and looking for it costs a twentieth
    _prepare_streams()
    warnings.simplefilter("ignore")  # Python's remarks on a user's source are not the judge's
    try:
        return run_to_status(lambda: _dispatch(sys.argv[1:]))
    finally:
        gc.freeze()  # collecting at exit would add a tenth to a short run


def _prepare_streams() -> None:
    """See that printing cannot fail, whatever the encoding, and even if the stream is closed."""
    for name in "stdout", "stderr":
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _dispatch(arguments: list[str]) -> Status:
    first = arguments[0] if arguments else ""
    if first == "--version":
        print(f"judge {__version__}", flush=True)
        return Status.OK
    if first in ("-h", "--help"):
        print(_overview(), flush=True)
        return Status.OK
    if first in COMMANDS:
        return _run_command(first, arguments[1:])
    try:
        return _run_command("run", arguments)
    except UnknownProblemError as error:
        if error.typed == first:  # it may have been meant as a command
            raise JudgeError(f"{error}\n{hint('--help')} lists the commands") from None
        raise


def _run_command(name: str, words: list[str]) -> Status:
    module, job = COMMANDS[name]
    command = importlib.import_module(f"judge.{module}")
    # An abbreviation that works today could be ambiguous after the next new flag.
    parser = _Parser(f"judge {name}", description=job, allow_abbrev=False)
    command.configure(parser)
    if name != "run":
        return Status(command.execute(parser.parse_intermixed_args(words)))

    parser.add_argument("--watch", action="store_true", help="judge again whatever changes")
    arguments = parser.parse_intermixed_args(words)
    recipes = command.Recipes(
        list_cases=_on_demand("tools.cases.recipes.missing", "with_cases_listed"),
        make_cases=_on_demand("tools.cases.recipes.missing", "with_cases_made"),
    )
    execute = _on_demand("tools.watch.watch", "watch") if arguments.watch else command.execute
    return Status(execute(arguments, recipes))


def _on_demand(module: str, function: str) -> Callable[..., Any]:
    """Return a tool's function, whose module is loaded only if it is called."""
    return lambda *given: getattr(importlib.import_module(f"judge.{module}"), function)(*given)


def _overview() -> str:
    commands = "".join(f"  {name:<10} {job}\n" for name, (_, job) in COMMANDS.items())
    return (
        "usage: judge [COMMAND] [ARGUMENTS]\n\n"
        f"A local judge for C++ contest solutions.\n\n{commands}\n"
        "`judge COMMAND --help` lists a command's arguments; `judge --version` gives the version."
    )
