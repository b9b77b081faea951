"""Short views of texts that may be huge."""

import os
import re
from pathlib import Path

from judge.core.files.text import open_regular, read_start
from judge.core.model import MIB, Excerpt
from judge.core.wording import counted, shortened

WIDTH = 80
_MESSAGE_WIDTH = 240
_LINES = 6
_SCREEN_LINES = 40
_OPENING_BYTES = 16 * 1024

_CHECKER_FIRST_LINES = 24
_CONVERSATION_LINES = 12
_SPEAKERS = {"<": "interactor", ">": "solution"}


def decode(data: bytes) -> str:
    """Decode so that any bytes survive, for the report to escape."""
    return data.decode(errors="surrogateescape")


def opening(path: Path, most_lines: int = _LINES, width: int = WIDTH) -> Excerpt:
    head, size = read_start(path, _OPENING_BYTES), path.stat().st_size
    lines = decode(head).removesuffix("\n").split("\n") if head else ["(empty)"]
    shown = [shortened(line, width) for line in lines[:most_lines]]
    if len(lines) > most_lines or size > len(head):
        shown.append(f"... ({counted(size, 'byte')} in all)")
    return Excerpt(tuple(shown))


def case_input(path: Path) -> Excerpt:
    """Show an input whole if it fits a screen. Of a longer one, the start is enough."""
    whole = opening(path, _SCREEN_LINES)
    return whole if len(whole.lines) <= _SCREEN_LINES else opening(path)


def source_line(source: Path, number: int) -> Excerpt | None:
    lines = source.read_bytes().splitlines()
    if number > len(lines):
        return None
    return _message_excerpt([decode(lines[number - 1].strip())])


def last_words(stderr: bytes) -> Excerpt:
    """Show the end of a program's standard error; of a Python traceback, only where and why."""
    lines, traceback = _split_traceback(_message_lines(stderr))
    return _message_excerpt(traceback or lines[-_LINES:])


def debugging(stderr: bytes) -> Excerpt:
    """Show the last screen of a solution's standard error, with any traceback cut short."""
    lines, traceback = _split_traceback(_message_lines(stderr))
    if len(lines) > _SCREEN_LINES:
        lines = ["...", *lines[-_SCREEN_LINES:]]
    return _message_excerpt(lines + traceback)


def _split_traceback(lines: list[str]) -> tuple[list[str], list[str]]:
    """Return the lines before a Python traceback, and its last place with its reason."""
    frames = [index for index, line in enumerate(lines) if line.startswith('  File "')]
    if not (frames and lines[-2].startswith("  ") and not lines[-1].startswith(" ")):
        return lines, []
    before = [
        line.removesuffix("Traceback (most recent call last):") for line in lines[: frames[0]]
    ]
    if before and not before[-1]:
        before.pop()
    return before, [lines[frames[-1]].strip(), lines[-1]]


def checker_message(message: bytes) -> Excerpt:
    """Show what a checker says, which may be a picture. A long one keeps its start and its end."""
    lines = _message_lines(message)
    if len(lines) > _CHECKER_FIRST_LINES + _LINES:
        lines = [*lines[:_CHECKER_FIRST_LINES], "...", *lines[-_LINES:]]
    return _message_excerpt(lines)


def conversation(transcript: Path) -> Excerpt:
    """Show the last lines of a transcript, each with its speaker."""
    with open_regular(transcript) as file:
        start = file.seek(max(transcript.stat().st_size - MIB, 0))
        lines = file.read().removesuffix(b"\n").rsplit(b"\n", _CONVERSATION_LINES)
    rows = []
    if start > 0 or len(lines) > _CONVERSATION_LINES:
        lines = lines[1:]  # the first holds all that came earlier
        rows.append("...")
    for line in filter(None, lines):
        said = decode(line[: 4 * WIDTH])  # a character takes up to four bytes
        speaker = _SPEAKERS.get(said[0], "") + ":"
        rows.append(f"{speaker:<11} {shortened(said[1:], WIDTH)}")
    return Excerpt(tuple(rows or ["(nothing was said)"]))


def _message_lines(message: bytes) -> list[str]:
    if not message:
        return []
    with_short_paths = decode(message).replace(os.getcwd() + os.sep, "")
    # The C library begins a failed assertion with the binary's name, which is a hash.
    text = re.sub(r"(?m)^\w+: (?=.{1,999}: Assertion `)", "", with_short_paths)
    return text.rstrip().lstrip("\n").splitlines()


def _message_excerpt(lines: list[str]) -> Excerpt:
    return Excerpt(tuple(shortened(line, _MESSAGE_WIDTH) for line in lines))
