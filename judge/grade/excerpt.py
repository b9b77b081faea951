"""Short views of texts that may be huge."""

import os
from pathlib import Path

from judge.formats.text import Text
from judge.model import Excerpt, counted

WIDTH = 80
_LINES = 6
_SPEAKERS = {"<": "interactor", ">": "solution"}


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def cut(line: str, width: int = WIDTH) -> str:
    return line if len(line) <= width else line[:width] + "..."


def opening(path: Path, most_lines: int = _LINES, width: int = WIDTH) -> Excerpt:
    text = Text(path, None)
    head = text.read(0, 4096)
    lines = decode(head).removesuffix("\n").split("\n") if head else ["(empty)"]
    shown = [cut(line, width) for line in lines[:most_lines]]
    if len(lines) > most_lines or text.size > len(head):
        shown.append(f"... ({counted(text.size, 'byte')} in all)")
    return Excerpt(tuple(shown))


def shrunk_input(path: Path) -> Excerpt:
    """Every line of it matters, so it gets a screen to itself."""
    return opening(path, 7 * _LINES, 5 * WIDTH)


def last_words(stderr: bytes) -> Excerpt:
    """The end of a program's standard error."""
    lines = _lines(stderr)
    frames = [line.strip() for line in lines if line.startswith('  File "')]
    if frames and lines[-2].startswith("  ") and not lines[-1].startswith(" "):
        lines = [frames[-1], lines[-1]]  # where a Python program failed, and why
    return Excerpt(tuple(cut(line, 3 * WIDTH) for line in lines[-_LINES:]))


def message(said: bytes) -> Excerpt:
    """What a checker has to say, which may be a picture. A long one keeps its start and its end."""
    lines = _lines(said)
    if len(lines) > 5 * _LINES:
        lines[4 * _LINES : -_LINES] = ["..."]
    return Excerpt(tuple(cut(line, 3 * WIDTH) for line in lines))


def conversation(transcript: Path) -> Excerpt:
    """Its last lines, each with its speaker."""
    text = Text(transcript, None)
    start = max(text.size - (1 << 20), 0)
    lines = text.read(start, 1 << 20).removesuffix(b"\n").rsplit(b"\n", 2 * _LINES)
    is_cut = start > 0 or len(lines) > 2 * _LINES
    said = [decode(line[: 4 * WIDTH]) for line in lines[is_cut:] if line]
    rows = [f"{_SPEAKERS.get(line[0], '') + ':':<11} {cut(line[1:])}" for line in said]
    return Excerpt((*["..."] * is_cut, *rows) or ("(nothing was said)",))


def _lines(said: bytes) -> list[str]:
    return (
        decode(said).replace(os.getcwd() + os.sep, "").rstrip().lstrip("\n").splitlines()
        if said
        else []
    )
