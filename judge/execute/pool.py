"""Sharing work among workers. Importing concurrent.futures would add a fifth to a short run."""

import os
import threading
from collections.abc import Callable, Iterable, Sized
from pathlib import Path
from typing import Self, TypeVar

from judge.execute.compiler import Compiler
from judge.execute.worker import Worker
from judge.model import JudgeError, Progress

Item = TypeVar("Item")
Product = TypeVar("Product")

_GRACE_S = 0.2  # for a thread that is deep in a huge comparison when the user interrupts


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    """All that running programs takes. Leaving the `with` block ends every one of them."""

    def __init__(self, root: Path, progress: Progress, jobs: int | None = None) -> None:
        self.progress = progress
        self.jobs = jobs or core_count()
        progress("compiling", 0, None)
        compiler = Compiler.from_environment(root)
        self._launcher = compiler.build_launcher()
        self.worker = Worker(compiler, self._launcher, 0)  # the calling thread's
        self._workers = [self.worker]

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

        The list ends at the first product that meets `until`, and a JudgeError raised is that of
        the first item to have one: all as if one worker had done everything.
        """
        total = len(items) if isinstance(items, Sized) else None
        queue, queue_lock = enumerate(items), threading.Lock()
        products: dict[int, Product] = {}
        ends: dict[int, JudgeError | None] = {}
        crashes: list[BaseException] = []

        def abandon(error: BaseException) -> None:
            crashes.append(error)
            for worker in self._workers:
                worker.hang_up()

        def serve(worker: Worker) -> None:
            try:
                while not ends and not crashes:
                    with queue_lock:
                        if (taken := next(queue, None)) is None:
                            return
                    index, item = taken
                    try:
                        products[index] = product = worker.perform(work, item)
                        if until and until(product):
                            ends[index] = None
                    except JudgeError as error:
                        ends[index] = error
                    if label:
                        self.progress(label, len(products), total)
            except BaseException as error:
                abandon(error)

        if label:
            self.progress(label, 0, total)
        busy = self.jobs if total is None else max(1, min(self.jobs, total))
        while len(self._workers) < busy:
            self._workers.append(Worker(self.worker.compiler, self._launcher, len(self._workers)))
        threads = []
        try:
            for worker in self._workers[1:busy]:
                threads += _started(threading.Thread(target=serve, args=(worker,), daemon=True))
            serve(self.worker)
            for thread in threads:
                thread.join(_GRACE_S / len(threads) if crashes else None)
        except KeyboardInterrupt as interrupt:
            abandon(interrupt)
        if crashes:
            raise crashes[0]
        last = min(ends, default=len(products) - 1)
        if refusal := ends.get(last):
            raise refusal
        return [products[index] for index in range(last + 1)]


def _started(thread: threading.Thread) -> list[threading.Thread]:
    try:
        thread.start()
    except RuntimeError:  # the machine allows no more, so the others will do its share
        return []
    return [thread]
