"""Sharing work among the workers."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from typing import Self, TypeVar

from judge.core.errors import JudgeError
from judge.core.files.cache import Cache
from judge.core.model import MIB, Progress
from judge.core.run.bootstrap import NATIVE, build_native
from judge.core.run.compiler import Compiler
from judge.core.run.launcher import Launcher
from judge.core.run.worker import Worker

Item = TypeVar("Item")
Product = TypeVar("Product")

_MOST_AHEAD = 1000  # items that wait for a worker, or for an earlier item
_GATHERING_S = 0.03  # waking the calling thread for each tiny case would cost a fifth of the time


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
        self._launcher_binary = build_native(NATIVE / "launcher.cpp", self._compiler, self._cache)
        threading.stack_size(8 * MIB)  # or each takes all of `ulimit -s`, which contestants raise
        self._threads = ThreadPoolExecutor(self.jobs)
        self._launchers: list[Launcher] = []
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        self.worker = self._start_worker()  # for the calling thread, while no work is being shared

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._abort()
        for launcher in self._launchers:
            launcher.close()

    def map(
        self,
        work: Callable[[Worker, Item], Product],
        items: Iterable[Item],
        label: str = "",
        until: Callable[[Product], bool] | None = None,
    ) -> list[Product]:
        """List what `each` yields, and show the progress if there is a label."""
        total = len(items) if isinstance(items, Sized) else None
        show = self.progress if label else lambda *_: None
        products = []
        show(label, 0, total)
        for product in self.each(work, items, until):
            products.append(product)
            show(label, len(products), total)
        return products

    def each(
        self,
        work: Callable[[Worker, Item], Product],
        items: Iterable[Item],
        until: Callable[[Product], bool] | None = None,
    ) -> Iterator[Product]:
        """Do the work on all workers, and yield its products in the order of the items.

        It ends at the first exception, or after the first product that meets `until`: all as if
        one worker had done everything.
        """
        stops: list[int] = []  # the indices of the items that end the work

        def is_past_a_stop(index: int) -> bool:
            return any(stop < index for stop in stops)

        def do(index: int, item: Item) -> Product:
            if is_past_a_stop(index):
                raise CancelledError
            worker, ends_work = self._idle.get(), True
            try:
                with worker.scratch_scope():
                    product = work(worker, item)
                ends_work = until is not None and until(product)
                return product
            finally:
                self._idle.put(worker)
                if ends_work:
                    stops.append(index)

        # Items that are made on demand may be large, so only a few are taken ahead.
        ahead = min(len(items), _MOST_AHEAD) if isinstance(items, Sized) else 2 * self.jobs
        while len(self._launchers) < min(ahead, self.jobs):
            self._start_worker()
        futures = (self._submit(partial(do, index, item)) for index, item in enumerate(items))
        pending: deque[Future[Product]] = deque()
        try:
            pending += islice(futures, ahead)
            index = 0
            while pending and not is_past_a_stop(index):
                if len(pending) > 2 * self.jobs and not pending[0].done():
                    wait([pending[-1]], _GATHERING_S)
                product = pending[0].result()
                pending.popleft()
                yield product
                index += 1
                pending += islice(futures, 1)
        except BaseException as error:
            if pending and not isinstance(error, Exception):  # a signal, or the caller has left
                self._abort()
            raise
        finally:
            wait([future for future in pending if not future.cancel()])

    def _submit(self, task: Callable[[], Product]) -> Future[Product]:
        try:
            return self._threads.submit(task)
        except RuntimeError as error:
            raise JudgeError(f"cannot run the jobs: {error}; check `ulimit -a`") from None

    def _start_worker(self) -> Worker:
        self._launchers.append(Launcher(self._launcher_binary, len(self._launchers)))
        worker = Worker(self._launchers[-1], self._compiler, self._cache)
        self._idle.put(worker)
        return worker

    def _abort(self) -> None:
        """End every program, and wait for the threads. The workers' files stay."""
        for launcher in self._launchers:
            launcher.abort()
        self._threads.shutdown(cancel_futures=True)
