"""The screen: lines of text, colour where it is wanted, and a progress line during long work."""

import os
import sys
import threading
import time
from typing import Self, TextIO

from judge.core.report.plain import escape, escape_lines
from judge.core.signals import signals_held

_COLOURS = {"green": "1;32", "red": "1;31", "yellow": "1;33", "dim": "2"}
_QUIET_S = 0.3  # work that ends sooner shows no progress
_REDRAW_S = 0.1
_ERASE_LINE = "\r\x1b[K"


def is_screen(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


class Console:
    """Prints to standard output, and shows progress on standard error if that is a screen."""

    def __init__(self) -> None:
        self._coloured = is_screen(sys.stdout) and not os.environ.get("NO_COLOR")
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._work: tuple[str, int, int | None] | None = None
        self._drawn = False

    def __enter__(self) -> Self:
        if is_screen(sys.stderr):
            with signals_held():
                threading.Thread(target=self._animate, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self.hide_progress()

    def paint(self, text: str, colour: str) -> str:
        return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m" if self._coloured else text

    def progress(self, label: str, done: int, total: int | None) -> None:
        self._work = label, done, total

    def print(self, *lines: str) -> None:
        """Print lines that are already escaped, in place of the progress line."""
        with self._lock:
            self._work = None
            if self._drawn:
                print(_ERASE_LINE, end="", file=sys.stderr, flush=True)
                self._drawn = False
            print("".join(f"{line}\n" for line in lines), end="", flush=True)

    def say(self, text: str, colour: str = "", to_stderr: bool = False) -> None:
        """Print text that is not yet escaped, and so may hold anything."""
        lines = escape_lines(text)
        if colour:
            lines = [self.paint(line, colour) for line in lines]
        if to_stderr:
            self.hide_progress()
            print(*lines, sep="\n", file=sys.stderr, flush=True)
        else:
            self.print(*lines)

    def hide_progress(self) -> None:
        self.print()

    def _animate(self) -> None:
        started = time.monotonic()
        self._closed.wait(_QUIET_S)
        while not self._closed.wait(_REDRAW_S):
            with self._lock:
                if self._work is None:
                    continue
                label, done, total = self._work
                line = escape(label)
                if total:
                    line += f" {done:,}/{total:,}"
                elif done:
                    line += f" {done:,}"
                line += f"  {time.monotonic() - started:.0f} s"
                # A line that wrapped could not be erased.
                width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
                print(_ERASE_LINE + line[: width - 1], end="", file=sys.stderr, flush=True)
                self._drawn = True
