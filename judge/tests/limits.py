"""Running the judge itself under limits on its time, memory and processes."""

import resource
import signal
import subprocess
import sys
from contextlib import contextmanager

from judge.tests.workspace import HANG_S, JUDGE, Finished

MIB = 1 << 20
PATIENCE_S = HANG_S // 6  # only ends a judge that would never end


def set_caps():
    """Bound the judge's time and memory. This runs in its process, before it starts."""
    signal.alarm(PATIENCE_S)
    for number in signal.SIGINT, signal.SIGHUP, signal.SIGTERM:
        signal.signal(number, signal.SIG_DFL)
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (2048 * MIB, 2048 * MIB))


@contextmanager
def start_capped(space, *arguments, prelude=""):
    with space.start(*arguments, prelude=prelude, preexec_fn=set_caps) as judge:
        try:
            yield judge
        finally:
            judge.kill()


def finish(judge):
    out, err = judge.communicate()
    return Finished(subprocess.CompletedProcess(judge.args, judge.returncode, out, err))


def judge_capped(space, *arguments, prelude=""):
    with start_capped(space, *arguments, prelude=prelude) as judge:
        return finish(judge)


def judge_after(space, shell_command, *arguments, **options):
    """Run the judge in a shell that has run this command first."""
    return space.execute(
        "bash", "-c", f'{shell_command} && exec "$@"', "-", *JUDGE, *arguments, **options
    )


def judge_with_process_limit(space, most, *arguments, **variables):
    """In a namespace of its own, the user's other processes do not count."""
    shell = ("bash", "-c", f'ulimit -u {most} && exec "$@"', "-")
    return space.execute("unshare", "-r", *shell, *JUDGE, *arguments, **variables)
