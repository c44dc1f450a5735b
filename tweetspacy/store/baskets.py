"""Read the stored baskets as compact integer arrays."""

from array import array
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import orjson

from tweetspacy.baskets import Baskets
from tweetspacy.store.database import Store
from tweetspacy.store.filters import TWEETS

BASKETS = f"{TWEETS} JOIN baskets b ON b.tweet = t.n"
"""A FROM clause for `Filter.where` that also has the baskets, as `b`."""
_FETCH = 256


class Loaded(NamedTuple):
    """Basket `i` belongs to the tweet whose `n` is `tweets[i]`."""

    tweets: np.ndarray
    baskets: Baskets
    columns: np.ndarray
    """A row for each further column that was asked for."""


def load(
    store: Store, where: str = "1", parameters: Sequence[Any] = (), columns: Sequence[str] = ()
) -> Loaded:
    """The baskets of the tweets that meet a condition over `TWEETS`, in the order of `n`.

    `columns` are further SQL expressions to read, each a whole number and never null.
    """
    selected = ", ".join(("b.items", "t.n", *columns))
    cursor = store.db.execute(
        f"SELECT {selected} FROM {BASKETS} WHERE {where} ORDER BY t.n", parameters
    )
    numbers = [array("q") for _ in range(len(columns) + 1)]

    def decode() -> Iterator[list[str]]:
        while rows := cursor.fetchmany(_FETCH):
            texts, *values = zip(*rows, strict=True)
            for column, more in zip(numbers, values, strict=True):
                column.extend(more)
            yield from orjson.loads(f"[{','.join(texts)}]")

    baskets = Baskets.encode(decode())
    table = np.array(numbers, np.int64)
    return Loaded(table[0], baskets, table[1:])


def implications(store: Store) -> list[tuple[str, str]]:
    """The pairs in which the first item brings the second by construction."""
    return store.db.execute("SELECT item, implied FROM implications").fetchall()
