"""Sharing work among the workers."""

import fcntl
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from typing import Protocol, Self, TypeVar

from judge.core.errors import JudgeError
from judge.core.files.memo import Memo
from judge.core.model import MIB, Program, Run, Streams
from judge.core.run.bootstrap import prepare_toolchain
from judge.core.run.compiler import Compiler
from judge.core.run.confinement import HOW_TO_LIFT, Confinement, surroundings
from judge.core.run.launcher import Launcher
from judge.core.run.worker import Worker
from judge.core.signals import signals_held

Item = TypeVar("Item")
Product = TypeVar("Product")

_MOST_AHEAD = 1000  # items that wait for a worker, or for an earlier item
_GATHERING_S = 0.03  # waking the calling thread for each tiny case would cost a fifth of the time
_NO_LANDLOCK = "on this system, which lacks Landlock (Linux 5.13 or later)"


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class SetFolders(Protocol):
    """What a pool needs of problem/layout.py."""

    root: Path
    cache: Path
    all_problems: Path
    all_testdata: Path


class Screen(Protocol):
    """What a pool needs of report/console.py."""

    def progress(self, label: str, done: int, total: int | None) -> None:
        """Show what is being done, how much is done, and how much there is if that is known."""

    def say(self, text: str, colour: str = "", to_stderr: bool = False) -> None: ...


class Pool:
    """The workers, started as they are needed. Leaving the `with` block ends all their programs."""

    def __init__(
        self,
        layout: SetFolders,
        screen: Screen,
        jobs: int | None = None,
        private: Iterable[Path | None] = (),
        must_confine: bool = False,
    ) -> None:
        """`private` are any folders outside the set that programs must be kept from."""
        self.progress = screen.progress
        self.jobs = jobs or core_count()
        self.progress("compiling", 0, None)
        self._compiler = Compiler.from_environment()
        self.memo = Memo(layout.cache, surroundings())
        self.memo.store.hold()
        self._launcher_binary, toolchain = prepare_toolchain(self._compiler, self.memo)
        private_folders = layout.all_problems, layout.all_testdata, *filter(None, private)
        self._confinement = Confinement(layout.root, private_folders, toolchain)
        threading.stack_size(8 * MIB)  # or each takes all of `ulimit -s`, which contestants raise
        self._threads = ThreadPoolExecutor(self.jobs)
        self._launchers: list[Launcher] = []
        self._scratch: list[str] = []
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        self.worker = self._start_worker()  # for the calling thread, while no work is being shared
        self._idle.put(self.worker)
        if self._confinement.is_wanted and not self.worker.confines:
            if must_confine:
                self.__exit__()
                raise JudgeError(f"other people's code is not run {_NO_LANDLOCK}; {HOW_TO_LIFT}")
            screen.say(f"Nothing is confined {_NO_LANDLOCK}.", to_stderr=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._abort()
        for launcher in self._launchers:
            launcher.close()
        self.memo.save_digests()
        self.memo.store.release()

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
            self._idle.put(self._start_worker())
        tasks = (partial(do, index, item) for index, item in enumerate(items))
        pending: deque[Future[Product]] = deque()
        index = 0
        try:
            while not is_past_a_stop(index):
                for task in islice(tasks, ahead - len(pending)):  # an item may be slow to make
                    with signals_held():
                        pending.append(self._submit(task))
                if not pending:
                    return
                with signals_held():
                    if not self._wait_briefly(pending):
                        continue
                    product = pending.popleft().result()
                yield product
                index += 1
        except BaseException as error:
            if pending and not isinstance(error, Exception):  # a signal, or the caller has left
                self._abort()
            raise
        finally:
            self._drop(pending)

    def play(self, program: Program) -> Run:
        """Run a program in the user's folder, on the judge's own standard streams."""
        with open(os.devnull, "r+b") as nothing:  # for a stream that is closed
            files = sys.__stdin__ or nothing, sys.__stdout__ or nothing
            streams = tuple(fcntl.fcntl(file, fcntl.F_DUPFD_CLOEXEC, 3) for file in files)
        try:
            worker = self._start_worker(streams)
        finally:
            for stream in streams:
                os.close(stream)
        return worker.run(program._replace(streams=Streams.USERS))

    def _submit(self, task: Callable[[], Product]) -> Future[Product]:
        try:
            return self._threads.submit(task)
        except RuntimeError as error:
            raise JudgeError(f"cannot run the jobs: {error}; check `ulimit -a`") from None

    def _wait_briefly(self, pending: deque[Future[Product]]) -> bool:
        """Tell whether the first job is done, soon enough that a held signal is not kept long."""
        if len(pending) > 2 * self.jobs and not pending[0].done():
            wait([pending[-1]], _GATHERING_S)
        return pending[0].done() or bool(wait([pending[0]], _GATHERING_S).done)

    def _drop(self, pending: deque[Future[Product]]) -> None:
        """Cancel the jobs that have not begun, and wait for the others."""
        try:
            while pending:
                with signals_held():
                    pending = deque(future for future in pending if not future.cancel())
                    pending = deque(wait(pending, _GATHERING_S).not_done)
        except BaseException:
            self._abort()
            raise

    def _start_worker(self, users_streams: tuple[int, ...] = ()) -> Worker:
        number, system_files = len(self._launchers), self._confinement.system_files
        self._launchers.append(Launcher(self._launcher_binary, number, system_files, users_streams))
        return Worker(
            self._launchers[-1], self._compiler, self.memo, self._confinement, self._scratch
        )

    def _abort(self) -> None:
        """End every program, and wait for the threads. The workers' files stay."""
        for launcher in self._launchers:
            launcher.abort()
        self._threads.shutdown(cancel_futures=True)
