"""Tell which pairs of items are a name or a fixed phrase, from the order of the tweets' tokens."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from tweetspacy.store import Store
from tweetspacy.store.tokens import token_reader
from tweetspacy.study.baskets import holders, holding_all
from tweetspacy.values.baskets import Baskets
from tweetspacy.values.items import Phrase, plain

SAMPLE = 12
SIDE_BY_SIDE = 2 / 3
"""Two items are a phrase if one directly follows the other in this share of their texts."""

_CACHED_TWEETS = 1024
_TOKENS = "SELECT tokens FROM token_lists WHERE tweet = ?"

_Forms = Sequence[Collection[str]]


def fixed_phrases(
    store: Store, tweets: np.ndarray, baskets: Baskets, pairs: Sequence[Phrase]
) -> list[Phrase]:
    """Those pairs that are phrases, each in its written order. `tweets` has each basket's `n`."""
    held, read = holders(baskets, {item for pair in pairs for item in pair}), token_reader(store)

    @lru_cache(_CACHED_TWEETS)
    def forms(tweet: int) -> _Forms:
        tokens = (token for token in read(store.value(_TOKENS, [tweet])) if token[0] != "-")
        return [{text.lower(), norm, (lemma or "").lower()} for text, norm, lemma, *_ in tokens]

    phrases = []
    for pair in pairs:
        found = tweets[holding_all(held, pair)]
        sample = found[np.linspace(0, len(found) - 1, min(SAMPLE, len(found)), dtype=int)].tolist()
        for phrase in (pair, pair[::-1]):
            spare = (1 - SIDE_BY_SIDE) * len(sample)
            last, first = plain(phrase[0]).split()[-1], plain(phrase[1]).split()[0]
            for tweet in sample:
                spare -= not any(last in a and first in b for a, b in pairwise(forms(tweet)))
                if spare < 0:
                    break
            else:
                phrases.append(phrase)
    return phrases
