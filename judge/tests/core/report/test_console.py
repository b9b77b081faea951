"""Colour and the progress line on a terminal."""

import os
import pty
from contextlib import suppress

from judge.tests.workspace import adder


def on_terminal(space, *arguments):
    screen, terminal = pty.openpty()
    shown = b""
    with space.start(*arguments, stdout=terminal, stderr=terminal):
        os.close(terminal)
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode()


def test_terminal_gets_colour_and_a_progress_line_that_is_erased(space):
    space.problem(adder(before="usleep(700000);"))
    progress, _, report = on_terminal(space).rpartition("\r\x1b[K")
    assert "sum 0/1" in progress
    assert report.startswith("\x1b[1;32mAC ")


def test_no_color_is_honoured(space):
    space.problem().environment["NO_COLOR"] = "1"
    assert on_terminal(space).rpartition("\r\x1b[K")[2].startswith("AC  sum")


def test_progress_counts_through_the_whole_set(space):
    space.problem(name="a").problem(adder(before="usleep(700000);"), "b")
    assert "b 1/2" in on_terminal(space, "--jobs", "1")
