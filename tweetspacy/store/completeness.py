"""Keep a corpus that was only partly read from passing for the whole of it."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tweetspacy.errors import StoreError

if TYPE_CHECKING:
    from tweetspacy.store.database import Store


def expect(store: "Store", places: Iterable[str]) -> None:
    """Note inputs that are still to come, or that failed. Call it inside a transaction."""
    store.db.conn.executemany("INSERT OR IGNORE INTO unread VALUES (?)", zip(places))


def gone_through(store: "Store", place: str) -> None:
    """Note that each file at or within a place has been read, or has failed."""
    folder = place.rstrip(os.sep)
    inside = [folder + os.sep, folder + chr(ord(os.sep) + 1)]
    sql = "DELETE FROM unread WHERE place = ? OR (place >= ? AND place < ?)"
    store.db.execute(sql, [place, *inside])


def partly_read(store: "Store") -> list[str]:
    """The inputs that an ingest did not get to the end of, or did not get to at all."""
    sql = "SELECT path FROM inputs WHERE partial UNION ALL SELECT place FROM unread"
    return list(dict.fromkeys(path for (path,) in store.db.execute(sql)))


def require_whole(store: "Store") -> None:
    """Refuse to give results while an input is partly read."""
    if inputs := partly_read(store):
        more = f" (and {len(inputs) - 1:,} more)" if len(inputs) > 1 else ""
        raise StoreError(
            f"{inputs[0]}{more} was only partly read into {store.path}, or is still being read. "
            "Run the same `ingest` or `run` again to finish, or keep only what was read with "
            f"`tweetspacy ingest --accept-partial --db {store.path}`."
        )


def accept_partial(store: "Store") -> list[str]:
    """Take what was read as the whole corpus. Return the inputs that are then left unfinished."""
    inputs = partly_read(store)
    with store.db.atomic():
        store.db.execute(
            "UPDATE inputs SET partial = 0, notes = coalesce(notes || char(10), '') || ? "
            "WHERE partial",
            ["It was only partly read."],
        )
        store.db.execute("DELETE FROM unread")
    return inputs
