"""Where batches of work run: in this process, in a local pool, or on a Dask cluster."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, TypeVar

from tweetspacy.errors import WorkerError

T = TypeVar("T")
R = TypeVar("R")

TASKS_PER_WORKER = 3
"""Tasks in flight. It bounds memory, and leaves each worker something to go on with."""


class Executor:
    """Runs tasks in this process. The subclasses send them elsewhere."""

    workers = 1
    remote = False
    """Whether the workers may have other packages and models than this process."""

    def submit(self, function: Callable[[T], R], task: T) -> "Future[R]":
        future: Future[R] = Future()
        future.set_result(function(task))
        return future

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """The results in order. `function` must be importable and the tasks picklable."""
        flying: deque[Future[R]] = deque()
        for task in tasks:
            flying.append(self.submit(function, task))
            while flying and (self.is_full(len(flying)) or flying[0].done()):
                yield flying.popleft().result()
        while flying:
            yield flying.popleft().result()

    def is_full(self, in_flight: int) -> bool:
        return in_flight >= TASKS_PER_WORKER * self.workers

    def on_each_worker(self, function: Callable[[T], R], task: T) -> dict[str, R]:
        """Worker name -> result, for the workers that may differ from this process."""
        return {}


class _Pool(Executor):
    def __init__(self, pool: ProcessPoolExecutor, workers: int) -> None:
        self._pool = pool
        self.workers = workers

    def submit(self, function: Callable[[T], R], task: T) -> "Future[R]":
        return self._pool.submit(function, task)


@contextmanager
def open_executor(workers: int | None = 1, scheduler: str | None = None) -> Iterator[Executor]:
    """An executor on a Dask scheduler's workers if one is given, or else on local processes."""
    if scheduler:
        from tweetspacy.corpus.cluster import open_cluster

        with open_cluster(scheduler) as cluster:
            yield cluster
    elif workers is None or workers == 1:
        yield Executor()
    else:
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
        try:
            yield _Pool(pool, workers)
        except BrokenProcessPool as error:
            raise WorkerError(
                "A worker process died. What was stored is safe: run the same command again to "
                "carry on, with fewer --workers if memory ran out."
            ) from error
        finally:
            pool.shutdown(cancel_futures=True)


def collect_garbage_rarely() -> None:
    """Tune a process of our own: at the default rate the collector keeps rewalking the caches."""
    gc.set_threshold(200_000, 20, 100)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the driver's to handle.
    threading.Thread(target=_exit_with_driver, daemon=True).start()
    collect_garbage_rarely()


def _exit_with_driver() -> Any:
    driver = multiprocessing.parent_process()
    assert driver is not None
    driver.join()
    os._exit(1)
