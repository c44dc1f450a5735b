"""A mixture model of short texts: each topic has a distribution of terms and a mean direction.

The terms are a Dirichlet multinomial mixture, as in GSDMM (Yin and Wang 2014). A text is judged
against its own topic with its own terms taken out, so a topic that explains nothing empties.
"""

import numpy as np

from tweetspacy.topics.texts import Texts, membership

SMOOTHING = 0.5
"""The count that every term starts with in every topic. More of it gives fewer topics."""
BACKGROUND = 1000
BACKGROUND_SHARE = 0.04
"""Every topic also starts with this many of the sample's terms, or this share if that is fewer."""
CONCENTRATION = 6.0
"""What a cosine of 1 with a topic's mean direction adds to the log-likelihood."""
ROUNDS = 12

_EMPTY = 1e-30
_SHORTEST = 0.01


class Mixture:
    """The topics that these labels give. They count from 0."""

    def __init__(self, texts: Texts, labels: np.ndarray) -> None:
        members = membership(labels, labels.max() + 1)
        usual = texts.terms.sum(axis=0) * min(BACKGROUND / texts.terms.nnz, BACKGROUND_SHARE)
        self._texts, self._labels = texts, labels
        self._sizes = members.sum(axis=1)
        self._counts = (members @ texts.terms).toarray() + SMOOTHING + usual
        self._totals = self._counts.sum(axis=1)
        self._directions = members @ texts.vectors

    def scores(self, texts: Texts) -> np.ndarray:
        """The log-likelihood of each text, a row, with each topic, a column."""
        of_terms = texts.terms @ np.log(self._counts / self._totals[:, None]).T
        cosines = texts.vectors @ self._directions.T / _lengths(self._directions)
        return of_terms + CONCENTRATION * cosines + self._log_shares(self._sizes)

    def held_out_scores(self) -> np.ndarray:
        """The `scores` of the fitted texts, each as if it had been left out of the fit."""
        (terms, vectors), own = self._texts, self._labels
        lengths = np.diff(terms.indptr)
        rows = np.repeat(np.arange(len(own)), lengths)
        of_terms = np.bincount(rows, np.log(self._counts[own[rows], terms.indices] - 1), len(own))
        of_terms = of_terms - lengths * np.log(self._totals[own] - lengths)
        rest = self._directions[own] - vectors
        cosines = (vectors * rest).sum(axis=1) / _lengths(rest)
        scores = self.scores(self._texts)
        shares = self._log_shares(self._sizes[own] - 1)
        scores[np.arange(len(own)), own] = of_terms + CONCENTRATION * cosines + shares
        return scores

    def _log_shares(self, sizes: np.ndarray) -> np.ndarray:
        return np.log(np.maximum(sizes / len(self._labels), _EMPTY))


def refine(texts: Texts, labels: np.ndarray) -> np.ndarray:
    """Move each text to its likeliest topic, in rounds. A topic may lose all its texts."""
    for _ in range(ROUNDS):
        before, labels = labels, Mixture(texts, labels).held_out_scores().argmax(axis=1)
        if np.array_equal(before, labels):
            break
    return labels


def gains(texts: Texts, labels: np.ndarray) -> np.ndarray:
    """For each topic, how much better the topics predict its texts' terms than no topics do.

    It is a held-out log-likelihood ratio, which is about 0 or less where words meet by chance.
    """
    words = Texts(texts.terms, texts.vectors[:, :0])
    with_topics = Mixture(words, labels).held_out_scores()[np.arange(len(labels)), labels]
    without = Mixture(words, np.zeros_like(labels)).held_out_scores()[:, 0]
    return np.bincount(labels, with_topics - without)


def _lengths(vectors: np.ndarray) -> np.ndarray:
    return np.maximum(np.linalg.norm(vectors, axis=1), _SHORTEST)
