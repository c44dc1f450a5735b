"""Bounded caches, so that work is done once for each word type."""

import threading
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

if TYPE_CHECKING:
    from spacy.vocab import Vocab

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

CACHE_SIZE = 100_000
_SLOTS = 2**16


class Memo(dict[K, V]):
    """A dict that computes what it lacks, and starts afresh when full.

    `map(memo.__getitem__, keys)` runs at C speed over the hits.
    """

    def __init__(self, compute: Callable[[K], V], size: int = CACHE_SIZE) -> None:
        self.compute = compute
        self.size = size

    def __missing__(self, key: K) -> V:
        if len(self) >= self.size:
            self.clear()
        value = self[key] = self.compute(key)
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.compute, self.size)


class TypeTable:
    """A row of numbers for each token type, computed for all of a batch's new types at once.

    `compute` gets the new types' strings and returns an array with a row for each.
    """

    def __init__(
        self, vocab: "Vocab", compute: Callable[[list[str]], np.ndarray], size: int = CACHE_SIZE
    ) -> None:
        self.vocab = vocab
        self.compute = compute
        self.size = size
        self._index: dict[int, int] = {}
        self._rows: np.ndarray | None = None
        # A hash and its row plus one, at a place that the hash picks: a bulk lookup with no dict.
        self._recent = np.zeros((_SLOTS, 2), dtype=np.uint64)
        self._lock = threading.Lock()

    def lookup(self, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The table, and the row in it of each string hash: `table[rows]` is a row a token."""
        slots = (hashes % _SLOTS).view(np.int64)
        with self._lock:
            if len(self._index) >= self.size:
                self._index, self._rows = {}, None
                self._recent.fill(0)
            recent = self._recent.take(slots, axis=0)
            rows = recent[:, 1].astype(np.int64) - 1
            missing = ((recent[:, 0] != hashes) | (rows < 0)).nonzero()[0]
            if len(missing) or self._rows is None:
                index, keys = self._index, hashes[missing].tolist()
                new = [key for key in dict.fromkeys(keys) if key not in index]
                if new or self._rows is None:
                    self._add(new)
                rows[missing] = list(map(index.__getitem__, keys))
                found = (hashes[missing], rows[missing].view(np.uint64) + 1)
                self._recent[slots[missing]] = np.column_stack(found)
            assert self._rows is not None
            return self._rows, rows

    def _add(self, keys: list[int]) -> None:
        strings = self.vocab.strings
        fresh = self.compute([strings[key] for key in keys] or [""])
        start, end = len(self._index), len(self._index) + len(keys)
        if self._rows is None or end > len(self._rows):
            grown = np.empty((2 * end + 1024, *fresh.shape[1:]), dtype=fresh.dtype)
            if self._rows is not None:
                grown[:start] = self._rows[:start]
            self._rows = grown
        self._rows[start:end] = fresh[: len(keys)]
        self._index.update(zip(keys, range(start, end), strict=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab, self.compute, self.size)
