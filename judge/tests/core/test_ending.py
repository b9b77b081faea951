"""How a command ends on a signal or a closed pipe."""

import os
import signal

import pytest

from judge.tests.limits import finish, start_capped
from judge.tests.workspace import is_running, needs_linux, wait_for


@pytest.fixture(scope="module")
def stalling_compiler(new_workspace):
    """g++, but on the source that STALL names it begins its output and then waits."""
    body = """case "$*" in *"$STALL"*) ;; *) exec g++ "$@" ;; esac
        while [ "$1" != -o ]; do shift || exit; done
        echo begun >"$2"
        echo "$2" >draft
        sleep 60 &
        echo $! >pid
        wait"""
    return new_workspace().script("stalling-g++", body)


@needs_linux
@pytest.mark.parametrize(
    ("how", "source"),
    [
        (signal.SIGTERM, "launcher.cpp"),
        (signal.SIGHUP, "launcher.cpp"),
        (signal.SIGINT, "launcher.cpp"),
        (signal.SIGTERM, "solution.cpp"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_signal_during_a_build_leaves_no_compiler_and_no_draft(
    space, stalling_compiler, how, source
):
    if source == "launcher.cpp":
        (space.root / ".build").unlink()
    space.environment |= {"CXX": stalling_compiler, "STALL": source}
    note = space.problem().write("pid", "")
    with start_capped(space) as judge:
        compiler = int(wait_for(note.read_text))
        try:
            judge.send_signal(how)
            finish(judge).expect(130 if how == signal.SIGINT else -how)
            draft = space.root / os.fsdecode(space.read("draft")).strip()
            assert not draft.exists()
            wait_for(lambda: not is_running(compiler) and not list(space.scratch.iterdir()))
        finally:
            if is_running(compiler):
                os.kill(compiler, signal.SIGKILL)


def test_judge_may_be_started_with_sigchld_ignored(space):
    ignore = lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # noqa: E731
    with space.problem().start(preexec_fn=ignore) as judge:
        said = judge.communicate()
    assert judge.returncode == 0, said


def test_reader_that_leaves_early_causes_no_traceback(space):
    with space.problem().start() as judge:
        judge.stdout.close()
        assert judge.stderr.read() == b""
