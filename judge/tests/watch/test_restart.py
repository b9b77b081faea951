"""`--watch` stops a run that a change has made stale."""

from judge.tests.workspace import SUM, is_running, needs_linux, wait_for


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
