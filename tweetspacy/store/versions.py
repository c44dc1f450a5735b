"""A file that has changed since it was read: sorted, renumbered, added to or edited.

Records with no id to go by cannot be told to be the same tweets in two files. In two versions of
one file they can: what has left one row and come to another has moved.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import orjson

from tweetspacy.store.database import LISTED, Store
from tweetspacy.store.identity import digest, is_complete, is_platform_id
from tweetspacy.store.inputs import Reading
from tweetspacy.store.ledger import Ledger, TweetTables
from tweetspacy.store.merging import merge
from tweetspacy.values.records import Tweet

_STEP = 10_000
_CORE = "SELECT text, id, created_at, author, row FROM tweets"
_ROW_NOW = "(SELECT min(row) FROM repeats WHERE tweet = n AND input = :origin)"
_OF_OLDER = "input IN (SELECT value FROM json_each(:older))"

Pair = tuple[Tweet, Tweet]
"""A tweet of the earlier version, and what the new one has in its place."""


@dataclass
class Changes:
    """How a file differs from its earlier version."""

    merged: int = 0
    """The records that were added, and turned out to be stored tweets."""
    conflicts: int = 0
    """The edits that had not been counted yet."""
    gone: int = 0
    """The stored tweets that it no longer has."""


def settle_versions(store: Store, reading: Reading, *, newer_wins: bool) -> Changes:
    """Give a file's tweets the rows that they have now. Call it inside a transaction."""
    sql = "SELECT DISTINCT origin FROM inputs WHERE place = ? AND origin <> ?"
    older = [origin for (origin,) in store.db.execute(sql, [reading.place, reading.origin])]
    if not older:
        return Changes()
    given = {"origin": reading.origin, "older": orjson.dumps(older).decode()}
    left = _tweets(store, f"{_OF_OLDER} AND row NOT NULL AND {_ROW_NOW} IS NULL", given)
    come = _tweets(store, "input = :origin AND row NOT NULL", given) if left else []
    moved, rest, others = _pair(left, come, digest)
    edited, gone, _ = _pair(rest, others, _slot)
    sql = f"SELECT read FROM inputs WHERE origin {LISTED} ORDER BY id DESC"
    before = store.value(sql, [given["older"]])
    if 2 * (len(gone) + sum(not is_complete(old) for old, _ in edited)) > before:
        moved, edited, gone = [], [], left  # Another file has taken this one's name.
    joined = [*moved, *(edited if newer_wins else ())]
    _join(store, reading, joined, newer_wins=newer_wins)
    _dispute(store, reading, [] if newer_wins else edited)
    store.db.execute(
        f"UPDATE tweets SET row = {_ROW_NOW}, input = :origin "
        f"WHERE ({_OF_OLDER} OR (input = :origin AND row IS NULL)) AND {_ROW_NOW} NOT NULL",
        given,
    )
    lost = orjson.dumps([tweet.id for tweet in gone]).decode()
    store.db.execute(f"UPDATE tweets SET row = NULL WHERE id {LISTED}", [lost])
    store.db.execute(f"DELETE FROM repeats WHERE {_OF_OLDER}", given)
    return Changes(len(joined), sum(not _was_counted(*pair) for pair in edited), len(gone))


def _tweets(store: Store, where: str, given: dict[str, object]) -> list[Tweet]:
    rows = store.db.execute(f"{_CORE} WHERE {where} ORDER BY row", given)
    return [Tweet(text, key, time, author, row=row) for text, key, time, author, row in rows]


def _slot(tweet: Tweet) -> Hashable:
    """What an edit of the text leaves as it was."""
    return tweet.author, tweet.created_at, None if is_complete(tweet) else tweet.row


def _was_counted(old: Tweet, new: Tweet) -> bool:
    return is_complete(old) and str(new.id).startswith(f"{old.id}~")


def _pair(
    old: Sequence[Tweet], new: Sequence[Tweet], key: Callable[[Tweet], Hashable]
) -> tuple[list[Pair], list[Tweet], list[Tweet]]:
    """Pair the tweets that have one key, in order. Return the pairs and the rest of each list."""
    waiting: dict[Hashable, deque[Tweet]] = defaultdict(deque)
    for tweet in old:
        if not is_platform_id(tweet.id or ""):
            waiting[key(tweet)].append(tweet)
    pairs, others = [], []
    for tweet in new:
        if queue := waiting.get(key(tweet)):
            pairs.append((queue.popleft(), tweet))
        else:
            others.append(tweet)
    paired = {tweet.id for tweet, _ in pairs}
    return pairs, [tweet for tweet in old if tweet.id not in paired], others


def _join(store: Store, reading: Reading, pairs: Sequence[Pair], *, newer_wins: bool) -> None:
    for start in range(0, len(pairs), _STEP):
        ledger, step = Ledger(TweetTables(store), reading.name), pairs[start : start + _STEP]
        ledger.fetch([tweet.id for pair in step for tweet in pair])
        for old, new in step:
            entry, other = ledger.known[old.id], ledger.known[new.id]
            ledger.touch(entry)
            conflicts = merge(entry.tweet, other.tweet, new_wins=newer_wins)
            if is_platform_id(new.id or ""):
                entry.tweet.id = new.id
            ledger.disagree(entry, conflicts, new.row, replaced=newer_wins)
            ledger.record(entry, other.place, as_home=False)
            ledger.absorb(entry, other)
        ledger.save()


def _dispute(store: Store, reading: Reading, pairs: Sequence[Pair]) -> None:
    store.db.conn.executemany(
        "INSERT OR IGNORE INTO conflicts SELECT n, 'text', text, ?, ?, ? FROM tweets WHERE id = ?",
        ((new.text, reading.name, new.row, old.id) for old, new in pairs),
    )
