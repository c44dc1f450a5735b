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
        keys, shapes = zip(*tokens, strict=True)
        vectors, known = self._find(map(word_feature, keys))
        unknown = (~known).nonzero()[0]
        if len(unknown):
            spellings = map(spelling_features, map(keys.__getitem__, unknown.tolist()))
            parts = self._find(chain.from_iterable(spellings))[0]
            vectors[unknown] = parts.reshape(len(unknown), -1, parts.shape[1]).sum(axis=1)
        numbers = {shape: number for number, shape in enumerate(set(shapes))}
        by_shape = self._find(map(shape_feature, numbers))[0]
        return vectors + by_shape[[numbers[shape] for shape in shapes]]

    def _find(self, features: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
        wanted = checksums(features)
        rows = self.keys[:-1].searchsorted(wanted)
        found = self.keys[rows] == wanted
        vectors = self.vectors.take(rows, axis=0)
        vectors[~found] = 0
        return vectors.astype(np.float32), found
