"""Send tasks to a Dask distributed cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tweetspacy.errors import ConfigError, WorkerError

CONNECT_SECONDS = 10
WORKER_WAIT_SECONDS = 30


class Cluster:
    """A connection to a scheduler."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self.workers = len(client.nthreads())

    def submit[T, R](self, function: Callable[[T], R], task: T) -> Any:
        # Dask runs a dead worker's tasks again. The box keeps it from walking the task's contents.
        return self._client.submit(_run, _Box(function, task), pure=False)

    def on_each_worker[T, R](self, function: Callable[[T], R], task: T) -> dict[str, R]:
        futures = {
            address: self._client.submit(
                _run, _Box(function, task), pure=False, workers=[address], allow_other_workers=True
            )
            for address in self._client.nthreads()
        }
        results = {}
        for address, future in futures.items():
            try:
                results[address] = future.result()
            except Exception as error:
                raise WorkerError(f"The worker at {address} cannot do this run: {error}") from error
        return results


class _Box:
    def __init__(self, function: Callable[[Any], Any], task: Any) -> None:
        self.function = function
        self.task = task


def _run(box: _Box) -> Any:
    return box.function(box.task)


@contextmanager
def open_cluster(address: str) -> Iterator[Cluster]:
    """Connect to a running scheduler that has at least one worker."""
    try:
        import distributed
    except ImportError:
        raise ConfigError(
            "--scheduler needs Dask. Install tweetspacy with its `cluster` extra."
        ) from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkerError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except TimeoutError:
            raise WorkerError(f"No workers have joined. Run `dask worker {address}`.") from None
        try:
            yield Cluster(client)
        except (distributed.KilledWorker, distributed.CancelledError) as error:
            raise WorkerError(
                f"The cluster lost a task ({error}). What was stored is safe: run the same "
                "command again to carry on."
            ) from error
