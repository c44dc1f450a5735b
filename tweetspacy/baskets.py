"""Baskets of items as flat integer arrays: what the store loads and the miners read."""

import struct
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice, pairwise
from operator import itemgetter
from typing import Any

import numpy as np

from tweetspacy.errors import InputError

_ENCODE_STEP = 256  # Few enough baskets that their items stay in the processor's cache.


@dataclass(frozen=True, eq=False)
class Baskets:
    """Basket `b` is `items[offsets[b]:offsets[b + 1]]`, and item `i` is named `vocabulary[i]`."""

    offsets: np.ndarray
    """int64, one more than there are baskets."""
    items: np.ndarray
    """int32."""
    vocabulary: Sequence[Any]

    @classmethod
    def encode(cls, baskets: Iterable[Iterable[Hashable]]) -> "Baskets":
        """Number the items in order of first appearance, reading `baskets` once."""
        if isinstance(baskets, Baskets):
            return baskets
        numbers: dict[Hashable, int] = defaultdict(count().__next__)
        items, offsets = bytearray(), bytearray(8)
        stream = iter(baskets)
        while True:
            flat: list[Hashable] = []
            ends = []
            for basket in islice(stream, _ENCODE_STEP):
                if isinstance(basket, str):
                    raise InputError(f"The basket {basket[:40]!r} is a text: split it into items.")
                flat += basket if type(basket) is list else list(basket)
                ends.append(len(flat))
            if not ends:
                break
            offsets += (np.array(ends, np.int64) + len(items) // 4).tobytes()
            # itemgetter is the quickest bulk lookup, but gives a tuple only for two or more keys.
            found = itemgetter(*flat)(numbers) if len(flat) > 1 else [numbers[i] for i in flat]
            items += struct.Struct(f"{len(flat)}i").pack(*found)
        return cls(np.frombuffer(offsets, np.int64), np.frombuffer(items, np.int32), list(numbers))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __iter__(self) -> Iterator[list[int]]:
        """Each basket's item numbers."""
        return (self.items[start:end].tolist() for start, end in pairwise(self.offsets.tolist()))

    def sizes(self) -> np.ndarray:
        """The number of items in each basket."""
        return np.diff(self.offsets)

    def counts(self) -> np.ndarray:
        """How often each item occurs."""
        counts = np.zeros(len(self.vocabulary), np.int64)
        np.add.at(counts, self.items, 1)  # bincount would first copy the items to 64 bits.
        return counts

    def select(self, chosen: np.ndarray) -> "Baskets":
        """The baskets for which the boolean array `chosen` is true."""
        sizes = self.sizes()
        items = self.items[np.repeat(chosen, sizes)]
        return Baskets(_offsets(sizes[chosen]), items, self.vocabulary)

    def keep_items(self, wanted: Callable[[Any], bool]) -> "Baskets":
        """The same baskets and numbering, with only the items whose names pass the test."""
        kept = np.fromiter(map(wanted, self.vocabulary), bool, len(self.vocabulary))[self.items]
        filled = np.flatnonzero(self.sizes())
        sizes = np.zeros(len(self), np.int64)
        sizes[filled] = np.add.reduceat(kept, self.offsets[filled], dtype=np.int32)
        return Baskets(_offsets(sizes), self.items[kept], self.vocabulary)

    def compact(self) -> "Baskets":
        """The same baskets, with unused names dropped from the vocabulary."""
        used = self.counts() > 0
        names = [self.vocabulary[item] for item in np.flatnonzero(used).tolist()]
        return Baskets(self.offsets, (np.cumsum(used, dtype=np.int32) - 1)[self.items], names)


def _offsets(sizes: np.ndarray) -> np.ndarray:
    return np.concatenate(([0], np.cumsum(sizes, dtype=np.int64)))
