"""Views of an author's text, and the n-grams that a model keeps of each."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np

from tweetspacy.components.profile.text import FORMS
from tweetspacy.errors import ConfigError, unknown
from tweetspacy.learning.ngrams import Ngrams, Sparse

MIN_TEXTS = 2
"""An n-gram that only one author uses says nothing about any other."""

_CHUNK = 256


@dataclass(frozen=True)
class View:
    """The n-grams of one form of the text."""

    ngrams: Ngrams
    form: str = "tokens"
    limit: int | None = None
    """Keep only this many n-grams, the most widely used."""
    penalty: float = 1
    """How hard a blend shrinks this view's weights. Short or noisy texts need more."""

    def __post_init__(self) -> None:
        if self.form not in FORMS:
            raise ConfigError(unknown("text form", self.form, FORMS))
        if not (self.limit is None or (isinstance(self.limit, int) and self.limit > 0)):
            raise ConfigError(f"Bad view limit {self.limit!r}. Give a count above 0, or null.")
        if not (isinstance(self.penalty, int | float) and self.penalty > 0):
            raise ConfigError(f"Bad view penalty {self.penalty!r}. Give a number above 0.")

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        choices = cls(Ngrams()).to_dict()
        for name in data.keys() - choices.keys():
            raise ConfigError(unknown("view setting", name, choices))
        own = dict(data)
        ngrams = {part.name: own.pop(part.name) for part in fields(Ngrams) if part.name in own}
        return cls(Ngrams.from_dict(ngrams), **own)

    def to_dict(self) -> dict[str, Any]:
        settings = asdict(self)
        return settings.pop("ngrams") | settings

    def counts(self, texts: Sequence[str]) -> Sparse:
        return self.ngrams.counts(list(map(FORMS[self.form], texts)))


@dataclass(frozen=True)
class Space:
    """A view's kept hash columns, numbered from 0. One more number stands for all the others."""

    view: View
    columns: np.ndarray

    @classmethod
    def fit(cls, view: View, texts: Sequence[str]) -> tuple[Self, Any]:
        """The space of these texts, and their counts in it as a SciPy matrix."""
        from scipy.sparse import vstack

        starts = range(0, len(texts), _CHUNK)
        counts = vstack([view.counts(texts[i : i + _CHUNK]).to_scipy() for i in starts], "csr")
        users = np.bincount(counts.indices, minlength=counts.shape[1])
        columns = np.flatnonzero(users >= MIN_TEXTS)
        columns = np.sort(columns[np.argsort(-users[columns], kind="stable")[: view.limit]])
        return cls(view, columns.astype(np.int32)), counts[:, columns]

    @cached_property
    def _numbers(self) -> np.ndarray:
        numbers = np.full(self.view.ngrams.width, len(self.columns), dtype=np.int32)
        numbers[self.columns] = np.arange(len(self.columns))
        return numbers

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.view, self.columns)

    def counts(self, texts: Sequence[str]) -> Sparse:
        found = self.view.counts(texts)
        return found._replace(indices=self._numbers[found.indices], width=len(self.columns) + 1)


def inverse_frequency(counts: Any) -> np.ndarray:
    """The smoothed IDF of each column of a SciPy matrix."""
    users = np.bincount(counts.indices, minlength=counts.shape[1])
    return (1 + np.log((1 + counts.shape[0]) / (1 + users))).astype(np.float32)


def unit_rows(matrix: Any, scales: np.ndarray) -> Any:
    """A SciPy matrix with its columns scaled, and then its rows brought to length 1."""
    parts, shape = (matrix.indices, matrix.indptr), matrix.shape
    data = matrix.data * scales.astype(np.float32)[matrix.indices]
    squares = type(matrix)((data * data, *parts), shape) @ np.ones(shape[1], dtype=np.float32)
    data /= np.repeat(np.sqrt(squares) + np.float32(1e-9), np.diff(matrix.indptr))
    return type(matrix)((data, *parts), shape)
