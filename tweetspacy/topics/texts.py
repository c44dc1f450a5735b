"""Turn baskets into what is clustered: the terms of each text, and a vector of its subject."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tweetspacy.values.baskets import Baskets

Parts = Callable[[str], Iterable[str]]
"""Gives the words inside an item, as `stay` and `home` are inside `#stayhome`."""
Subjects = Callable[[Sequence[str]], np.ndarray]
"""Gives a vector for each word. Their sum over a text is the text's subject."""


class Texts(NamedTuple):
    """A row for each text."""

    terms: sparse.csr_array
    """1 where the text holds the term."""
    vectors: np.ndarray
    """Of length 1, or 0 for a text that the encoder cannot read."""

    @property
    def has_terms(self) -> np.ndarray:
        return np.diff(self.terms.indptr) > 0

    def take(self, rows: np.ndarray) -> Texts:
        return Texts(self.terms[rows], self.vectors[rows])

    def with_shared_terms(self) -> Texts:
        """Without the terms that no two of the texts share."""
        return Texts(self.terms[:, np.flatnonzero(self.terms.sum(axis=0) > 1)], self.vectors)


class Reader:
    """Reads baskets by the terms of a sample, so that its size does not follow the corpus's."""

    def __init__(
        self, sample: Baskets, readable: np.ndarray, parts: Parts, subjects: Subjects
    ) -> None:
        """`readable` says which baskets are in a language that `subjects` knows."""
        spelt = Baskets.encode(list(dict.fromkeys([i, *parts(i)])) for i in sample.vocabulary)
        counts = _ones(sample.matrix() @ spelt.matrix()).sum(axis=0)
        seen = np.flatnonzero(counts)
        self._terms_of_items = spelt.matrix()[:, seen]
        self._shared = np.flatnonzero(counts[seen] > 1)
        self._vectors = subjects([spelt.vocabulary[term] for term in seen.tolist()])
        self._centre = np.zeros(self._vectors.shape[1], np.float32)
        if readable.any():
            self._centre = self.read(sample, readable).vectors[readable].mean(axis=0)

    def read(self, baskets: Baskets, readable: np.ndarray) -> Texts:
        """The baskets are numbered as the sample's are. What all texts share is taken out."""
        terms = _ones(baskets.matrix() @ self._terms_of_items)
        vectors = unit(terms @ self._vectors)
        vectors = unit(vectors - self._centre) * (readable & vectors.any(axis=1))[:, None]
        return Texts(terms[:, self._shared], vectors)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each row scaled to length 1. A row of zeros stays so."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def membership(labels: np.ndarray, groups: int) -> sparse.csr_array:
    """A row for each group, with 1 at its members. A label under 0 is in no group."""
    members = np.flatnonzero(labels >= 0)
    entries = (np.ones(len(members), np.float32), (labels[members], members))
    return sparse.csr_array(entries, shape=(groups, len(labels)))


def _ones(counts: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array(counts > 0, dtype=np.float32)
