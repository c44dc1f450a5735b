"""What tells a topic from the rest: its terms as they were written, and its most typical texts."""

import re
from collections.abc import Sequence

import numpy as np

from tweetspacy.mining.significance import likelihood_ratio
from tweetspacy.topics.texts import membership
from tweetspacy.values.baskets import Baskets

TERMS = 10
NAME_TERMS = 3

_SHORT_TEXT = 6
_ONE_IN_TWENTY = 3.84
_NOT_LETTERS = re.compile(r"[\W_]")


class Descriptions:
    """For each topic, how telling each item is: Dunning's G squared against all other texts."""

    def __init__(self, sample: Baskets, labels: np.ndarray, topics: int) -> None:
        """A label under 0 is no topic."""
        matrix, members = sample.matrix(), membership(labels, topics)
        both = (members @ matrix).tocoo()
        sizes, counts = members.sum(axis=1).astype(int), sample.counts()
        inside = both.data.astype(int)
        ratios = likelihood_ratio(inside, sizes[both.row], counts[both.col], len(sample))
        both.data = np.where((inside > 1) | (sizes[both.row] == 1), ratios.clip(0), 0)
        self._telling, self._vocabulary = both.tocsr(), sample.vocabulary
        self._telling.eliminate_zeros()
        self._matrix, self._members = matrix, members
        # About what the best of this many items reaches by chance, once in twenty times.
        self._clear = _ONE_IN_TWENTY + 2 * np.log1p(np.count_nonzero(counts > 1))

    def terms(self, topic: int) -> list[str]:
        """The most telling items, the best first."""
        return [self._vocabulary[item] for item in self._best(topic).tolist()]

    def covered(self) -> np.ndarray:
        """For each topic, how many texts hold one of its `terms` that clearly tells it."""
        texts = np.zeros(self._members.shape[0], int)
        for topic in np.flatnonzero(np.diff(self._members.indptr)).tolist():
            held = self._matrix[self._members[[topic]].indices][:, self._best(topic, self._clear)]
            texts[topic] = np.count_nonzero(np.diff(held.indptr))
        return texts

    def _best(self, topic: int, least: float = 0) -> np.ndarray:
        row = self._telling[[topic]]
        best = np.lexsort((row.indices, -row.data))[:TERMS]
        return row.indices[best[row.data[best] >= least]]

    def typicality(self, baskets: Baskets, labels: np.ndarray) -> np.ndarray:
        """How much of each text is what tells its topic. A very short text is never the best."""
        owners = np.repeat(np.arange(len(baskets)), baskets.sizes())
        weights = np.sqrt(self._telling[labels.clip(0)[owners], baskets.items])
        sums = np.bincount(owners, weights, len(baskets))
        return sums / np.sqrt(np.maximum(baskets.sizes(), _SHORT_TEXT))


def name_of(number: int, terms: Sequence[str]) -> str:
    """The number and the first terms, without one that repeats another, as `#flood` and `flood`."""
    chosen: dict[str, str] = {}
    for term in terms:
        letters = _NOT_LETTERS.sub("", term)
        if not any(letters in other or other in letters for other in chosen):
            chosen[letters] = term
    return f"{number}: {', '.join(list(chosen.values())[:NAME_TERMS])}".removesuffix(": ")
