"""A bounded cache that answers for all the tokens of a batch at once."""

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike
from spacy.attrs import ORTH
from spacy.strings import StringStore
from spacy.vocab import Vocab

from tweetspacy.compiled import kernel
from tweetspacy.components.base.caches import CACHE_SIZE
from tweetspacy.learning.slots import HALF, MIXER, find_slot

if TYPE_CHECKING:
    from tweetspacy.components.base.batch import Batch


class TypeTable:
    """Columns of values for each type of token. A type is a row of attributes, such as ORTH, POS.

    `compute` gets a list for each attribute, with the batch's new types, and returns a sequence
    for each of `dtypes`. A full table drops the two thirds of its types that were least used.
    """

    def __init__(
        self, compute: Callable[..., Iterable[Any]], *dtypes: DTypeLike, size: int = CACHE_SIZE
    ) -> None:
        self.compute = compute
        self.dtypes = dtypes
        self.size = size
        self._lock = threading.Lock()
        self._reset(0)

    def lookup(self, tokens: np.ndarray, *context: Any) -> list[np.ndarray]:
        """Each column's value for each token. `tokens` is a uint64 array with a row a token.

        `compute` gets any `context` as its first arguments.
        """
        numbers, firsts = np.empty(len(tokens), np.int64), np.empty(len(tokens), np.int64)
        with self._lock:
            try:
                while (new := _number(tokens, *self._index, self._used, numbers, firsts)) < 0:
                    self._make_room(len(tokens))
                if new:
                    self._add(tokens.take(firsts[:new], axis=0), context)
            except BaseException:
                self._reset(0)  # After an error or Ctrl-C, the index may be ahead of the columns.
                raise
            return [column.take(numbers, axis=0) for column in self._columns]

    def _reset(self, size: int) -> None:
        slots = np.zeros(2 << size.bit_length(), np.int32)
        self._index = slots, np.empty(size, np.uint64), np.zeros(size, np.int64)
        self._columns = [np.empty(size, dtype) for dtype in self.dtypes]
        self._used = 0

    def _make_room(self, tokens: int) -> None:
        """Drop the least used types or, if that has not been enough, make the table larger."""
        (_, marks, uses), columns, most = self._index, self._columns, self.size // 3
        kept = np.argsort(-uses[: self._used], kind="stable")[:most]
        size = self.size if self._used > most or not len(marks) else most + tokens
        self._reset(size)
        if size == len(marks):  # New memory would have to be paged in.
            self._columns = columns
        scratch = np.empty(len(kept), np.int64)
        self._used = _number(marks[kept].reshape(-1, 1), *self._index, 0, scratch, scratch)
        self._index[2][: len(kept)] = uses[kept] // 2
        for column, old in zip(self._columns, columns, strict=True):
            column[: len(kept)] = old[kept]

    def _add(self, types: np.ndarray, context: tuple[Any, ...]) -> None:
        start, end = self._used, self._used + len(types)
        found = self.compute(*context, *types.T.tolist())
        for column, values in zip(self._columns, found, strict=True):
            is_array = isinstance(values, np.ndarray)
            column[start:end] = values if is_array else np.fromiter(values, column.dtype)
        self._used = end

    def __getstate__(self) -> tuple[Any, ...]:
        return self.compute, self.dtypes, self.size

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        TypeTable.__init__(self, state[0], *state[1], size=state[2])


def by_type(describe: Callable[..., tuple[Any, ...]], *dtypes: DTypeLike) -> TypeTable:
    """A table of what `describe` says of one type at a time: a value for each of `dtypes`."""
    return TypeTable(partial(_columns, describe), *dtypes)


class ByType:
    """Calls a function once for each word type, and gives its results for every token of a batch.

    `describe` gets a string for each of `attrs`, and returns a tuple with a value for each of
    `dtypes`.
    """

    def __init__(
        self,
        describe: Callable[..., tuple[Any, ...]],
        *dtypes: DTypeLike,
        attrs: Sequence[int] = (ORTH,),
    ) -> None:
        self._attrs = attrs
        self._table = TypeTable(partial(_spelled, describe), *dtypes)

    def __call__(self, batch: "Batch", tokens: np.ndarray | None = None) -> list[np.ndarray]:
        """An array for each of `dtypes`, over all the tokens or those at these positions."""
        types = batch.read(*self._attrs)
        return self._table.lookup(types if tokens is None else types[tokens], batch.vocab.strings)


def _spelled(
    describe: Callable[..., tuple[Any, ...]], strings: StringStore, *attributes: list[int]
) -> Iterable[Any]:
    return _columns(describe, *(map(strings.__getitem__, own) for own in attributes))


def restore(vocab: Vocab, texts: np.ndarray) -> None:
    """Add back the strings of cached hashes, which a memory zone may have taken away.

    `texts` is a column with None for a string that the token itself brings along.
    """
    for text in filter(None, texts.tolist()):
        vocab.strings.add(text)


def _columns(describe: Callable[..., tuple[Any, ...]], *attributes: Iterable[Any]) -> Iterable[Any]:
    return zip(*map(describe, *attributes, strict=True), strict=True)


@kernel()
def _number(
    tokens: np.ndarray,
    slots: np.ndarray,
    marks: np.ndarray,
    uses: np.ndarray,
    used: int,
    numbers: np.ndarray,
    firsts: np.ndarray,
) -> int:
    """Number the tokens by type, and note where new types first occur. Return how many, or -1.

    A type is known by a 64-bit hash, as a string is in spaCy, and one attribute is its own hash.
    """
    new, mask = 0, len(slots) - 1
    for token in range(len(tokens)):
        mark = np.uint64(0)
        for attribute in range(tokens.shape[1]):
            mark = (mark ^ (mark >> HALF)) * MIXER + tokens[token, attribute]
        slot = find_slot(slots, mask, marks, mark)
        if slots[slot] == 0:
            if used + new == len(marks):
                return -1
            marks[used + new] = mark
            firsts[new] = token
            new += 1
            slots[slot] = used + new
        numbers[token] = slots[slot] - 1
        uses[numbers[token]] += 1
    return new
