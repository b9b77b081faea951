"""`--watch` starts a fresh run at each change."""

import os
import re
import select

from judge.tests.workspace import HANG_S, SUM, WRONG, is_running, needs_linux, wait_for


@needs_linux
def test_save_during_a_run_restarts_it(space, watch):
    space.unconfined()
    note = space.root / "pid"
    stuck = f'import os, time\nopen("{note}", "w").write(str(os.getpid()))\ntime.sleep(99)'
    space.problem(SUM, time_limit=99).write("mine.py", stuck)
    watcher = watch("sum", "mine.py")
    pid = wait_for(lambda: note.exists() and note.read_text())
    space.write("mine.py", "print(3)")
    watcher.says("AC  sum")
    assert not is_running(pid)


def test_screen_is_cleared_for_each_run_which_still_names_every_failure(space):
    space.problem(WRONG, "a").problem(WRONG, "b")
    screen, terminal = os.openpty()
    watcher = space.start("--watch", stdout=terminal, stderr=terminal)

    def next_screen():
        shown = b""
        while b"Ctrl-C ends" not in shown:
            assert select.select([screen], [], [], HANG_S)[0]
            shown += os.read(screen, 4096)
        assert shown.count(b"\x1b[2J") == 1
        return shown.partition(b"\x1b[2J")[2].decode()

    try:
        assert "2 of 2 problems failed" in next_screen()
        space.write("problems/b/solution.cpp", SUM)
        assert re.search(r"1 of 2 problems failed:\s+\S*WA \S* a ", next_screen())
    finally:
        watcher.terminate()
        watcher.wait()
        os.close(screen)
        os.close(terminal)
