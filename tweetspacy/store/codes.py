"""Keep the samples that were drawn for coding, and the labels that coders gave them."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import orjson

from tweetspacy.store.database import Store
from tweetspacy.store.fields import TWEETS
from tweetspacy.store.filters import EVERYTHING, Filter


class Code(NamedTuple):
    """One coder's answer for one tweet, given by its `n`."""

    tweet: int
    coder: str
    labels: tuple[str, ...]


class Sample(NamedTuple):
    """The tweets that were drawn, by `n`, and the slice that they stand for."""

    tweets: Collection[int]
    filters: Filter
    population: int
    """How many tweets the slice had then."""


def slice_of(store: Store, filters: Filter) -> list[int]:
    """The `n` of each tweet in a slice, in the order of their ids."""
    where, parameters = filters.condition(store)
    sql = f"SELECT t.n FROM {TWEETS} WHERE {where} ORDER BY t.id"
    return [n for (n,) in store.db.execute(sql, parameters)]


def keep_sample(store: Store, sample: Sample, seed: int) -> None:
    """Record a draw among the runs."""
    settings = sample._asdict() | {"filters": sample.filters.settings(), "seed": seed}
    with store.run("sample", settings):
        pass


def samples(store: Store) -> list[Sample]:
    """The recorded draws, the latest first."""
    rows = store.db.execute("SELECT settings FROM runs WHERE command = 'sample' ORDER BY id DESC")
    draws = (orjson.loads(settings) for (settings,) in rows)
    return [Sample(set(d["tweets"]), Filter(**d["filters"]), d["population"]) for d in draws]


def sample_of(store: Store, tweets: Collection[int]) -> Sample:
    """The draws that these tweets came from. Tweets of no draw are taken to stand for all."""
    drawn: dict[tuple[Filter, int], set[int]] = {}
    for sample in samples(store):
        pooled = drawn.setdefault((sample.filters, sample.population), set())
        pooled.update(sample.tweets)
        if pooled.issuperset(tweets):
            return sample._replace(tweets=pooled)
    return Sample(tweets, EVERYTHING, store.db.table("tweets").count)


def keep_codes(store: Store, field: str, codes: Iterable[Code], sample: Sample) -> None:
    """Replace a field's codes."""
    rows = ((field, code.tweet, code.coder, orjson.dumps(code.labels).decode()) for code in codes)
    with store.db.atomic():
        store.db.execute("DELETE FROM codes WHERE field = ?", [field])
        store.db.conn.executemany("INSERT INTO codes VALUES (?, ?, ?, ?)", rows)
        store.set_state(f"coded {field}", _scope(sample.filters, sample.population))


def current_codes(store: Store, field: str, filters: Filter) -> list[Code]:
    """A field's codes, if they are a sample of just this slice as it is now."""
    scope = store.get_state(f"coded {field}")
    if not scope or scope != _scope(filters, len(slice_of(store, filters))):
        return []
    rows = store.db.execute("SELECT tweet, coder, labels FROM codes WHERE field = ?", [field])
    return [Code(tweet, coder, tuple(orjson.loads(labels))) for tweet, coder, labels in rows]


def _scope(filters: Filter, population: int) -> str:
    return orjson.dumps([filters.settings(), population]).decode()
