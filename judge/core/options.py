"""Reading the arguments that several commands share."""

import sys
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

from judge.core.files.text import CHUNK, MAX_CASE_BYTES, too_large
from judge.core.model import Problem
from judge.core.problem.programs import require_attempt_file

STANDARD_STREAM = Path("-")


class Once(Action):
    """Refuses a second value for a flag, where argparse would drop the first in silence."""

    def __call__(
        self, parser: ArgumentParser, given: Namespace, value: object, flag: str | None = None
    ) -> None:
        if getattr(given, self.dest) not in (None, value):
            parser.error(f"{flag} can be given only once")
        setattr(given, self.dest, value)


def path(text: str) -> Path:
    """Read a path, and expand the ~ of --flag=~/file, which shells leave alone."""
    if not text:
        raise ArgumentTypeError("the path is empty")
    if text.startswith("~/"):
        return Path.home() / text.removeprefix("~/")
    return Path(text)


def number(kind: Callable[[str], float], least: float, most: float) -> Callable[[str], float]:
    """Make a reader for an int or a float in this range."""
    noun = "whole number" if kind is int else "number"

    def parse(text: str) -> float:
        refusal = ArgumentTypeError(f"{text!r} is not a {noun} from {least} to {most}")
        try:
            value = kind(text)
        except ValueError:
            raise refusal from None
        if not least <= value <= most:
            raise refusal
        return value

    return parse


def add_switch(parser: ArgumentParser, flag: str, help: str) -> None:
    parser.add_argument(flag, action="store_true", help=help)


def add_path(
    parser: ArgumentParser, flag: str, metavar: str, help: str, dest: str | None = None
) -> None:
    parser.add_argument(flag, dest=dest, metavar=metavar, type=path, action=Once, help=help)


def add_problem(parser: ArgumentParser) -> None:
    parser.add_argument(
        "problem", metavar="PROBLEM", help="its path in problems/, or the end of it"
    )


def add_problems(parser: ArgumentParser) -> None:
    parser.add_argument(
        "problems", metavar="PROBLEM", nargs="*", help="or a collection; default: all"
    )


def add_tags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--tag", metavar="T", action="append", default=[], help="only problems with this tag"
    )


def add_solution(parser: ArgumentParser) -> None:
    add_path(parser, "--solution", "FILE", "take this file instead")


def add_testdata(parser: ArgumentParser) -> None:
    add_path(parser, "--testdata", "DIR", "private cases, laid out like testdata/")


def add_sanitize(parser: ArgumentParser) -> None:
    add_switch(parser, "--sanitize", "look for memory errors and undefined behaviour")


def chosen_solution(arguments: Namespace, problem: Problem) -> Path:
    """Return the file that --solution names, or else the problem's own."""
    if arguments.solution:
        return require_attempt_file(arguments.solution)
    return problem.solution


def file_label(source: Path) -> str:
    return "standard input" if source == STANDARD_STREAM else str(source)


def read_file_argument(source: Path, what: str) -> Iterator[bytes]:
    """Yield the content of a file, a pipe or -, in pieces. On a terminal, ask for `what` first."""
    is_stdin = source == STANDARD_STREAM
    if not is_stdin and source.stat().st_size > MAX_CASE_BYTES:
        raise too_large(source)
    with open(0 if is_stdin else source, "rb", buffering=0, closefd=not is_stdin) as file:
        if file.isatty():
            print(f"Type {what}, then press Ctrl-D on an empty line.", file=sys.stderr)
        size = 0
        while chunk := file.read(CHUNK):
            size += len(chunk)
            if size > MAX_CASE_BYTES:
                raise too_large(file_label(source))
            yield chunk
