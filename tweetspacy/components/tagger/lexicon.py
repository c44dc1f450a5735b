"""Learned vectors for words, affixes and shapes, stored as bytes and found by checksum."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np

from tweetspacy.components.base.caches import Memo
from tweetspacy.components.tagger.words import shape_feature, spelling_features, word_feature

_COMMON_FEATURES = 30_000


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
    def build(cls, features: Sequence[str], vectors: np.ndarray) -> Lexicon:
        """Round the vectors. Of two features with one checksum, the first is kept."""
        keys, kept = np.unique(checksums(features), return_index=True)
        return cls(keys, vectors[kept].round().clip(-127, 127).astype(np.int8))

    def embed(self, tokens: Sequence[tuple[str, str]]) -> np.ndarray:
        """An int16 vector for each key and shape: the sum of those of its features."""
        rows: list[int] = []
        starts = []
        find, find_common = self._row, self._common.__getitem__
        for key, shape in tokens:
            starts.append(len(rows))
            rows.append(find_common(shape_feature(shape)))
            if (row := find(word_feature(key))) >= 0:
                rows.append(row)
            else:
                rows += map(find_common, spelling_features(key))
        return np.add.reduceat(self._padded.take(rows, axis=0), starts, dtype=np.int16)

    def _row(self, feature: str) -> int:
        """A feature's row, or -1."""
        keys, checksum = self._keys, crc32(feature.encode())
        row = bisect_left(keys, checksum)
        return row if row < len(keys) and keys[row] == checksum else -1

    @cached_property
    def _common(self) -> Memo[str, int]:
        return Memo(self._row, _COMMON_FEATURES)

    @cached_property
    def _keys(self) -> Sequence[int]:
        return array("I", self.keys.astype(np.uint32).tobytes())

    @cached_property
    def _padded(self) -> np.ndarray:
        """The vectors, and zeros for row -1."""
        return np.pad(self.vectors, ((0, 1), (0, 0)))
