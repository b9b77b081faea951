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


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    """All that running programs takes. Leaving the `with` block ends every one of them."""

    def __init__(self, root: Path, progress: Progress, jobs: int | None = None) -> None:
        self.progress = progress
        self._jobs = jobs or core_count()
        progress("compiling", 0, None)
        self.worker = Worker(Compiler.from_environment(root), 0)  # the calling thread's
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
        queue = enumerate(items)
        queue_lock = threading.Lock()
        products: dict[int, Product] = {}
        ends: dict[int, JudgeError | None] = {}
        errors: list[BaseException] = []
        finished = threading.Semaphore(0)

        def abandon(error: BaseException) -> None:
            errors.append(error)
            for worker in self._workers:
                worker.hang_up()

        def serve(worker: Worker) -> None:
            try:
                while not ends and not errors:
                    with queue_lock:
                        index, item = next(queue)
                    products[index] = product = worker.perform(work, item)
                    if until and until(product):
                        ends[index] = None
                    if label:
                        self.progress(label, len(products), total)
            except StopIteration:
                pass
            except JudgeError as error:
                ends[index] = error
            except BaseException as error:
                abandon(error)
            finally:
                finished.release()

        if label:
            self.progress(label, 0, total)
        busy = self._jobs if total is None else max(1, min(self._jobs, total))
        while len(self._workers) < busy:
            self._workers.append(Worker(self.worker.compiler, len(self._workers)))
        for worker in self._workers[1:busy]:
            threading.Thread(target=serve, args=(worker,), daemon=True).start()
        serve(self.worker)
        while busy:
            try:
                finished.acquire()
                busy -= 1
            except KeyboardInterrupt as interrupt:
                abandon(interrupt)
        if errors:
            raise errors[0]
        last = min(ends, default=len(products) - 1)
        if refusal := ends.get(last):
            raise refusal
        return [products[index] for index in range(last + 1)]
