"""Files are written whole or not at all."""

from judge.tests.steps import expect_add_refused
from judge.tests.workspace import patch


def on_second_sync(action):
    """By then the answer is written, and the input is not yet safe."""
    fsync = f"""import os, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
syncs = []
def fsync(fd):
    syncs.append(fd)
    if len(syncs) == 2: {action}
"""
    return fsync + patch("os", "fsync", "fsync")


def test_full_disk_leaves_nothing(space):
    space.problem().helpers()
    full = on_second_sync("raise OSError(28, os.strerror(28))")
    expect_add_refused(
        space, "nine", complaint="No space left on device; nothing was stored", prelude=full
    )


def test_interruption_leaves_nothing(space):
    before = space.problem().helpers().files()
    interrupt = on_second_sync("os.kill(os.getpid(), signal.SIGINT)")
    space.judge("add", "sum", "nine", stdin="4 5", prelude=interrupt).expect(130)
    assert space.files() == before


def test_being_killed_leaves_no_half_case(space):
    space.problem().helpers()
    kill = on_second_sync("os.kill(os.getpid(), signal.SIGKILL)")
    space.judge("add", "sum", "nine", stdin="4 5", prelude=kill).expect(-9)
    space.judge().expect(0, "1 of 1 case")
