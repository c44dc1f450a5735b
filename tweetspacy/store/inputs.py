"""The files that a store has read: which is which, and which tweets came from each."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import Any

import orjson

from tweetspacy.store.cells import drop_empty_columns
from tweetspacy.store.database import LISTED, Store
from tweetspacy.values.records import Reject

_STAMPED_BYTES = 1 << 16


def printable(path: str | Path) -> str:
    """A path as text that can be stored, whatever bytes its name is made of."""
    return os.fsencode(path).decode(errors="replace")


def place_of(path: Path) -> str:
    """Where a file is, whatever the working folder and links."""
    return printable(path.resolve())


def stamp_of(path: Path) -> str:
    """A quick digest of a file's size and both its ends, by which it is known if it moves."""
    with path.open("rb") as file:
        start, size = file.read(_STAMPED_BYTES), file.seek(0, os.SEEK_END)
        file.seek(max(size - _STAMPED_BYTES, 0))
        return blake2b(b"%d %b%b" % (size, start, file.read()), digest_size=10).hexdigest()


@dataclass(frozen=True)
class Reading:
    """One pass over one file, which is a row of `inputs`."""

    id: int
    name: str
    origin: int
    """The first reading of the same bytes at the same place. Tweets refer to that one."""
    place: str = ""
    head: str = ""
    """A digest of the file's size and its start, once unpacked."""
    earlier: frozenset[int] = frozenset()
    """Release 0.1.0's readings of the file, which this one brings up to date."""


def begin(store: Store, input_id: int, name: str, place: str, stamp: str, head: str) -> Reading:
    """Tie a new row of `inputs` to the earlier readings of its file."""
    same = store.rows("SELECT * FROM inputs WHERE head = ? ORDER BY id", [head])
    placed = {row["origin"] for row in same if row["place"]}
    origins = [row["origin"] for row in same if (row["place"], row["stamp"]) == (place, stamp)]
    origins += [row["origin"] for row in same if row["origin"] not in placed]
    origin = origins[0] if origins else input_id
    store.db.execute(
        "UPDATE inputs SET place = ?, stamp = ?, head = ?, origin = ? WHERE id = ?",
        [place, stamp, head, origin, input_id],
    )
    return Reading(input_id, name, origin, place, head, of_release(store, head))


def of_release(store: Store, head: str) -> frozenset[int]:
    """Release 0.1.0's readings of a file."""
    rows = store.db.execute("SELECT id FROM inputs WHERE head = ? AND place IS NULL", [head])
    return frozenset(reading for (reading,) in rows)


def finish(store: Store, reading: Reading) -> None:
    """Note that a file has been read to its end."""
    store.db.execute(
        "UPDATE inputs SET partial = 0 WHERE head = ? OR place = ?", [reading.head, reading.place]
    )


def drop_leftovers(store: Store, earlier: frozenset[int]) -> int:
    """Remove what release 0.1.0 took from a file that has just been read, and today's did not.

    That is a private message, a notice or a misread row. Return how many there were.
    """
    if not earlier:
        return 0
    rows = store.db.execute(
        f"SELECT n FROM tweets WHERE row IS NULL AND input {LISTED} "
        "AND NOT EXISTS (SELECT 1 FROM repeats WHERE tweet = n)",
        [_json(sorted(earlier))],
    )
    if tweets := [n for (n,) in rows]:
        store.db.execute("PRAGMA secure_delete = ON")
        store.remove_tweets(tweets)
        store.forget_indexed_words()
    return len(tweets)


def reject(store: Store, file: str, rejects: Iterable[Reject]) -> None:
    """Keep the records that could not be read, each once."""
    store.db.conn.executemany(
        "INSERT OR IGNORE INTO rejects VALUES (?, ?, ?, ?)",
        ((file, reject.position, reject.reason, reject.record) for reject in rejects),
    )


def settings_of(store: Store, input_id: int | None) -> Mapping[str, Any]:
    """The options that a file was last read with."""
    settings = store.value(
        "SELECT settings FROM runs JOIN inputs ON run = runs.id "
        "WHERE head = (SELECT head FROM inputs WHERE id = ?) AND read > 0 ORDER BY inputs.id DESC",
        [input_id],
    )
    return orjson.loads(settings or "{}")


def is_mixed(store: Store, readings: Iterable[int]) -> bool:
    """Whether the tweets of these readings have been merged with another file's."""
    listed = _json(sorted(readings))
    shared = store.value(
        "SELECT 1 FROM repeats r JOIN tweets t ON t.n = r.tweet "
        f"WHERE (r.input {LISTED}) <> (t.input {LISTED})",
        [listed, listed],
    )
    # Release 0.1.0 did not keep what it merged with what.
    unknown = store.value(
        f"SELECT max(id {LISTED}) AND count(DISTINCT head) > 1 AND max(merged) "
        "FROM inputs WHERE place IS NULL",
        [listed],
    )
    return bool(shared or unknown)


def forget(store: Store, readings: Iterable[int]) -> int:
    """Undo readings that are not mixed with others. Return how many tweets went."""
    listed = [_json(sorted(readings))]
    tweets = [n for (n,) in store.db.execute(f"SELECT n FROM tweets WHERE input {LISTED}", listed)]
    store.remove_tweets(tweets)
    paths = f"SELECT path FROM inputs WHERE id {LISTED}"
    store.db.execute(f"DELETE FROM rejects WHERE file IN ({paths})", listed)
    store.db.execute(f"DELETE FROM inputs WHERE id {LISTED}", listed)
    drop_empty_columns(store)
    return len(tweets)


def others(store: Store, places: Sequence[str]) -> list[str]:
    """The files with tweets in the store that are not at or within these places."""
    given = set(map(Path, places))
    found: dict[str, None] = {}
    for row in store.rows("SELECT path, place FROM inputs WHERE added > 0"):
        place = Path(row["place"] or place_of(Path(row["path"])))
        if given.isdisjoint([place, *place.parents]):
            found[row["path"]] = None
    return list(found)


def _json(numbers: Sequence[int]) -> str:
    return orjson.dumps(numbers).decode()
