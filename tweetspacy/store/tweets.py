"""Store each tweet once, and never merge two different tweets.

`identity` says when two records are one tweet, and `merging` when a stored value may change. A
file's id is kept wherever it is free. A tweet whose id is missing, or held by another, gets one
that is made from its content, which is why reading a file again adds nothing.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, starmap

import orjson

from tweetspacy.store.database import LISTED, Store
from tweetspacy.store.identity import (
    Match,
    are_two_posts,
    authors_differ,
    better_id,
    compare,
    digest,
    is_complete,
    is_float,
    is_long_number,
    is_platform_id,
)
from tweetspacy.store.inputs import Reading
from tweetspacy.store.ledger import Entry, Ledger, Place, TweetTables, digest_stored, values
from tweetspacy.store.merging import Conflict, clear, merge
from tweetspacy.values.records import Tweet

_ROUND_BY_CHANCE = 0.01
_REFERENCES = {
    "retweet_of": "retweeted_author",
    "quote_of": "quoted_author",
    "reply_to": "reply_to_author",
}


@dataclass
class Outcome:
    """What a batch of records did to the store."""

    added: int = 0
    conflicts: int = 0
    """The records that disagree with a stored tweet."""
    fields: Counter[str] = field(default_factory=Counter)
    """How many of them disagree on each field."""
    within: int = 0
    """How many of them disagree with another record of their own file."""
    changed: bool = False


class TweetWriter:
    """Adds the tweets of one file. Call its methods inside a transaction."""

    def __init__(self, store: Store, reading: Reading, *, newer_wins: bool = False) -> None:
        self._store, self._reading, self._newer_wins = store, reading, newer_wins
        self.tables = TweetTables(store)
        self._opening: str | None = None
        self._digests = store.get_state("digested") is not None
        # Kept on disk, so that memory stays flat however many rows lack an id.
        store.db.execute("CREATE TEMP TABLE IF NOT EXISTS seen (key TEXT PRIMARY KEY, count INT)")
        store.db.execute("DELETE FROM temp.seen")

    def add(self, tweets: list[Tweet], columns: Sequence[str] = ()) -> Outcome:
        """Insert the new tweets and merge the rest. `columns` are the file's own, in order."""
        self.tables.cells.adopt(tweets, columns)
        had_id = [bool(tweet.id) for tweet in tweets]
        self._name(tweets)
        contents = self._contents(tweets, had_id)
        ledger, outcome = Ledger(self.tables, self._reading.name), Outcome()
        earlier = [key for tweet in tweets for key in tweet.replaces]
        ledger.fetch([*(tweet.id for tweet in tweets), *filter(None, contents), *earlier])
        known, origin = ledger.known, self._reading.origin
        for tweet, content, is_given in zip(tweets, contents, had_id, strict=True):
            if tweet.id not in known and content not in known and not tweet.replaces:
                ledger.insert(tweet, origin, content)
            elif ledger.repeat(tweet, origin, content):
                continue
            elif conflicts := self._place(ledger, tweet, content, is_given):
                outcome.conflicts += 1
                entry = ledger.get(tweet.id)
                outcome.within += bool(entry and entry.input == origin and entry.row != tweet.row)
                outcome.fields.update(conflict.field for conflict in conflicts)
        outcome.added, outcome.changed = ledger.save()
        return outcome

    def _place(
        self, ledger: Ledger, tweet: Tweet, content: str | None, has_id: bool
    ) -> list[Conflict]:
        """Store a record that may be of a known tweet, and return its conflicts."""
        place = Place(self._reading.origin, tweet.row)
        matches, rival = self._find(ledger, tweet, content, has_id)
        names = [tweet.id, content]
        conflicts = []
        if rival and self._newer_wins:
            matches.append(rival)
        elif rival:
            conflicts = [Conflict("text", rival.tweet.text, tweet.text)]
            ledger.disagree(rival, conflicts, tweet.row, replaced=False)
        ledger.superseded.update(tweet.replaces)
        if not matches:
            entry = ledger.insert(tweet, self._reading.origin, content)
        else:
            entry, *others = sorted(matches, key=lambda match: match.n)
            for other in others:  # The record shows that these are one tweet.
                found = self._join(ledger, entry, other.tweet, other.place, new_wins=False)
                ledger.disagree(entry, found, tweet.row, replaced=False)
                ledger.absorb(entry, other)
            is_first = entry.place.input != place.input or entry.place == place
            new_wins = (self._newer_wins and is_first) or self._is_own(entry)
            found = self._join(ledger, entry, tweet, place, new_wins=new_wins)
            ledger.disagree(entry, found, place.row, replaced=new_wins)
            conflicts += found if self._newer_wins or not new_wins else []
        ledger.name(entry, [*names, *tweet.replaces])
        return conflicts

    def _find(
        self, ledger: Ledger, tweet: Tweet, content: str | None, has_id: bool
    ) -> tuple[list[Entry], Entry | None]:
        """The tweets that a record is, and one from another file that it may be an edit of."""
        match, found = Match.DIFFERENT, []
        if holder := ledger.get(tweet.id):
            is_old = tweet.id in ledger.superseded and not authors_differ(holder.tweet, tweet)
            is_sure = not has_id or is_old or self._is_own(holder)
            is_sure = is_sure or ledger.get(content) is holder
            match = Match.SAME if is_sure else compare(holder.tweet, tweet)
            if match != Match.SAME:
                tweet.id = f"{tweet.id}{content or digest(tweet)}"
                ledger.fetch([tweet.id])
            found = [entry] if (entry := ledger.get(tweet.id)) else []
        twin = ledger.get(content)
        if twin and twin not in found:
            ids = {twin.tweet.id, tweet.id, *(entry.tweet.id for entry in found)}
            if not any(starmap(are_two_posts, combinations(map(str, ids), 2))):
                found.append(twin)
                match = Match.SAME
        for entry in map(ledger.get, tweet.replaces):
            if entry and entry not in found and not authors_differ(entry.tweet, tweet):
                found.append(entry)
        if not holder or match != Match.UNSURE or holder in found:
            return found, None
        return found, None if ledger.is_in(holder, self._reading.origin) else holder

    def _is_own(self, entry: Entry) -> bool:
        """Whether release 0.1.0 read a tweet from this very file. Today's reading corrects it."""
        return entry.place.row is None and entry.place.input in self._reading.earlier

    def _join(
        self, ledger: Ledger, entry: Entry, tweet: Tweet, place: Place, *, new_wins: bool
    ) -> list[Conflict]:
        """Make a record part of a stored tweet."""
        stored, conflicts = entry.tweet, []
        ids = [stored.id or "", tweet.id or ""]
        moves = self._is_own(entry) and place.input == self._reading.origin
        if values(stored) != values(tweet) or stored.extra != tweet.extra:
            ledger.touch(entry)
            is_edit = not ledger.superseded.isdisjoint(ids) or are_two_posts(*ids)
            if is_edit and ids[0] != ids[1]:
                last = max(ids, key=lambda key: (key not in ledger.superseded, len(key), key))
                moves = last == tweet.id
                entry.tweet, earlier = (tweet, stored) if moves else (stored, tweet)
                merge(entry.tweet, earlier)
                ledger.superseded.add(earlier.id or "")
            else:
                if moves and tweet.author and not tweet.author.isdigit():
                    stored.author = None  # It may have been a placeholder that many share.
                conflicts = merge(stored, tweet, new_wins=new_wins)
                moves = moves or (new_wins and bool(conflicts))
                if self._newer_wins and new_wins:
                    conflicts += clear(stored, tweet, self.tables.cells.columns)
                stored.id = better_id(*ids)
            has_digest = self._digests and is_complete(entry.tweet)
            ledger.name(entry, [*ids, digest(entry.tweet) if has_digest else None])
        ledger.record(entry, place, as_home=moves)
        return conflicts

    def _contents(self, tweets: list[Tweet], had_id: list[bool]) -> Sequence[str | None]:
        """The digest of each complete record. Platforms' ids need none, until other ids come."""
        if not self._digests:
            weak = [t.id or "" for t in tweets if not is_platform_id(t.id or "") and is_complete(t)]
            # A few real ids end in zeros by chance.
            few = all(map(is_long_number, weak)) and len(weak) <= _ROUND_BY_CHANCE * len(tweets)
            if few and not all(is_float(tweet.id or "") for tweet in tweets):
                return [None] * len(tweets)
        self._digests = True
        digest_stored(self._store)
        return [
            (digest(tweet) if is_given else tweet.id) if is_complete(tweet) else None
            for tweet, is_given in zip(tweets, had_id, strict=True)
        ]

    def _name(self, tweets: list[Tweet]) -> None:
        """Give an id to each tweet that has none.

        The same author, time and text make the same tweet. With less to go by, equal rows are
        numbered, and bare texts are also tied to their file by its first tweet.
        """
        doubtful = []
        for tweet in tweets:
            self._opening = self._opening or digest(tweet)[1:]
            if not tweet.id:
                bare = not (tweet.author or tweet.created_at)
                tweet.id = digest(tweet, self._opening if bare else "")
                if not is_complete(tweet):
                    doubtful.append(tweet)
        if not doubtful:
            return
        keys = orjson.dumps([tweet.id for tweet in doubtful]).decode()
        earlier = self._store.db.execute(f"SELECT * FROM temp.seen WHERE key {LISTED}", [keys])
        counts = Counter(dict(earlier))
        for tweet in doubtful:
            counts[tweet.id] += 1
            if counts[tweet.id] > 1:
                tweet.id = f"{tweet.id}-{counts[tweet.id]}"
        self._store.db.conn.executemany("REPLACE INTO temp.seen VALUES (?, ?)", counts.items())


def name_referred_authors(store: Store) -> None:
    """Say who was retweeted, quoted or answered, where only another stored tweet tells."""
    for post, author in _REFERENCES.items():
        store.db.execute(
            f"UPDATE tweets AS t SET {author} = o.author FROM tweets AS o "
            f"WHERE o.id = t.{post} AND t.{author} IS NULL AND o.author NOT NULL "
            "AND (o.input = t.input OR length(o.id) > 16)"  # A row number holds in its own file.
        )
