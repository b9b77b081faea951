"""Sharing work among workers. Importing concurrent.futures would add 8 ms to every start."""

import os
import threading
from collections.abc import Callable, Iterable, Sized
from contextlib import suppress
from pathlib import Path
from typing import Generic, Self, TypeVar

from judge.core.errors import JudgeError
from judge.core.files.cache import Cache
from judge.core.model import Progress
from judge.core.run.bootstrap import build_native
from judge.core.run.compiler import Compiler
from judge.core.run.launcher import Launcher
from judge.core.run.worker import Worker

Item = TypeVar("Item")
Product = TypeVar("Product")

_GRACE_S = 0.2  # for a thread that is deep in a huge comparison when the user interrupts


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    """The workers, started as they are needed. Leaving the `with` block ends all their programs."""

    def __init__(self, cache_folder: Path, progress: Progress, jobs: int | None = None) -> None:
        self.progress = progress
        self.jobs = jobs or core_count()
        progress("compiling", 0, None)
        self._compiler = Compiler.from_environment()
        self._cache = Cache(cache_folder)
        self._launcher_binary = build_native("launcher.cpp", self._compiler, self._cache)
        self._workers: list[Worker] = []
        self._start_workers(1)
        self.worker = self._workers[0]  # the calling thread's

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.close()

    def map(
        self,
        work: Callable[[Worker, Item], Product],
        items: Iterable[Item],
        label: str = "",
        until: Callable[[Product], bool] | None = None,
    ) -> list[Product]:
        """Do the work on all workers, and return its products in the order of the items.

        The list ends with the first product that meets `until`, and a JudgeError raised is that of
        the first item to have one: all as if one worker had done everything.
        """
        total = len(items) if isinstance(items, Sized) else None

        def show_progress(done: int) -> None:
            if label:
                self.progress(label, done, total)

        show_progress(0)
        needed = self.jobs if total is None else max(1, min(self.jobs, total))
        self._start_workers(needed)
        return _SharedWork(work, items, until, show_progress).run(self._workers[:needed])

    def _start_workers(self, count: int) -> None:
        while len(self._workers) < count:
            launcher = Launcher(self._launcher_binary, len(self._workers))
            self._workers.append(Worker(launcher, self._compiler, self._cache))


class _SharedWork(Generic[Item, Product]):
    """One call of `Pool.map`. Each worker takes the next item whenever it is free."""

    def __init__(
        self,
        work: Callable[[Worker, Item], Product],
        items: Iterable[Item],
        until: Callable[[Product], bool] | None,
        show_progress: Callable[[int], None],
    ) -> None:
        self._work = work
        self._until = until
        self._show_progress = show_progress
        self._queue = enumerate(items)
        self._queue_lock = threading.Lock()
        self._products: dict[int, Product] = {}
        # The items that end the work, each with its JudgeError or with None if it met `until`.
        self._stops: dict[int, JudgeError | None] = {}
        self._interruptions: list[BaseException] = []  # any other exceptions, such as Ctrl-C's

    def run(self, workers: list[Worker]) -> list[Product]:
        own_worker, *others = workers
        threads = []
        try:
            for worker in others:
                thread = threading.Thread(target=self._serve, args=(worker, workers), daemon=True)
                # If the machine allows no more threads, the others will do this one's share.
                with suppress(RuntimeError):
                    thread.start()
                    threads.append(thread)
            self._serve(own_worker, workers)
            for thread in threads:
                thread.join(_GRACE_S / len(threads) if self._interruptions else None)
        except KeyboardInterrupt as interrupt:
            self._abandon(interrupt, workers)

        if self._interruptions:
            raise self._interruptions[0]
        last = min(self._stops, default=len(self._products) - 1)
        if error := self._stops.get(last):
            raise error
        return [self._products[index] for index in range(last + 1)]

    def _serve(self, worker: Worker, all_workers: list[Worker]) -> None:
        try:
            while not self._stops and not self._interruptions:
                with self._queue_lock:
                    taken = next(self._queue, None)
                if taken is None:
                    return
                index, item = taken
                self._do(worker, index, item)
                self._show_progress(len(self._products))
        except BaseException as error:
            self._abandon(error, all_workers)

    def _do(self, worker: Worker, index: int, item: Item) -> None:
        try:
            with worker.scratch_scope():
                product = self._work(worker, item)
        except JudgeError as error:
            self._stops[index] = error
            return
        self._products[index] = product
        if self._until and self._until(product):
            self._stops[index] = None

    def _abandon(self, error: BaseException, workers: list[Worker]) -> None:
        self._interruptions.append(error)
        for worker in workers:
            worker.abort()
