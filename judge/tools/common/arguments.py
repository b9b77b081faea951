"""Reading the arguments that several tools share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from judge.core import options
from judge.core.files.text import CHUNK, MAX_CASE_BYTES, too_large
from judge.core.model import STANDARD_STREAM, Problem
from judge.core.problem.programs import require_attempt_file, require_source


def add_problem(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help="its path in problems/, or its end")


def add_solution(parser: ArgumentParser) -> None:
    options.add_path(parser, "--solution", "FILE", "take this file instead")


def chosen_solution(arguments: Namespace, problem: Problem) -> Path:
    """Return the file that --solution names, or else the problem's own."""
    if arguments.solution:
        return require_attempt_file(arguments.solution)
    return require_source(problem, problem.solution)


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
