"""Bounded caches, so that work is done once for each word type."""

import re
import threading
from collections.abc import Callable, Hashable
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

if TYPE_CHECKING:
    from spacy.vocab import Vocab

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

CACHE_SIZE = 100_000
_LINK_OR_HANDLE = re.compile(r"https://t\.co/\w+|@\w+", re.ASCII).fullmatch
_SLOTS = 2**16
_BULK = 400  # Fewer tokens than this do not repay NumPy's cost for each call.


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

    `compute` gets the new types' strings and returns an array with a row for each. It must treat
    all short links alike, and all handles: they are half of the new types, and share two rows.
    """

    def __init__(
        self, vocab: "Vocab", compute: Callable[[list[str]], np.ndarray], size: int = CACHE_SIZE
    ) -> None:
        self.vocab = vocab
        self.compute = compute
        self.size = size
        self._lock = threading.Lock()
        self._reset()

    def _reset(self) -> None:
        self._index: dict[int, int] = {}
        self._shared: dict[str, int] = {}
        self._rows: np.ndarray | None = None
        self._used = 0
        # A hash and its row plus one, at a place that the hash picks: a bulk lookup with no dict.
        self._recent = np.zeros((_SLOTS, 2), dtype=np.uint64)

    def lookup(self, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The table, and the row in it of each string hash: `table[rows]` is a row a token."""
        with self._lock:
            if len(self._index) >= self.size:
                self._reset()
            rows = self._find(hashes) if len(hashes) < _BULK else self._find_in_bulk(hashes)
            assert self._rows is not None
            return self._rows, rows

    def _find(self, hashes: np.ndarray) -> np.ndarray:
        index, keys = self._index, hashes.tolist()
        new = list(dict.fromkeys(filterfalse(index.__contains__, keys)))
        if new or self._rows is None:
            self._add(new)
        return np.fromiter(map(index.__getitem__, keys), np.int64, len(keys))

    def _find_in_bulk(self, hashes: np.ndarray) -> np.ndarray:
        slots = (hashes % _SLOTS).view(np.int64)
        recent = self._recent.take(slots, axis=0)
        rows = recent[:, 1].astype(np.int64) - 1
        missing = ((recent[:, 0] != hashes) | (rows < 0)).nonzero()[0]
        rows[missing] = found = self._find(hashes[missing])
        self._recent[slots[missing]] = np.column_stack((hashes[missing], found.view(np.uint64) + 1))
        return rows

    def _add(self, keys: list[int]) -> None:
        texts: list[str] = []
        rows, shared, start = [], dict(self._shared), self._used
        for text in map(self.vocab.strings.__getitem__, keys):
            row = following = start + len(texts)
            if _LINK_OR_HANDLE(text):
                row = shared.setdefault(text[0], row)
            if row == following:
                texts.append(text)
            rows.append(row)
        if texts or self._rows is None:
            fresh, end = self.compute(texts or [""]), start + len(texts)
            if self._rows is None or end > len(self._rows):
                grown = np.empty((2 * end + 1024, *fresh.shape[1:]), dtype=fresh.dtype)
                if self._rows is not None:
                    grown[:start] = self._rows[:start]
                self._rows = grown
            self._rows[start:end] = fresh[: len(texts)]
            self._shared, self._used = shared, end
        self._index.update(zip(keys, rows, strict=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab, self.compute, self.size)
