"""Where batches of work run: in this process, in a local pool, or on a Dask cluster."""

import gc
import multiprocessing
import os
import pickle
import shutil
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tweetspacy.corpus.cluster import Cluster, open_cluster
from tweetspacy.errors import WorkerError

TASKS_PER_WORKER = 3
"""Tasks in flight. It bounds memory, and leaves each worker something to go on with."""


class Executor:
    """Runs tasks in this process. The subclasses send them elsewhere."""

    workers = 1
    remote = False
    """Whether the workers may have other packages and models than this process."""

    def submit[T, R](self, function: Callable[[T], R], task: T) -> Future[R]:
        future: Future[R] = Future()
        future.set_result(function(task))
        return future

    def map[T, R](self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """The results in order. `function` must be importable and the tasks picklable."""
        flying: deque[Future[R]] = deque()
        for task in tasks:
            flying.append(self.submit(function, task))
            while flying and (len(flying) >= TASKS_PER_WORKER * self.workers or flying[0].done()):
                yield self.collect(flying.popleft())
        while flying:
            yield self.collect(flying.popleft())

    def collect(self, future: Future[Any]) -> Any:
        return future.result()

    def on_each_worker[T, R](self, function: Callable[[T], R], task: T) -> dict[str, R]:
        """Worker name -> result, for the workers that may differ from this process."""
        return {}


class _Pool(Executor):
    """Results come back in files: a worker killed halfway through a long message hangs the pool."""

    def __init__(self, pool: ProcessPoolExecutor, workers: int, spool: str) -> None:
        self._pool = pool
        self.workers = workers
        self._paths = (Path(spool, str(number)) for number in count())

    def submit[T, R](self, function: Callable[[T], R], task: T) -> Future[Any]:
        return self._pool.submit(_run_to_file, function, task, next(self._paths))

    def collect(self, future: Future[Any]) -> Any:
        path = future.result()
        result = pickle.loads(path.read_bytes())
        path.unlink()
        return result


class _Remote(Executor):
    remote = True

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self.workers = cluster.workers

    def submit[T, R](self, function: Callable[[T], R], task: T) -> Any:
        return self._cluster.submit(function, task)

    def on_each_worker[T, R](self, function: Callable[[T], R], task: T) -> dict[str, R]:
        return self._cluster.on_each_worker(function, task)


@contextmanager
def open_executor(workers: int | None = 1, scheduler: str | None = None) -> Iterator[Executor]:
    """An executor on a Dask scheduler's workers if one is given, or else on local processes."""
    if scheduler:
        with open_cluster(scheduler) as cluster:
            yield _Remote(cluster)
    elif workers is None or workers == 1:
        yield Executor()
    else:
        with _open_pool(workers) as pool:
            yield pool


@contextmanager
def _open_pool(workers: int) -> Iterator[Executor]:
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    with TemporaryDirectory(prefix="tweetspacy-", ignore_cleanup_errors=True) as spool, lifeline:
        pool = ProcessPoolExecutor(workers, context, _start_worker, (lifeline, spool))
        try:
            yield _Pool(pool, workers, spool)
        except BrokenProcessPool as error:
            raise WorkerError(
                "A worker process died. What was stored is safe: run the same command again to "
                "carry on, with fewer --workers if memory ran out."
            ) from error
        finally:
            held.close()
            pool.shutdown()


def collect_garbage_rarely() -> None:
    """Tune a process of our own: at the default rate the collector keeps rewalking the caches."""
    gc.set_threshold(200_000, 20, 100)


def _start_worker(lifeline: Any, spool: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the driver's to handle.
    threading.Thread(target=_exit_when_cut, args=(lifeline, spool), daemon=True).start()
    collect_garbage_rarely()


def _exit_when_cut(lifeline: Any, spool: str) -> None:
    """End at once, mid-task if need be, when the driver lets go or is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    shutil.rmtree(spool, ignore_errors=True)
    os._exit(0)


def _run_to_file[T](function: Callable[[T], Any], task: T, path: Path) -> Path:
    path.write_bytes(pickle.dumps(function(task), pickle.HIGHEST_PROTOCOL))
    return path
