"""Learned vectors for words, affixes and shapes, stored as bytes and found by checksum."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from zlib import crc32

import numpy as np

from tweetspacy.components.tagger.words import shape_feature, spelling_features, word_feature


def checksums(features: Iterable[str]) -> np.ndarray:
    return np.array(list(map(crc32, map(str.encode, features))), dtype=np.uint32)


@dataclass
class Lexicon:
    """A known word has one vector, into which training folded all that it knew of the word."""

    keys: np.ndarray
    """The features' checksums, sorted."""
    vectors: np.ndarray
    """An int8 row for each key."""

    @classmethod
    def build(cls, features: Sequence[str], vectors: np.ndarray) -> "Lexicon":
        """Round the vectors. Of two features with one checksum, the first is kept."""
        keys, kept = np.unique(checksums(features), return_index=True)
        return cls(keys, vectors[kept].round().clip(-127, 127).astype(np.int8))

    def embed(self, tokens: Sequence[tuple[str, str]]) -> np.ndarray:
        """A vector for each key and shape. Its numbers are whole, so sums of them are exact."""
        vectors, known = self._find(word_feature(key) for key, _ in tokens)
        unknown = (~known).nonzero()[0]
        if len(unknown):
            spellings = [spelling_features(tokens[index][0]) for index in unknown.tolist()]
            starts = np.cumsum([0, *map(len, spellings[:-1])])
            vectors[unknown] = np.add.reduceat(self._find(chain(*spellings))[0], starts)
        return vectors + self._find(shape_feature(shape) for _, shape in tokens)[0]

    def _find(self, features: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
        wanted = checksums(features)
        rows = self.keys[:-1].searchsorted(wanted)
        found = self.keys[rows] == wanted
        return (self.vectors[rows] * found[:, None]).astype(np.float32), found
