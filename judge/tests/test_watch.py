"""judge run --watch"""

import signal

import pytest

from judge.tests.workspace import SUM, WRONG, adder, is_running, needs_linux, wait_for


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
    yield lambda *arguments: started.append(Watcher(space, *arguments)) or started[-1]
    for watcher in started:
        watcher.process.send_signal(signal.SIGINT)
        assert watcher.process.wait() == 130
    assert not list(space.scratch.iterdir())


def test_each_kind_of_change_is_judged_and_no_fault_ends_it(space, watch):
    watcher = space.problem() and watch("--json", "testdata/sum/report.json")
    watcher.says("AC  sum")
    space.write("problems/sum/.new", WRONG).rename(space.root / "problems/sum/solution.cpp")
    watcher.says("WA  sum")
    space.write(
        "problems/sum/solution.cpp", adder("a + b + EXTRA", above='#include "../../lib/x.h"')
    )
    watcher.says("CE  sum")
    space.write("lib/x.h", "#define EXTRA 0")
    watcher.says("AC  sum")
    space.write("problems/sum/problem.toml", "time_limit =")
    watcher.says("not valid TOML")
    space.write("problems/sum/problem.toml", "")
    watcher.says("AC  sum")
    space.case("hidden/2", "2 2", "5")
    watcher.says("1 of 2 cases")
    for litter in ".1.in.swp", "1.in~", ".DS_Store":
        space.write(f"testdata/sum/sample/{litter}", "")
    space.judge().expect(1)  # time enough for a run that nothing called for
    space.write("testdata/sum/hidden/2.out", "4")
    assert watcher.says("2 of 2 cases").count("accepted") == 1


@needs_linux
def test_save_during_a_run_restarts_it(space, watch):
    note = space.root / "pid"
    stuck = f'import os, time\nopen("{note}", "w").write(str(os.getpid()))\ntime.sleep(99)'
    space.problem(SUM, time_limit=99).write("mine.py", stuck)
    watcher = watch("sum", "mine.py")
    pid = wait_for(lambda: note.exists() and note.read_text())
    space.write("mine.py", "print(3)")
    watcher.says("AC  sum")
    assert not is_running(pid)
