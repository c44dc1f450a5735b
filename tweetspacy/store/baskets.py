"""Read the stored baskets as compact integer arrays."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import orjson

from tweetspacy.store.database import Store
from tweetspacy.store.filters import TWEETS
from tweetspacy.values.baskets import Baskets

BASKETS = f"{TWEETS} JOIN baskets b ON b.tweet = t.n"
"""A FROM clause for `Filter.where` that also has the baskets, as `b`."""
TEMPLATE = "coalesce(a.template, t.n)"
_DAY = "coalesce(CAST(julianday(t.created_at) - julianday('0001-01-01') + 1 AS INTEGER), 0)"
_FETCH = 256


class Loaded(NamedTuple):
    """Baskets in the order of their tweets, and arrays with a number for each."""

    tweets: np.ndarray
    """The tweet's `n`."""
    baskets: Baskets
    templates: np.ndarray
    """Equal for texts that differ only in links, mentions, numbers, case and punctuation."""
    days: np.ndarray
    """The date as `date.toordinal` gives it, or 0."""
    authors: np.ndarray
    """From 1, or 0 if unknown."""


def load(store: Store, where: str = "1", parameters: Sequence[Any] = ()) -> Loaded:
    """The baskets of the tweets that meet a condition over `TWEETS`."""
    selected = f"b.items, t.author, t.n, {TEMPLATE}, {_DAY}"
    sql = f"SELECT {selected} FROM {BASKETS} WHERE {where} ORDER BY t.n"
    cursor = store.db.execute(sql, parameters)
    accounts: dict[str | None, int] = defaultdict(count(1).__next__, {None: 0, "": 0})
    columns = [array("q") for _ in range(4)]

    def decode() -> Iterator[list[str]]:
        while rows := cursor.fetchmany(_FETCH):
            texts, authors, *numbers = zip(*rows, strict=True)
            for column, more in zip(
                columns, (*numbers, map(accounts.__getitem__, authors)), strict=True
            ):
                column.extend(more)
            yield from orjson.loads(f"[{','.join(texts)}]")

    baskets = Baskets.encode(decode())
    tweets, *facts = (np.frombuffer(column, np.int64) for column in columns)
    return Loaded(tweets, baskets, *facts)


def implications(store: Store) -> dict[str, list[str]]:
    """For each item that has any, the items that it brings by construction."""
    sql = "SELECT item, json_group_array(implied) FROM implications GROUP BY item"
    return {item: orjson.loads(implied) for item, implied in store.db.execute(sql)}
