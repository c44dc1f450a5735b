"""Read `token_lists` as the `tokens` view does, but each distinct entry once."""

from collections.abc import Callable
from functools import lru_cache, partial

import orjson

from tweetspacy.store.database import Store
from tweetspacy.values import token_lists
from tweetspacy.values.token_lists import Token

CACHED_TOKENS = 100_000


def token_reader(store: Store) -> Callable[[str | None], list[Token]]:
    """A function from a tweet's `token_lists.tokens`, if it has any, to its tokens."""
    parts_of_speech = dict(store.db.execute("SELECT code, pos FROM token_classes"))
    decode = lru_cache(CACHED_TOKENS)(partial(token_lists.decode, parts_of_speech))
    return lambda stored: [
        decode(entry) if type(entry) is str else decode(*entry)
        for entry in orjson.loads(stored or "[]")
    ]
