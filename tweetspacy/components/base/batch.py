"""The tokens of many texts as flat arrays, with or without Docs behind them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any, TypeVar

import numpy as np
from spacy.attrs import NORM, ORTH, SPACY
from spacy.tokens import Doc
from spacy.vocab import Vocab

from tweetspacy.contributions import Rows

T = TypeVar("T")


class Batch:
    """What the built-in components read and write: token attributes, and two dicts a text."""

    vocab: Vocab
    cats: list[dict[str, float]]
    user_data: list[dict[Any, Any]]

    def __init__(self, lengths: Iterable[int]) -> None:
        self.bounds = list(accumulate(lengths, initial=0))
        """Text `i` has the tokens from `bounds[i]` up to `bounds[i + 1]`."""

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def offsets(self) -> np.ndarray:
        """`bounds`, as an array."""
        return np.array(self.bounds, np.int64)

    def read(self, *attrs: int) -> np.ndarray:
        """A new uint64 array with a row a token and a column an attribute."""
        raise NotImplementedError

    def write(self, attrs: Sequence[int], values: np.ndarray) -> None:
        """Set attributes from an array such as `read` gives. One attribute may be a flat array."""
        raise NotImplementedError

    def split(self, values: Sequence[T]) -> Iterator[Sequence[T]]:
        """Cut one value a token into one slice a text."""
        return (values[start:end] for start, end in pairwise(self.bounds))

    def owners(self, tokens: np.ndarray) -> np.ndarray:
        """The text that each of these tokens is in."""
        return self.offsets[1:].searchsorted(tokens, side="right")


class DocBatch(Batch):
    """Reads and writes its Docs."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        super().__init__(map(len, docs))
        self.docs = docs

    @property
    def vocab(self) -> Vocab:  # type: ignore[override]
        return self.docs[0].vocab

    @property
    def cats(self) -> list[dict[str, float]]:  # type: ignore[override]
        return [doc.cats for doc in self.docs]

    @property
    def user_data(self) -> list[dict[Any, Any]]:  # type: ignore[override]
        return [doc.user_data for doc in self.docs]

    def read(self, *attrs: int) -> np.ndarray:
        wanted: Any = attrs
        arrays = [doc.to_array(wanted) for doc in self.docs] or [np.empty(0, np.uint64)]
        return (arrays[0] if len(arrays) == 1 else np.concatenate(arrays)).reshape(-1, len(attrs))

    def write(self, attrs: Sequence[int], values: np.ndarray) -> None:
        wanted: Any = attrs
        rows: Any = values.reshape(-1, len(attrs))
        for doc, (start, end) in zip(self.docs, pairwise(self.bounds), strict=True):
            if end > start:
                doc.from_array(wanted, rows[start:end])


class _Columns:
    """Token attributes, each fetched on its first use and then kept."""

    def __init__(self, fetch: Callable[..., np.ndarray]) -> None:
        self._fetch = fetch
        self._kept: dict[int, np.ndarray] = {}

    def read(self, attrs: Sequence[int], batch: Batch) -> np.ndarray:
        if missing := [attr for attr in attrs if attr not in self._kept]:
            self.write(missing, self._fetch(batch, *missing))
        return np.stack([self._kept[attr] for attr in attrs], axis=1)

    def write(self, attrs: Sequence[int], values: np.ndarray) -> None:
        self._kept.update(zip(attrs, values.reshape(-1, len(attrs)).T, strict=True))


class SharedBatch(DocBatch):
    """Reads each attribute once. It is for Docs that nothing else can change meanwhile."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        super().__init__(docs)
        self._columns = _Columns(DocBatch.read)

    def read(self, *attrs: int) -> np.ndarray:
        return self._columns.read(attrs, self)

    def write(self, attrs: Sequence[int], values: np.ndarray) -> None:
        super().write(attrs, values)
        self._columns.write(attrs, values)


class TextBatch(Batch):
    """Stands in for Docs that nobody would see. It has no lexemes, and so is much cheaper."""

    def __init__(self, vocab: Vocab, lengths: Sequence[int], tokens: np.ndarray) -> None:
        """`tokens` has the columns ORTH and SPACY."""
        super().__init__(lengths)
        self.vocab = vocab
        self.cats = [{} for _ in lengths]
        self.user_data = [{} for _ in lengths]
        self._columns = _Columns(TextBatch._unset)
        self.write([ORTH, SPACY], tokens)

    def read(self, *attrs: int) -> np.ndarray:
        return self._columns.read(attrs, self)

    def write(self, attrs: Sequence[int], values: np.ndarray) -> None:
        self._columns.write(attrs, values)

    def _unset(self, *attrs: int) -> np.ndarray:
        """What a new Doc has: zeros, and spaCy's own norms."""
        values = np.zeros((self.bounds[-1], len(attrs)), np.uint64)
        if NORM in attrs:
            orths, places = np.unique(self.read(ORTH).ravel(), return_inverse=True)
            norms = np.array([self.vocab[orth].norm for orth in orths.tolist()], np.uint64)
            values[:, attrs.index(NORM)] = norms[places]
        return values


@dataclass(frozen=True)
class Collect:
    """A contribution's `collect` that can also be given any `Batch`, through `rows`."""

    rows: Callable[[Batch], Rows]

    def __call__(self, docs: Sequence[Doc]) -> Rows:
        return self.rows(DocBatch(docs))
