"""Reading the arguments that several commands share."""

from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path


class _Once(Action):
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
        with suppress(ValueError):
            if least <= (value := kind(text)) <= most:
                return value
        raise ArgumentTypeError(f"{text!r} is not a {noun} from {least} to {most}")

    return parse


def add_switch(parser: ArgumentParser, flag: str, help: str) -> None:
    parser.add_argument(flag, action="store_true", help=help)


def add_value(
    parser: ArgumentParser, flag: str, metavar: str, help: str, read: Callable[[str], object] = str
) -> None:
    parser.add_argument(flag, metavar=metavar, type=read, action=_Once, help=help)


add_path = partial(add_value, read=path)


def add_repeated(
    parser: ArgumentParser, flag: str, metavar: str, help: str, read: Callable[[str], object] = str
) -> None:
    parser.add_argument(flag, metavar=metavar, type=read, action="append", default=[], help=help)


def add_problems(parser: ArgumentParser, remark: str = "") -> None:
    meaning = f"or a collection; default: all{remark}"
    parser.add_argument("problems", metavar="PROBLEM", nargs="*", help=meaning)


def add_tags(parser: ArgumentParser) -> None:
    add_repeated(parser, "--tag", "T", "only problems with this tag")


def add_testdata(parser: ArgumentParser) -> None:
    add_path(parser, "--testdata", "DIR", "private cases, laid out like testdata/")


def add_sanitize(parser: ArgumentParser) -> None:
    add_switch(parser, "--sanitize", "look for memory errors and undefined behaviour")
