"""A judge that runs with `--watch` until the test ends."""

import signal

import pytest

from judge.tests.workspace import wait_for


class Watcher:
    def __init__(self, space, *arguments):
        self.log, self.read_to = space.scratch.parent / "log", 0
        with self.log.open("wb") as log:
            interruptible = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
            self.process = space.start(
                "--watch", *arguments, stdout=log, stderr=log, preexec_fn=interruptible
            )

    def says(self, phrase):
        """Waits for a whole run that holds the phrase, and returns all since the last."""

        def ended():
            text = self.log.read_text()
            return phrase in text[self.read_to :] and text.endswith("Ctrl-C ends.\n") and text

        text = wait_for(ended)
        said, self.read_to = text[self.read_to :], len(text)
        assert "Traceback" not in said
        return said


@pytest.fixture
def watch(space):
    started = []

    def start(*arguments):
        started.append(Watcher(space, *arguments))
        return started[-1]

    yield start
    for watcher in started:
        watcher.process.send_signal(signal.SIGINT)
        assert watcher.process.wait() == 130
    assert not list(space.scratch.iterdir())
