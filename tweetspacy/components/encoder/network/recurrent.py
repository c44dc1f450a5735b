"""The default encoder: subword vectors and one bidirectional LSTM, taught by a transformer."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from tweetspacy.components.encoder.network import kernels
from tweetspacy.components.encoder.network.base import StoredEncoder
from tweetspacy.components.encoder.network.dense import paired
from tweetspacy.components.encoder.network.heads import BLANK_TOKEN, BLANK_TWEET, encoded
from tweetspacy.components.encoder.network.interface import Encoded, Words
from tweetspacy.components.encoder.network.vocabulary import SHIPPED

CACHED_TYPES = 40_000
TWEETS_AT_ONCE = 32
"""So few that their inputs stay in the processor's cache from one layer to the next."""


class RecurrentEncoder(StoredEncoder):
    """All that depends on a word alone is computed once a word type, and cached as a row."""

    name = "default"
    kind = "encoder"
    shipped = SHIPPED

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        arrays, subject = self.model.arrays, self.vocabulary.model.arrays["subjects"].shape[1]
        self._row_width = arrays["inputs"].shape[1] + subject
        self._state_width = len(arrays["token_hidden"]) - 1
        self._vector_width = arrays["tweet_hidden"].shape[1] + subject
        self._inputs = paired(arrays["inputs"])
        self._recurrent = paired(arrays["recurrent"])
        self._clusters = arrays["clusters"].astype(np.float32)
        self._token_layers = paired(arrays["token_hidden"]), paired(arrays["token_output"])
        self._tweet_layers = paired(arrays["tweet_hidden"]), paired(arrays["tweet_output"])
        row = np.dtype((np.int16, (self._row_width,)))
        self._cache = self._type_table(row, np.bool_, size=CACHED_TYPES)

    def encode(self, words: Words, states: bool = False) -> Encoded:
        """Every head's results. With `states`, each token's state too."""
        all_bounds, keys, room = np.asarray(words.bounds, np.int64), words.column(), self._room()
        tweets = BLANK_TWEET[None].repeat(len(words), axis=0)
        tokens = BLANK_TOKEN[None].repeat(len(words.keys), axis=0)
        vectors = np.zeros((len(words), self._vector_width), np.float32)
        kept = np.zeros((len(tokens), self._state_width), np.float32) if states else None
        for first, end in pairwise([*range(0, len(words), TWEETS_AT_ONCE), len(words)]):
            span = slice(all_bounds[first], all_bounds[end])
            bounds = all_bounds[first : end + 1] - span.start
            rows, present = self._cache.lookup(keys[span], words.strings)
            own = (
                np.empty((len(rows), self._state_width), np.float32) if kept is None else kept[span]
            )
            kernels.recur(rows, present, bounds, self._recurrent, *room, own)
            kernels.score_tokens(rows, present, own, *self._token_layers, *room, tokens[span])
            results = tweets[first:end], vectors[first:end]
            kernels.score_tweets(rows, present, bounds, own, *self._tweet_layers, *room, *results)
        return encoded(tweets, tokens, vectors, kept, self.heads)

    def describe(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each word's row of inputs, and whether it is more than whitespace."""
        arrays, features = self.model.arrays, self.vocabulary.features(words)
        vectors = features.add_up(arrays["pieces"], arrays["piece_scales"])
        vectors /= np.sqrt(np.maximum(features.counts, 1), dtype=np.float32)[:, None]
        shapes = arrays["shapes"].take(features.shapes, axis=0)
        vectors += shapes + self._clusters.take(features.clusters, axis=0)
        rows = np.empty((len(words), self._row_width), np.int16)
        subjects = self.vocabulary.subjects_of(features)
        kernels.project(vectors, self._inputs, subjects, *self._room(), rows)
        return rows, features.counts > 0

    def _room(self) -> tuple[np.ndarray, np.ndarray]:
        """The kernels' `work` and `steps`. Each call has its own, as threads share an encoder."""
        return np.empty(self._row_width, np.float32), np.empty(self._row_width, np.int16)
