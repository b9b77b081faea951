"""Sharing work among a number of jobs."""

import re
import signal
import time

import pytest

from judge.core.errors import JudgeError
from judge.core.problem.layout import Layout
from judge.core.report.console import Console
from judge.core.run.pool import Pool
from judge.tests.limits import judge_after, judge_capped, judge_with_process_limit
from judge.tests.machine import needs_namespace, not_as_root
from judge.tests.workspace import adder, needs_linux


def test_one_job_runs_one_case_at_a_time(space):
    space.unconfined()
    lock = f'"{space.root}/running"'
    alone = f"if (mkdir({lock}, 0700)) return 1; usleep(50000); rmdir({lock});"
    cases = {str(n): (f"{n} 0", str(n)) for n in range(6)}
    space.problem(adder(before=alone, above="#include <sys/stat.h>"), cases=cases)
    assert space.report("--jobs", "1").verdicts == dict.fromkeys(cases, "AC")


@needs_linux
def test_limits_that_imitate_an_online_judge_leave_room_for_the_jobs(space):
    space.problem().judge().expect(0)
    judge_after(space, "ulimit -Ss 1048576 -Sv 1048576").expect(0, "1 of 1")


@not_as_root
@needs_namespace
@pytest.mark.parametrize("most", [1, 3, 6])
def test_too_few_processes_for_the_jobs_is_not_the_solutions_fault(space, most):
    """The judge and its four launchers are five processes, and a job's thread is the sixth."""
    space.problem(cases={str(number): ("1 2", "3") for number in range(4)}).judge().expect(0)
    judge_with_process_limit(space, most, "--jobs", "4").expect(
        2, "cannot run", "check `ulimit -a`"
    )


SIGNAL_WITH_A_LOCK_TAKEN = """import os, sys
taken = 0
def notice(frame, event, function):
    global taken
    if event == "c_return" and function.__name__ in ("acquire", "__enter__"):
        taken += frame.f_globals["__name__"] in ("threading", "concurrent.futures._base")
        if taken == {nth}:
            sys.setprofile(None)
            os.kill(os.getpid(), {how})
sys.setprofile(notice)"""


@pytest.mark.parametrize("nth", range(1, 16))
def test_signal_ends_the_judge_whichever_lock_it_has_just_taken(space, nth):
    how, status = (signal.SIGINT, 130) if nth % 2 else (signal.SIGTERM, -signal.SIGTERM)
    space.problem(cases={str(number): ("1 2", "3") for number in range(6)})
    prelude = SIGNAL_WITH_A_LOCK_TAKEN.format(nth=nth, how=int(how))
    judge_capped(space, "--jobs", "2", prelude=prelude).expect(status)


def test_signal_is_heard_while_an_item_is_being_made(space):
    heard = []

    def items():
        signal.raise_signal(signal.SIGHUP)
        yield list(heard)

    usual = signal.signal(signal.SIGHUP, lambda number, _: heard.append(number))
    try:
        with Pool(Layout(space.root), Console()) as pool:
            assert pool.map(lambda _, item: item, items()) == [[signal.SIGHUP]]
    finally:
        signal.signal(signal.SIGHUP, usual)


def test_pool_ends_where_one_worker_would_and_leaves_no_work_running(space, chance):
    running = []

    def work(_, item):
        kind, pause = item
        running.append(item)
        time.sleep(pause)
        running.remove(item)
        if kind == "raise":
            raise JudgeError(repr(item))
        return item

    with Pool(Layout(space.root), Console(), jobs=4) as pool:
        for _ in range(100):
            kinds = chance.choices(["go", "stop", "raise"], [12, 1, 1], k=chance.randrange(20))
            items = [(kind, chance.random() / 1000) for kind in kinds]
            last = next((at for at, kind in enumerate(kinds) if kind != "go"), len(items))
            given = chance.choice([items, iter(items)])
            if kinds[last : last + 1] == ["raise"]:
                with pytest.raises(JudgeError, match=re.escape(repr(items[last]))):
                    pool.map(work, given, until=lambda item: item[0] == "stop")
            else:
                products = pool.map(work, given, until=lambda item: item[0] == "stop")
                assert products == items[: last + 1]
            assert not running
