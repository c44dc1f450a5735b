"""The tokens of many Docs as flat arrays."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, TypeVar

import numpy as np
from spacy.tokens import Doc

T = TypeVar("T")


class Batch:
    """Native token attributes of some Docs, end to end, as one uint64 array an attribute."""

    def __init__(self, docs: Sequence[Doc], attrs: Sequence[int]) -> None:
        self.docs = docs
        wanted: list[int | str] = list(attrs)
        arrays = [doc.to_array(wanted) for doc in docs]
        self._bounds = list(accumulate(map(len, arrays), initial=0))
        self.offsets = np.array(self._bounds, dtype=np.int64)
        """Doc `i` has the tokens from `offsets[i]` up to `offsets[i + 1]`."""
        joined = arrays[0] if len(arrays) == 1 else np.concatenate(arrays)
        self.columns: Any = joined.reshape(-1, len(wanted)).T.copy()
        """One row for each attribute asked for, in order."""

    def split(self, values: Sequence[T]) -> Iterator[Sequence[T]]:
        """Cut one value a token into one slice a Doc."""
        return (values[start:end] for start, end in pairwise(self._bounds))

    def write(self, attrs: Sequence[int], values: np.ndarray) -> None:
        """Set attributes from a uint64 array with a row a token and a column an attribute."""
        wanted: list[int | str] = list(attrs)
        rows: Any = values.reshape(-1, len(wanted))
        for doc, (start, end) in zip(self.docs, pairwise(self._bounds), strict=True):
            if end > start:
                doc.from_array(wanted, rows[start:end])
