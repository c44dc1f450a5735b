"""Read `token_lists` as the `tokens` view does, but each distinct entry once."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import orjson

from tweetspacy.store.database import Store

Token = tuple[str, str, str | None, str | None, str | None]
"""Text, norm, lemma, part of speech and tag."""

CACHED_TOKENS = 100_000


def token_reader(store: Store) -> Callable[[str | None], list[Token]]:
    """A function from a tweet's `token_lists.tokens`, if it has any, to its tokens."""
    parts_of_speech = dict(store.db.execute("SELECT code, pos FROM token_classes"))

    @lru_cache(CACHED_TOKENS)
    def decode(head: str, norm: Any = None, lemma: Any = None, tag: Any = None) -> Token:
        text, pos = head[2:], parts_of_speech[head[:2]]
        norm = text.lower() if norm is None else norm or text
        lemma = (pos and norm) if lemma is None else text if lemma == 0 else lemma
        return text, norm, lemma or None, pos, (pos if tag is None else tag) or None

    return lambda stored: [
        decode(entry) if type(entry) is str else decode(*entry)
        for entry in orjson.loads(stored or "[]")
    ]
