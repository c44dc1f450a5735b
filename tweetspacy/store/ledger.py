"""The stored tweets that one batch of records meets, and the changes that it makes to them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import filterfalse
from operator import attrgetter
from typing import Any, NamedTuple

import orjson

from tweetspacy.store.cells import CellWriter
from tweetspacy.store.database import LISTED, Store
from tweetspacy.store.identity import digest, is_complete
from tweetspacy.store.merging import Conflict
from tweetspacy.values.fields import Role
from tweetspacy.values.records import TWEET_FIELDS, Tweet

_NAMES = [field.name for field in TWEET_FIELDS]
_SETS = [field.name for field in TWEET_FIELDS if field.role == Role.SET]
_VALUES = [name for name in _NAMES if name != "row"]
_DIGEST_STEP = 50_000

values = attrgetter(*_VALUES)
"""What a tweet says, whichever row it is on."""


class Place(NamedTuple):
    """Where a record is."""

    input: int | None
    row: int | None


@dataclass(slots=True, eq=False)
class Entry:
    """A tweet that is stored, or is about to be."""

    n: int
    tweet: Tweet
    input: int | None
    row: int | None
    absorbed_by: Entry | None = None

    @property
    def place(self) -> Place:
        return Place(self.input, self.row)

    @property
    def survivor(self) -> Entry:
        entry = self
        while entry.absorbed_by:
            entry = entry.absorbed_by
        return entry


class TweetTables:
    """Moves entries to and from `tweets` and users' cells."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.cells = CellWriter(store)

    def read(self, tweets: Sequence[int]) -> Iterable[Entry]:
        cells = self.cells.read(tweets)
        sql = f"SELECT n, input, {', '.join(_NAMES)} FROM tweets WHERE n {LISTED}"
        for n, input_id, *row in self.store.db.execute(sql, [_json(tweets)]):
            tweet = Tweet(*row)
            for name in _SETS:
                members = getattr(tweet, name)
                setattr(tweet, name, tuple(orjson.loads(members)) if members else ())
            tweet.extra = cells.get(n)
            yield Entry(n, tweet, input_id, tweet.row)

    def insert(self, entries: Sequence[Entry]) -> None:
        # Binding a null costs more than binding a text, so a column with no values is left out.
        columns = {n: cells for n, cells in _columns(entries).items() if _any(cells)}
        self.store.db.conn.executemany(
            f"INSERT INTO tweets ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})",
            zip(*columns.values(), strict=True),
        )
        self.cells.write({entry.n: entry.tweet.extra for entry in entries if entry.tweet.extra})

    def update(self, entries: Sequence[Entry]) -> None:
        columns = _columns(entries)
        numbers = columns.pop("n")
        self.store.db.conn.executemany(
            f"UPDATE tweets SET {', '.join(f'{name} = ?' for name in columns)} WHERE n = ?",
            zip(*columns.values(), numbers, strict=True),
        )
        self.cells.write({entry.n: entry.tweet.extra for entry in entries if entry.tweet.extra})


class _Before(NamedTuple):
    values: tuple[Any, ...]
    extra: object
    place: Place
    annotated: tuple[str, str | None]


def _state(entry: Entry) -> _Before:
    tweet = entry.tweet
    return _Before(values(tweet), tweet.extra, entry.place, (tweet.text, tweet.lang))


