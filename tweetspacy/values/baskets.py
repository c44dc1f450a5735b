"""Baskets of items as flat integer arrays: what the store loads and the miners read."""

import struct
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import compress, count, islice, pairwise, repeat
from operator import iadd, itemgetter
from typing import TYPE_CHECKING, Any

import numpy as np

from tweetspacy.errors import InputError

if TYPE_CHECKING:
    from scipy import sparse

_ENCODE_STEP = 1024  # Few enough baskets that their items stay in the processor's cache.
_BLOCK = 1 << 13


class Numbering:
    """Numbers items in order of first appearance."""

    def __init__(self) -> None:
        self.numbers: dict[Hashable, int] = defaultdict(count().__next__)

    def __call__(self, items: list[Any]) -> bytes:
        """The items' numbers, as int32."""
        numbers = self.numbers
        # itemgetter is the quickest bulk lookup, but gives a tuple only for two or more keys.
        found = itemgetter(*items)(numbers) if len(items) > 1 else [numbers[i] for i in items]
        return _int32(found, len(numbers))


@dataclass(frozen=True, eq=False)
class Baskets:
    """Basket `b` is `items[offsets[b]:offsets[b + 1]]`, and item `i` is named `vocabulary[i]`."""

    offsets: np.ndarray
    """int64, one more than there are baskets."""
    items: np.ndarray
    """int32."""
    vocabulary: Sequence[Any]

    @classmethod
    def encode(
        cls, baskets: Iterable[Iterable[Hashable]], numbering: Numbering | None = None
    ) -> Baskets:
        """Number the items in order of first appearance, reading `baskets` once."""
        if isinstance(baskets, Baskets):
            return baskets
        numbering = numbering or Numbering()
        items, sizes = bytearray(), bytearray()
        stream = iter(baskets)
        # This is most of the time that mining takes, so no Python code runs for each basket.
        while step := list(islice(stream, _ENCODE_STEP)):
            lists: list[Any] = step if set(map(type, step)) <= {list, tuple} else _as_lists(step)
            flat: list[Hashable] = reduce(iadd, lists, [])
            items += numbering(flat)
            sizes += _int32(tuple(map(len, lists)), len(flat) + 1)
        offsets = _offsets(np.frombuffer(sizes, np.int32))
        return cls(offsets, np.frombuffer(items, np.int32), list(numbering.numbers))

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

    def matrix(self) -> "sparse.csr_array":
        """A row a basket and a column an item, with 1 where the basket holds the item."""
        from scipy import sparse

        parts = (np.ones(len(self.items), np.float32), self.items, self.offsets)
        return sparse.csr_array(parts, shape=(len(self), len(self.vocabulary)), copy=True)

    def select(self, chosen: np.ndarray) -> Baskets:
        """The baskets for which the boolean array `chosen` is true."""
        sizes = self.sizes()
        items = self.items[np.repeat(chosen, sizes)]
        return Baskets(_offsets(sizes[chosen]), items, self.vocabulary)

    def take(self, numbers: np.ndarray) -> Baskets:
        """The baskets of these numbers, in this order."""
        sizes = self.offsets[numbers + 1] - self.offsets[numbers]
        offsets = _offsets(sizes)
        places = np.repeat(self.offsets[numbers] - offsets[:-1], sizes) + np.arange(offsets[-1])
        return Baskets(offsets, self.items[places], self.vocabulary)

    def keep_items(
        self, wanted: Callable[[Any], bool], chosen: np.ndarray | None = None
    ) -> Baskets:
        """The same baskets, with only the items that occur and whose names pass the test.

        With `chosen` it is `select` and then this, without the copy in between.
        """
        occurs = np.zeros(len(self.vocabulary), bool)
        for block in self._blocks(chosen):
            occurs[block.items] = True
        used = np.flatnonzero(occurs)
        names = list(map(self.vocabulary.__getitem__, used.tolist()))
        passed = list(map(wanted, names))
        kept = used[np.array(passed, bool)]
        codes = np.full(len(self.vocabulary), -1, np.int32)
        codes[kept] = np.arange(len(kept))
        return self._recode(codes, list(compress(names, passed)), chosen)

    def renumber(self, vocabulary: Sequence[Any]) -> Baskets:
        """The same baskets, numbered by another vocabulary and without the items that it lacks."""
        numbers = dict(zip(vocabulary, count()))
        codes = np.fromiter(map(numbers.get, self.vocabulary, repeat(-1)), np.int32)
        return self._recode(codes, vocabulary)

    def renamed(self, name: Callable[[Any], str]) -> Baskets:
        """The items under new names, numbered in sorted order. Those that share one are merged."""
        names = Baskets(self.offsets, self.items, list(map(name, self.vocabulary)))
        vocabulary = sorted(set(names.vocabulary))
        held = names.renumber(vocabulary).matrix()
        held.sum_duplicates()
        return Baskets(held.indptr.astype(np.int64), held.indices.astype(np.int32), vocabulary)

    def _recode(
        self, codes: np.ndarray, vocabulary: Sequence[Any], chosen: np.ndarray | None = None
    ) -> Baskets:
        items, sizes = bytearray(), [np.zeros(0, np.int64)]
        for block in self._blocks(chosen):
            coded = codes.take(block.items)
            kept = np.flatnonzero(coded >= 0)
            items += coded.take(kept).tobytes()
            sizes.append(np.diff(kept.searchsorted(block.offsets)))
        return Baskets(_offsets(np.concatenate(sizes)), np.frombuffer(items, np.int32), vocabulary)

    def _blocks(self, chosen: np.ndarray | None) -> Iterator[Baskets]:
        """All the baskets or the chosen ones, in parts whose temporary arrays stay small."""
        for start in range(0, len(self), _BLOCK):
            offsets = self.offsets[start : start + _BLOCK + 1]
            if chosen is None or chosen[start : start + _BLOCK].any():
                block = Baskets(offsets - offsets[0], self.items[offsets[0] : offsets[-1]], ())
                yield block if chosen is None else block.select(chosen[start : start + _BLOCK])


def _as_lists(baskets: list[Any]) -> list[list[Hashable]]:
    for basket in baskets:
        if isinstance(basket, str):
            raise InputError(f"The basket {basket[:40]!r} is a text: split it into items.")
    return list(map(list, baskets))


def _int32(values: Sequence[int], below: int) -> bytes:
    """Whole numbers as bytes, several times quicker than `np.array` converts them."""
    if below <= 256:
        return np.frombuffer(bytearray(values), np.uint8).astype(np.int32).tobytes()
    return struct.Struct(f"{len(values)}i").pack(*values)


def _offsets(sizes: np.ndarray) -> np.ndarray:
    return np.concatenate(([0], np.cumsum(sizes, dtype=np.int64)))
