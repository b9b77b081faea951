"""Arguments that several commands share."""

import sys
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

from judge.formats.text import CHUNK, MAX_CASE_BYTES, too_large
from judge.model import JudgeError, Problem

STANDARD_STREAM = Path("-")


class Once(Action):
    """A flag whose first value would be dropped in silence if a second were taken."""

    def __call__(
        self, parser: ArgumentParser, given: Namespace, value: object, flag: str | None = None
    ) -> None:
        if getattr(given, self.dest) not in (None, value):
            parser.error(f"{flag} can be given only once")
        setattr(given, self.dest, value)


def path(text: str) -> Path:
    """Also expands the ~ of --flag=~/file, which shells leave alone."""
    if not text:
        raise ArgumentTypeError("the path is empty")
    return Path.home() / text[2:] if text.startswith("~/") else Path(text)


def shown(source: Path) -> str:
    return "standard input" if source == STANDARD_STREAM else str(source)


def stream(source: Path, what: str) -> Iterator[bytes]:
    """The content of a file argument, which may be a pipe or -, in pieces."""
    from_stdin, size = source == STANDARD_STREAM, 0
    if not from_stdin and source.stat().st_size > MAX_CASE_BYTES:
        raise too_large(source)
    with open(0 if from_stdin else source, "rb", buffering=0, closefd=not from_stdin) as file:
        if file.isatty():
            print(f"Type {what}, then press Ctrl-D on an empty line.", file=sys.stderr)
        while chunk := file.read(CHUNK):
            if (size := size + len(chunk)) > MAX_CASE_BYTES:
                raise too_large(shown(source))
            yield chunk


def number(kind: Callable[[str], float], least: float, most: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            if least <= (value := kind(text)) <= most:
                return value
        except ValueError:
            pass
        whole = "whole " if kind is int else ""
        raise ArgumentTypeError(f"{text!r} is not a {whole}number from {least} to {most}")

    return parse


def add_problem(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help="a folder's name in problems/")


def add_problems(parser: ArgumentParser) -> None:
    parser.add_argument("problems", metavar="PROBLEM", nargs="*", help="default: all")


def add_path(
    parser: ArgumentParser, flag: str, metavar: str, job: str, name: str | None = None
) -> None:
    parser.add_argument(flag, dest=name, metavar=metavar, type=path, action=Once, help=job)


def add_solution(parser: ArgumentParser) -> None:
    add_path(parser, "--solution", "FILE", "take this file instead")


def add_testdata(parser: ArgumentParser) -> None:
    add_path(parser, "--testdata", "DIR", "private cases, laid out like testdata/")


def add_sanitize(parser: ArgumentParser) -> None:
    job = "look for memory errors and undefined behaviour"
    parser.add_argument("--sanitize", action="store_true", help=job)


def repeated(**flags: Path | bool | None) -> list[str]:
    """The flags that were given, as a command that repeats this one needs them."""
    return [
        f"--{name}" + f"={value}" * (value is not True) for name, value in flags.items() if value
    ]


def attempt(source: Path) -> Path:
    if not source.is_file():
        raise JudgeError(
            f"{source}: {'this command takes one file' if source.is_dir() else 'no such file'}"
        )
    return source


def solution(arguments: Namespace, problem: Problem) -> Path:
    return attempt(arguments.solution) if arguments.solution else problem.solution