class Ledger:
    """One batch's view of the store. Nothing is written until `save`."""

    def __init__(self, tables: TweetTables, file: str) -> None:
        self._tables, self._store, self._file = tables, tables.store, file
        self.known: dict[str | None, Entry] = {}
        """The tweet that each id or alias leads to."""
        self.superseded: set[str] = set()
        """The ids of edited posts' earlier versions."""
        self._first_new = (self._store.value("SELECT max(n) FROM tweets") or 0) + 1
        self._stored: dict[int, Entry] = {}
        self._new: list[Entry] = []
        self._touched: dict[Entry, _Before] = {}
        self._aliases: dict[str, Entry] = {}
        self._saved_aliases: set[tuple[str, int, int]] = set()
        self._met: set[Entry] = set()
        self._repeats: list[tuple[Place, Entry]] = []
        self._conflicts: list[tuple[Entry, Conflict, int | None, bool]] = []

    def fetch(self, keys: Sequence[str | None]) -> None:
        """Load the stored tweets that these ids or aliases lead to."""
        found = self._store.db.execute(
            "SELECT j.value, n, -1 FROM json_each(:keys) j JOIN tweets ON tweets.id = j.value "
            "UNION ALL SELECT j.value, tweet, superseded "
            "FROM json_each(:keys) j JOIN aliases ON aliases.key = j.value",
            {"keys": _json(keys)},
        ).fetchall()
        if unloaded := sorted({n for _, n, _ in found} - self._stored.keys()):
            self._stored |= {entry.n: entry for entry in self._tables.read(unloaded)}
        self._saved_aliases.update(found)
        for key, n, superseded in found:
            self.known.setdefault(key, self._stored[n])
            if superseded > 0:
                self.superseded.add(key)

    def get(self, key: str | None) -> Entry | None:
        entry = self.known.get(key)
        return entry and entry.survivor

    def insert(self, tweet: Tweet, input_id: int, content: str | None) -> Entry:
        entry = Entry(self._first_new + len(self._new), tweet, input_id, tweet.row)
        self._new.append(entry)
        self.known[tweet.id] = entry
        if content and content not in self.known:
            self.known[content] = self._aliases[content] = entry
        return entry

    def repeat(self, tweet: Tweet, input_id: int, content: str | None) -> bool:
        """Note a record that only says again what a known tweet does. Return whether this does."""
        entry = self.known.get(tweet.id)
        if not entry or entry.absorbed_by or self.known.get(content, entry) is not entry:
            return False
        for name in _SETS:
            setattr(tweet, name, tuple(getattr(tweet, name)))
        known = entry.tweet
        if tweet.replaces or values(known) != values(tweet) or known.extra != tweet.extra:
            return False
        if entry.row is None:  # It has yet to get its place.
            return False
        if entry.row != tweet.row or entry.input != input_id:
            self.record(entry, Place(input_id, tweet.row), as_home=False)
        return True

    def name(self, entry: Entry, keys: Iterable[str | None]) -> None:
        """Let these keys lead to a tweet, unless they lead to another."""
        for key in filter(None, keys):
            leads_here = self.known.setdefault(key, entry).survivor is entry
            if leads_here and key != entry.tweet.id:
                self._aliases[key] = entry

    def touch(self, entry: Entry) -> None:
        """Call this before changing an entry."""
        if entry.n < self._first_new and entry not in self._touched:
            self._touched[entry] = _state(entry)

    def record(self, entry: Entry, place: Place, *, as_home: bool) -> None:
        """Keep where a record of a tweet is. `as_home` makes that the tweet's own file and row."""
        self._met.add(entry)
        if place != entry.place:
            if as_home:
                self.touch(entry)
                place, (entry.input, entry.row) = entry.place, place
            if place.row is not None:
                self._repeats.append((place, entry))

    def is_in(self, entry: Entry, input_id: int) -> bool:
        """Whether a file has been seen to hold a tweet."""
        sql = "SELECT 1 FROM repeats WHERE tweet = ? AND input = ?"
        is_here = entry.input == input_id or entry in self._met
        return is_here or bool(self._store.value(sql, [entry.n, input_id]))

    def absorb(self, entry: Entry, other: Entry) -> None:
        """Drop a tweet that has been merged into another."""
        other.absorbed_by = entry
        self.name(entry, [other.tweet.id])

    def disagree(
        self, entry: Entry, conflicts: Iterable[Conflict], row: int | None, *, replaced: bool
    ) -> None:
        self._conflicts += [(entry, conflict, row, replaced) for conflict in conflicts]

    def save(self) -> tuple[int, bool]:
        """Write the batch. Return how many tweets it added, and whether it changed any."""
        store, run = self._store, self._store.db.conn.executemany
        gone = {e.n: e.survivor.n for e in self._stored.values() if e.absorbed_by}
        if gone:
            self._bequeath(gone)
            store.remove_tweets(list(gone))
        kept = {e: (old, _state(e)) for e, old in self._touched.items() if not e.absorbed_by}
        if changed := [entry for entry, (old, now) in kept.items() if old != now]:
            self._tables.update(changed)
        if stale := [e.n for e, (old, now) in kept.items() if old.annotated != now.annotated]:
            store.forget_annotations(stale)
        if new := [entry for entry in self._new if not entry.absorbed_by]:
            self._tables.insert(new)
        named = ((key, self._aliases[key].survivor.n) for key in sorted(self._aliases))
        aliases = ((key, n, int(key in self.superseded)) for key, n in named)
        unsaved = filterfalse(self._saved_aliases.__contains__, aliases)
        run("REPLACE INTO aliases VALUES (?, ?, ?)", unsaved)
        run(
            "INSERT OR IGNORE INTO repeats VALUES (?, ?, ?)",
            ((entry.survivor.n, *place) for place, entry in self._repeats),
        )
        self._save_conflicts()
        if store.get_state("digested") is not None:
            store.set_state("digested", store.value("SELECT max(n) FROM tweets") or 0)
        if new or changed or gone:
            store.bump_revision()
        return len(new), bool(new or changed or gone)

    def _bequeath(self, heirs: dict[int, int]) -> None:
        """Hand absorbed tweets' names, rows and conflicts to the tweets that took them in."""
        connection = self._store.db.conn
        sql = f"SELECT tweet, key FROM aliases WHERE tweet {LISTED}"
        aliases = connection.execute(sql, [_json(list(heirs))]).fetchall()
        moves = [(heirs[n], key) for n, key in aliases]
        connection.executemany("UPDATE aliases SET tweet = ? WHERE key = ?", moves)
        for table in ("repeats", "conflicts"):
            sql = f"UPDATE OR IGNORE {table} SET tweet = ? WHERE tweet = ?"
            connection.executemany(sql, zip(heirs.values(), heirs, strict=True))

    def _save_conflicts(self) -> None:
        execute = self._store.db.conn.execute
        for entry, conflict, row, replaced in self._conflicts:
            key = (entry.survivor.n, conflict.field)
            if replaced:  # The value that lost may be one that was redacted, so none is kept.
                execute("DELETE FROM conflicts WHERE tweet = ? AND field = ?", key)
            else:
                found = (*key, conflict.stored, conflict.new, self._file, row)
                execute("INSERT OR IGNORE INTO conflicts VALUES (?, ?, ?, ?, ?, ?)", found)


