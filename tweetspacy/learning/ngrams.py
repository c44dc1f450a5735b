"""Hashed word and character n-grams: the one featurizer that all models share.

Words are what lies between spaces, so callers clean, lower-case and tokenize first. No n-gram
crosses a newline. Hashes come from code points alone, and so are the same on every machine.
Changing them would break every saved model.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations_with_replacement
from typing import Any, NamedTuple, Self

import numpy as np

from tweetspacy.compiled import ONE_TWEET, kernel
from tweetspacy.errors import ConfigError
from tweetspacy.learning.slots import HALF, MIXER, find_slot

MAX_ORDER = 8
MAX_BITS = 26

_RANGES = [(0, 0), *combinations_with_replacement(range(1, MAX_ORDER + 1), 2)]
_SPACE, _NEWLINE = ord(" "), ord("\n")
_WORD_SEED = np.uint64(0x243F6A8885A308D3)
_CHAR_SEED = np.uint64(0x13198A2E03707344)


class Sparse(NamedTuple):
    """A CSR matrix with a row a text. Within a row, columns come in order of first sight."""

    indptr: np.ndarray
    indices: np.ndarray
    data: np.ndarray
    width: int

    def to_scipy(self) -> Any:
        """A copy that scikit-learn can fit on."""
        from scipy.sparse import csr_matrix

        shape = (len(self.indptr) - 1, self.width)
        return csr_matrix((self.data, self.indices, self.indptr), shape=shape).sorted_indices()

    def dot(self, table: np.ndarray) -> np.ndarray:
        """This matrix times a float32 or int8 table that has a row for each column."""
        if table.ndim != 2 or len(table) != self.width:
            raise ValueError(f"Expected a table of {self.width} rows, got shape {table.shape}.")
        result = np.zeros((len(self.indptr) - 1, table.shape[1]), dtype=np.float32)
        _dot(self.indptr, self.indices, self.data, table, result)
        return result


@dataclass(frozen=True)
class Ngrams:
    """Which n-grams to take, each as (shortest, longest), and `2 ** bits` columns to hash into.

    Character n-grams see one space on each side of a word, and go on into the next word when
    `across` is set.
    """

    words: tuple[int, int] = (0, 0)
    chars: tuple[int, int] = (0, 0)
    across: bool = False
    bits: int = 20

    def __post_init__(self) -> None:
        for sizes in (self.words, self.chars):
            if sizes not in _RANGES:
                raise ConfigError(
                    f"Bad n-gram range {sizes}. Give the shortest and the longest, "
                    f"from 1 to {MAX_ORDER}, or [0, 0] for none."
                )
        if not (isinstance(self.bits, int) and 1 <= self.bits <= MAX_BITS):
            raise ConfigError(f"Bad n-gram bits {self.bits}. Choose from 1 to {MAX_BITS}.")

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The inverse of `dataclasses.asdict`, after a trip through JSON or a config."""
        fields: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value for name, value in data.items()
        }
        return cls(**fields)

    @property
    def width(self) -> int:
        return 1 << self.bits

    def occurrences(self, texts: Sequence[str]) -> Sparse:
        """An entry of 1 for every occurrence, repeats included. Enough for `dot`, and quicker."""
        indptr, indices = self._hash(texts)
        return Sparse(indptr, indices, np.ones(len(indices), dtype=np.float32), self.width)

    def counts(self, texts: Sequence[str]) -> Sparse:
        """How often each column occurs in each text."""
        indptr, indices = self._hash(texts)
        data = np.empty(len(indices), dtype=np.float32)
        longest = int(np.diff(indptr).max(initial=0))
        slots = np.empty(2 << longest.bit_length(), dtype=np.int32)
        size = _merge(indptr, indices, data, slots)
        return Sparse(indptr, indices[:size], data[:size], self.width)

    def _hash(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        points, ends = _encode(texts)
        orders = sum(high - low + 1 for low, high in (self.words, self.chars) if high)
        indptr = np.zeros(len(texts) + 1, dtype=np.int64)
        indices = np.empty(orders * len(points), dtype=np.int32)
        shift = np.uint64(64 - self.bits)
        recent = np.empty(MAX_ORDER, dtype=np.uint64)
        _scan(points, ends, *self.words, *self.chars, self.across, shift, recent, indptr, indices)
        return indptr, indices[: indptr[-1]]


def word_hashes(words: Sequence[str]) -> np.ndarray:
    """A 64-bit hash of each word."""
    hashes = np.empty(len(words), dtype=np.uint64)
    _hash_words(*_encode(words), hashes)
    return hashes


def _encode(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """All the code points, with every line wrapped in spaces, and where each text ends."""
    padded = [f" {text} ".replace("\n", " \n ") for text in texts]
    points = np.frombuffer("".join(padded).encode("utf-32-le", "surrogatepass"), dtype="<u4")
    return points, np.fromiter(accumulate(map(len, padded)), np.int64, len(padded))


@kernel(inline="always")
def _extend(state: Any, value: Any) -> Any:
    return (((state << HALF) | (state >> HALF)) ^ value) * MIXER


@kernel()
def _scan(
    points: np.ndarray,
    ends: np.ndarray,
    word_low: int,
    word_high: int,
    char_low: int,
    char_high: int,
    across: bool,
    shift: np.uint64,
    recent: np.ndarray,
    indptr: np.ndarray,
    indices: np.ndarray,
) -> None:
    size = start = 0
    for row in range(len(ends)):
        end = ends[row]
        # recent[k] is the hash of the last k + 1 words, of which `seen` lie on this line.
        word, seen = _WORD_SEED, 0
        for i in range(start + 1, end if word_high else 0):
            if points[i] > _SPACE:
                word = _extend(word, np.uint64(points[i]))
            elif points[i - 1] > _SPACE:
                seen += seen < word_high
                for k in range(seen - 1, -1, -1):
                    recent[k] = _extend(recent[k - 1], word) if k else word
                    if k + 1 >= word_low:
                        indices[size] = recent[k] >> shift
                        size += 1
                word = _WORD_SEED
            elif points[i] == _NEWLINE:
                seen = 0
        for i in range(start, end - 1 if char_high else 0):
            if points[i] <= _SPACE and points[i + 1] <= _SPACE:
                continue
            state = _CHAR_SEED
            for j in range(i, i + char_high if i + char_high < end else end):
                state = _extend(state, np.uint64(points[j] if points[j] > _SPACE else _SPACE))
                if j - i + 1 >= char_low:
                    indices[size] = state >> shift
                    size += 1
                inner_gap = j > i and points[j] <= _SPACE
                if inner_gap and (not across or j + 1 == end or points[j + 1] <= _SPACE):
                    break
        indptr[row + 1] = size
        start = end


@kernel()
def _hash_words(points: np.ndarray, ends: np.ndarray, hashes: np.ndarray) -> None:
    start = 0
    for row in range(len(ends)):
        word = _WORD_SEED
        for i in range(start + 1, ends[row] - 1):
            word = _extend(word, np.uint64(points[i]))
        hashes[row] = word
        start = ends[row]


@kernel()
def _merge(indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, slots: np.ndarray) -> int:
    """Turn repeats into counts, in place. A table sized to the row stays in the CPU's cache."""
    size = start = 0
    for row in range(1, len(indptr)):
        end, mask = indptr[row], 1
        while mask < 2 * (end - start):
            mask = 2 * mask + 1
        for slot in range(mask + 1):
            slots[slot] = 0
        for i in range(start, end):
            slot = find_slot(slots, mask, indices, indices[i])
            if slots[slot] == 0:
                slots[slot], indices[size], data[size] = size + 1, indices[i], 1
                size += 1
            else:
                data[slots[slot] - 1] += 1
        indptr[row], start = size, end
    return size


@kernel(ONE_TWEET, fastmath=True)
def _dot(
    indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, table: np.ndarray, result: np.ndarray
) -> None:
    for row in range(len(result)):
        for i in range(indptr[row], indptr[row + 1]):
            column, value = indices[i], data[i]
            for k in range(table.shape[1]):
                result[row, k] += value * table[column, k]
