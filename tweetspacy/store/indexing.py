"""Fill the text index on another core while this one only reads."""

import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

from sqlite_utils import Database

from tweetspacy.store.database import Store


@contextmanager
def indexing(store: Store) -> Iterator[None]:
    """Index new tweets during the block, which must not write. Closing the store does the rest."""
    stop = Event()
    if store.db.conn.in_transaction:  # A second connection would wait for this one.
        stop.set()
    with ThreadPoolExecutor(1) as pool:
        done = pool.submit(_index, store.path, stop)
        try:
            yield
        finally:
            stop.set()
    done.result()


def _index(path: Path, stop: Event) -> None:
    with closing(sqlite3.connect(path, timeout=30)) as connection:
        store = Store(Database(connection, execute_plugins=False), path)
        store.db.execute("PRAGMA synchronous = NORMAL")
        while not stop.is_set() and store.index_tweets():
            pass
