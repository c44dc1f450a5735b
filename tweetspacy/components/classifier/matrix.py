"""The features of many texts, in the factored form that keeps training within memory."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator

from tweetspacy.components.base import Batch, ByType
from tweetspacy.components.classifier.features import LETTER_WEIGHT, arrange, canonical, features_of
from tweetspacy.components.classifier.linear import meaning_of
from tweetspacy.components.encoder.network.interface import Encoder
from tweetspacy.learning.ngrams import Sparse

Batcher = Callable[[Sequence[Any]], Batch]
"""Makes a batch of some texts or Docs."""

_TEXTS_AT_ONCE = 2000


class Tokens:
    """Reads texts in batches, and numbers their canonical words. Whitespace is 0."""

    def __init__(self, batcher: Batcher) -> None:
        self.words = {"": 0}
        self._batcher = batcher
        self._numbers = ByType(self._number, np.int32)

    def read(self, items: Sequence[Any]) -> Iterator[tuple[Batch, np.ndarray]]:
        for start in range(0, len(items), _TEXTS_AT_ONCE):
            batch = self._batcher(items[start : start + _TEXTS_AT_ONCE])
            yield batch, self._numbers(batch)[0]

    def keys(self, items: Sequence[Any]) -> list[bytes]:
        """What is equal for copies of a text, and empty for a text with no word."""
        keys = []
        for batch, numbers in self.read(items):
            kept = np.flatnonzero(numbers)
            words = numbers[kept]
            keys += [words[a:b].tobytes() for a, b in pairwise(kept.searchsorted(batch.offsets))]
        return keys

    def _number(self, text: str) -> tuple[int]:
        return (self.words.setdefault(canonical(text), len(self.words)),)


class Features(LinearOperator):
    """A row a text. The columns are `2 ** bits` for n-grams, then those of `meaning`, then a 1.

    A word's twenty letter n-grams are kept once for the word, and not for each use of it.
    `meaning` is centred, and each of its `parts` has rows of length 1 on average.
    """

    def __init__(self, tokens: Tokens, items: Sequence[Any], encoder: Encoder | None) -> None:
        numbers, lengths, done = [], [], 0
        self.meaning, self.parts = np.empty((len(items), 0), np.float32), []
        for batch, own in tokens.read(items):
            numbers.append(own)
            lengths.append(np.diff(batch.offsets))
            if encoder:
                parts = meaning_of(batch, encoder)
                if not done:
                    self.parts = [part.shape[1] for part in parts]
                    self.meaning = np.empty((len(items), sum(self.parts)), np.float32)
                self.meaning[done : done + len(batch)] = np.hstack(parts)
                done += len(batch)
        self._count(list(tokens.words), np.concatenate(numbers), np.concatenate([[0], *lengths]))
        self._standardize()
        super().__init__(np.float32, (len(items), self.width + len(self.centre) + 1))

    def _count(self, words: Sequence[str], numbers: np.ndarray, lengths: np.ndarray) -> None:
        bits = int(np.clip((8 * len(numbers)).bit_length(), 16, 20))
        ids, whole, letters = features_of(words, bits)
        uses, pairs = arrange(ids[numbers], lengths.cumsum(), bits)
        self.width = 1 << bits
        self._words = _csr(uses._replace(indices=numbers[uses.indices], width=len(words)))
        self._pairs = _csr(pairs)
        self._spelling = whole.to_scipy() + np.float32(LETTER_WEIGHT) * letters.to_scipy()
        self._spelled = self._spelling.sign()
        # All of a text's words and pairs have one value.
        self._values = np.append(uses.data, np.float32(1))[uses.indptr[:-1]]

    def _standardize(self) -> None:
        self.centre = self.meaning.mean(axis=0, dtype=np.float64).astype(np.float32)
        self.meaning -= self.centre
        squares = np.einsum("ij,ij->j", self.meaning, self.meaning)
        totals = [part.sum() for part in np.split(squares, np.cumsum(self.parts))[:-1]]
        self.scales = np.sqrt(len(self.meaning) / (np.repeat(totals, self.parts) + 1e-6))
        self.meaning *= self.scales.astype(np.float32)
        uses = self._words.T @ self._values
        ngrams = self._spelling.power(2).T @ uses + self._pairs.T @ self._values
        self.squares = np.concatenate([ngrams, squares * self.scales**2, [len(self.meaning)]])

    def users(self, weights: np.ndarray) -> np.ndarray:
        """For each n-gram, the sum of a weight over the texts that have it."""
        shares = (weights / self._values).astype(np.float32)
        return self._spelled.T @ (self._words.T @ shares) + self._pairs.T @ shares

    def _matvec(self, weights: np.ndarray) -> np.ndarray:
        ngrams, meaning, bias = np.split(weights, [self.width, -1])
        words = self._words @ (self._spelling @ ngrams)
        return words + self._pairs @ ngrams + self.meaning @ meaning + bias

    def _rmatvec(self, errors: np.ndarray) -> np.ndarray:
        ngrams = self._spelling.T @ (self._words.T @ errors) + self._pairs.T @ errors
        return np.concatenate([ngrams, errors @ self.meaning, [errors.sum()]])


def _csr(matrix: Sparse) -> sparse.csr_matrix:
    """With no copy, and so with its columns unsorted."""
    shape = (len(matrix.indptr) - 1, matrix.width)
    return sparse.csr_matrix((matrix.data, matrix.indices, matrix.indptr), shape)
