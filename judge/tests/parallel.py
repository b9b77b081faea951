"""A pytest hook that shares the test files among the cores. `-s` or `--pdb` turns it off."""

import multiprocessing
import queue
from itertools import chain, groupby, pairwise

import pytest

from judge.core.run.pool import core_count

MOST_WORKERS = 4


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    config, option = session.config, session.config.option
    files = [list(items) for _, items in groupby(session.items, lambda item: item.path)]
    workers = min(core_count() + 1, MOST_WORKERS, len(files))  # one is often waiting for a limit
    if (
        workers < 2
        or session.testsfailed
        or option.collectonly
        or option.capture == "no"
        or option.usepdb
    ):
        return None

    config._tmp_path_factory.getbasetemp()  # made once, so that the workers share it
    forks = multiprocessing.get_context("fork")
    taken, reports = forks.Value("i", 0), forks.Queue()
    processes = [
        forks.Process(target=work, args=(config, files, taken, reports)) for _ in range(workers)
    ]
    for process in processes:
        process.start()
    unfinished = len(session.items)
    try:
        while unfinished and not session.shouldfail:
            any_alive = any(process.is_alive() for process in processes)
            try:
                data = reports.get(timeout=1)
            except queue.Empty:
                if not any_alive:
                    raise session.Failed(f"a worker died, leaving {unfinished} tests") from None
                continue
            report = config.hook.pytest_report_from_serializable(config=config, data=data)
            config.hook.pytest_runtest_logreport(report=report)
            unfinished -= report.when == "teardown"
    finally:
        for process in processes:
            process.terminate()
            process.join()
    return True


def work(config, files, taken, reports):
    from _pytest.runner import runtestprotocol

    capture = config.pluginmanager.getplugin("capturemanager")
    capture._global_capturing = None  # its files are the parent's
    capture.start_global_capturing()

    def claimed():
        while True:
            with taken.get_lock():
                index, taken.value = taken.value, taken.value + 1
            if index >= len(files):
                return
            yield from files[index]

    # pytest must know the next item, to keep the fixtures that it shares.
    for item, following in pairwise(chain(claimed(), [None])):
        for report in runtestprotocol(item, log=False, nextitem=following):
            reports.put(config.hook.pytest_report_to_serializable(config=config, report=report))
