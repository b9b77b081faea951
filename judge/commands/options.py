"""Arguments that several commands share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from judge.formats.text import MAX_CASE_BYTES, too_large
from judge.model import JudgeError

STANDARD_STREAM = Path("-")


def path(text: str) -> Path:
    """Also expands the ~ of --flag=~/file, which shells leave alone."""
    if not text:
        raise ArgumentTypeError("the path is empty")
    return Path.home() / text[2:] if text.startswith("~/") else Path(text)


def shown(source: Path) -> str:
    return "standard input" if source == STANDARD_STREAM else str(source)


def read(source: Path, what: str) -> bytes:
    """The content of a file argument, which may be a pipe or -."""
    from_stdin = source == STANDARD_STREAM
    if not from_stdin and source.stat().st_size > MAX_CASE_BYTES:
        raise too_large(source)
    with open(0 if from_stdin else source, "rb", closefd=not from_stdin) as file:
        if file.isatty():
            print(f"Type {what}, then press Ctrl-D on an empty line.", file=sys.stderr)
        content = file.read(MAX_CASE_BYTES + 1)
    if len(content) > MAX_CASE_BYTES:
        raise too_large(shown(source))
    return content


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


def add_solution(parser: ArgumentParser) -> None:
    parser.add_argument("--solution", metavar="FILE", type=path, help="judge this file instead")


def add_testdata(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--testdata", metavar="DIR", type=path, help="private cases, laid out like testdata/"
    )


def repeated(**flags: Path | bool | None) -> list[str]:
    """The flags that were given, as a command that repeats this one needs them."""
    return [
        f"--{name}" + f"={value}" * (value is not True) for name, value in flags.items() if value
    ]


def attempt(source: Path | None) -> Path | None:
    if source and not source.is_file():
        raise JudgeError(f"--solution {source}: no such file")
    return source
