"""Store each tweet once, and never merge two different tweets.

A file's id is kept wherever it is free. It proves little, though: it may be a row number, or
rounded. So a tweet whose id is taken is compared with the holder, and gets a derived id if they
differ. Derived ids depend on content alone, which is why reading a file again adds nothing.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime
from hashlib import blake2b
from operator import attrgetter

import orjson

from tweetspacy.fields import Role
from tweetspacy.records import TWEET_FIELDS, Reject, Tweet, time_of_id
from tweetspacy.store.database import Store

_COLUMNS = [field.name for field in TWEET_FIELDS if field.role != Role.SET]
_row = attrgetter(*_COLUMNS)
_INSERT = f"INSERT INTO tweets ({', '.join(_COLUMNS)}, input) VALUES ({'?, ' * len(_COLUMNS)}%d)"
_UPDATE = f"UPDATE tweets SET {', '.join(f'{column} = ?' for column in _COLUMNS)} WHERE n = ?"
_LISTED = "IN (SELECT value FROM json_each(?))"
_SELECT = f"SELECT n, {', '.join(_COLUMNS)} FROM tweets WHERE id {_LISTED}"

_RETWEET = re.compile(r"^RT @\w+: ?")
_CUT = re.compile(r"(?:&\w*|\bhtt?p?s?:?/?)?(?:…|\.\.\.)(?: https?://\S+)?\s*$")
_LINKS = re.compile(r"https?://\S*|pic\.twitter\.com/\S+")
_UNSTABLE = re.compile(r"@\w+|[\W_]")


class TweetWriter:
    """Adds the tweets of one file. Call its methods inside a transaction."""

    def __init__(self, store: Store, input_id: int) -> None:
        self._store = store
        self._input = input_id
        self._opening: str | None = None
        # Kept on disk, so that memory stays flat however many rows lack an id.
        store.db.execute("CREATE TEMP TABLE IF NOT EXISTS seen (key TEXT PRIMARY KEY, count INT)")
        store.db.execute("DELETE FROM temp.seen")

    def add(self, tweets: list[Tweet]) -> int:
        """Insert the new tweets and merge the rest. Return how many were new."""
        self._name(tweets)
        stored = self._fetch(tweet.id for tweet in tweets)
        known = {key: tweet for key, (_, tweet) in stored.items()}
        new: list[Tweet] = []
        changed: dict[int, Tweet] = {}
        stale: set[int] = set()
        for tweet in tweets:
            holder = known.get(tweet.id)
            if holder and not same_tweet(holder, tweet):
                tweet.id = f"{tweet.id}~{_digest(tweet)}"
                if tweet.id not in known:
                    stored |= (found := self._fetch([tweet.id]))
                    known |= {key: other for key, (_, other) in found.items()}
                holder = known.get(tweet.id)
            if not holder:
                known[tweet.id] = tweet
                new.append(tweet)
                continue
            before, annotated = _row(holder), (holder.text, holder.lang)
            merge(holder, tweet)
            if tweet.id in stored and _row(holder) != before:
                n = stored[tweet.id][0]
                changed[n] = holder
                if (holder.text, holder.lang) != annotated:
                    stale.add(n)
        connection = self._store.db.conn
        connection.executemany(_INSERT % self._input, map(_row, new))
        connection.executemany(_UPDATE, ((*_row(tweet), n) for n, tweet in changed.items()))
        if stale:
            self._store.forget_annotations(sorted(stale))
        if new or changed:
            self._store.bump_revision()
        return len(new)

    def reject(self, file: str, rejects: Iterable[Reject]) -> None:
        """Keep the records that could not be read, each once."""
        self._store.db.conn.executemany(
            "INSERT OR IGNORE INTO rejects VALUES (?, ?, ?, ?)",
            ((file, reject.position, reject.reason, reject.record) for reject in rejects),
        )

    def _fetch(self, ids: Iterable[str | None]) -> dict[str | None, tuple[int, Tweet]]:
        rows = self._store.db.execute(_SELECT, [orjson.dumps(list(ids)).decode()])
        tweets = ((n, Tweet(**dict(zip(_COLUMNS, values, strict=True)))) for n, *values in rows)
        return {tweet.id: (n, tweet) for n, tweet in tweets}

    def _name(self, tweets: list[Tweet]) -> None:
        """Give an id to each tweet that has none.

        The same author, time and text make the same tweet. With less to go by, equal rows are
        numbered, and bare texts are also tied to their file by its first tweet.
        """
        doubtful = []
        for tweet in tweets:
            self._opening = self._opening or _digest(tweet)
            if not tweet.id:
                bare = not (tweet.author or tweet.created_at)
                tweet.id = "~" + _digest(tweet, self._opening if bare else "")
                if not (tweet.author and tweet.created_at and "T00:00:00" not in tweet.created_at):
                    doubtful.append(tweet)
        if not doubtful:
            return
        keys = orjson.dumps([tweet.id for tweet in doubtful]).decode()
        earlier = self._store.db.execute(f"SELECT * FROM temp.seen WHERE key {_LISTED}", [keys])
        counts = Counter(dict(earlier))
        for tweet in doubtful:
            counts[tweet.id] += 1
            if counts[tweet.id] > 1:
                tweet.id = f"{tweet.id}-{counts[tweet.id]}"
        self._store.db.conn.executemany("REPLACE INTO temp.seen VALUES (?, ?)", counts.items())


def same_tweet(one: Tweet, other: Tweet) -> bool:
    """Whether two records with one id are one tweet. The weaker the id, the more must agree."""
    key = one.id or ""
    if key.startswith("~") and one.text.split() == other.text.split():
        return True
    one_author = not (one.author and other.author) or one.author.lower() == other.author.lower()
    if len(key) < 15 or key.endswith("0000"):
        agree = one_author and _compatible(one.created_at, other.created_at)
        return agree and _one_text(one.text, other.text, lambda text: "".join(text.split()))
    if one.text == other.text:
        return True
    # Tools expand links, drop emoji and clean text. An id that holds the tweet's time is real.
    posted = time_of_id(key)
    dates = [datetime.fromisoformat(t.created_at) for t in (one, other) if t.created_at]
    if posted and one_author and any(abs(date.timestamp() - posted) <= 2 for date in dates):
        return True
    shorter, longer = sorted((_letters(one.text), _letters(other.text)), key=len)
    return _one_text(one.text, other.text, _letters) or (
        bool(shorter) and longer.startswith(shorter)
    )


def merge(stored: Tweet, new: Tweet) -> None:
    """Give `stored` the fuller text, and whatever else it did not know."""
    fuller = new.text != stored.text and _fullness(new.text) > _fullness(stored.text)
    if fuller:
        stored.text = new.text
    if stored.lang_source != "file" and (fuller or new.lang_source == "file" or not stored.lang):
        stored.lang, stored.lang_source = new.lang, new.lang_source
    if new.country and stored.country_source not in ("place", new.country_source):
        stored.country, stored.country_source = new.country, new.country_source
    if new.author and (not stored.author or (stored.author.isdigit() and not new.author.isdigit())):
        stored.author = new.author
    if new.created_at and _precise(new.created_at).startswith(_precise(stored.created_at or "")):
        stored.created_at = new.created_at
    stored.source = stored.source or new.source
    stored.location = stored.location or new.location
    stored.is_retweet = stored.is_retweet or new.is_retweet


def _digest(tweet: Tweet, scope: str = "") -> str:
    content = (scope, (tweet.author or "").lower(), tweet.created_at or "", *tweet.text.split())
    return blake2b(" ".join(content).encode(), digest_size=10).hexdigest()


def _precise(moment: str) -> str:
    """A time without the zeros that a coarser clock would leave."""
    return moment.removesuffix("Z").removesuffix("T00:00:00").removesuffix(":00")


def _compatible(one: str | None, other: str | None) -> bool:
    shorter, longer = sorted((_precise(one or ""), _precise(other or "")), key=len)
    return longer.startswith(shorter)


def _uncut(text: str) -> tuple[str, bool]:
    """The text without `RT @name:` and a closing ellipsis, and whether it had the ellipsis."""
    text = _RETWEET.sub("", text)
    cut = _CUT.search(text, max(len(text) - 80, 0))
    return (text[: cut.start()], True) if cut else (text, False)


def _letters(text: str) -> str:
    """What is left of a text whichever tool collected it."""
    return _UNSTABLE.sub("", _LINKS.sub("", _uncut(text)[0])).casefold()


def _one_text(one: str, other: str, fold: Callable[[str], str]) -> bool:
    """Whether two texts are equal once folded, or one is the other cut short."""
    (first, first_cut), (second, second_cut) = _uncut(one), _uncut(other)
    first, second = fold(first), fold(second)
    return (
        first == second
        or (first_cut and second.startswith(first))
        or (second_cut and first.startswith(second))
    )


def _fullness(text: str) -> tuple[int, bool, int, bool]:
    body, cut = _uncut(text)
    shown = "".join(_LINKS.sub("", body).replace("…", "").split())
    return len(_letters(text)), not cut, len(shown), not _RETWEET.match(text)