def digest_stored(store: Store) -> None:
    """Let every stored tweet be found by its content, from now on."""
    sql = "SELECT n, text, id, created_at, author FROM tweets WHERE n > ? ORDER BY n LIMIT ?"
    last = store.get_state("digested") or 0
    while rows := store.db.execute(sql, [last, _DIGEST_STEP]).fetchall():
        last = rows[-1][0]
        tweets = ((n, Tweet(*row)) for n, *row in rows)
        named = ((digest(tweet), n, tweet.id) for n, tweet in tweets if is_complete(tweet))
        aliases = sorted((key, n) for key, n, own in named if key != own)
        store.db.conn.executemany("INSERT OR IGNORE INTO aliases VALUES (?, ?, 0)", aliases)
    store.set_state("digested", last)


def _columns(entries: Sequence[Entry]) -> dict[str, Sequence[Any]]:
    tweets = [entry.tweet for entry in entries]
    columns: dict[str, Sequence[Any]] = {n: list(map(attrgetter(n), tweets)) for n in _VALUES}
    for name in _SETS:
        columns[name] = [_json(members) if members else None for members in columns[name]]
    columns["is_retweet"] = list(map(int, columns["is_retweet"]))
    return columns | {name: list(map(attrgetter(name), entries)) for name in ("n", "input", "row")}


def _any(cells: Sequence[object]) -> bool:
    return cells[0] is not None or cells.count(None) < len(cells)


def _json(items: Sequence[object]) -> str:
    return orjson.dumps(items).decode()
