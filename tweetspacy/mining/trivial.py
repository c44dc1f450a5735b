"""Recognise the itemsets of tweets that tell of how tweets are annotated, not of what they say.

Words, hashtags, phrases and names are wording. Any other item, such as `emotion:fear`, is a label.
"""

from collections.abc import Collection, Mapping
from itertools import combinations

import numpy as np

from tweetspacy.mining.itemsets import Itemsets
from tweetspacy.mining.rules import weakest_lift
from tweetspacy.values.items import NAME, is_label, item_kind

READINGS = ("sentiment", "emotion", "is")
"""The kinds of label that models read from a whole tweet. They overlap by their very meaning."""
LABEL_LIFT = 1.5
"""A label joins a pattern only where it is this much more common than elsewhere."""

Implied = Mapping[str, Collection[str]]


def is_reading(item: str) -> bool:
    return item_kind(item) in READINGS


def is_emotion(item: str) -> bool:
    return item_kind(item) == "emotion"


def without_trivial(itemsets: Itemsets, implied: Implied, most_emotions: int) -> Itemsets:
    """Drop itemsets in which one item brings another, or which a label has joined by chance."""
    size = len(itemsets.vocabulary)
    numbers = {item: number for number, item in enumerate(itemsets.vocabulary)}
    pairs = np.array(
        [
            (number, numbers[other])
            for item, number in numbers.items()
            for other in _consequences(item, implied)
            if other in numbers
        ],
        np.int64,
    ).reshape(-1, 2)
    bound = pairs.max(axis=1) * size + pairs.min(axis=1)
    labels, emotions = itemsets.passing(is_label), itemsets.passing(is_emotion)
    chosen = [np.ones(len(itemsets.rows(1)), bool)] if itemsets.levels else []
    for length in itemsets.lengths[1:]:
        rows = itemsets.rows(length)
        columns = itemsets.columns(length, rows)
        # One lexicon word gives several emotions, so they only meet as a rule's consequent.
        kept = emotions[columns].sum(axis=0) <= min(most_emotions, length - 1)
        for rarer, commoner in combinations(columns, 2):
            kept[kept] = ~np.isin(rarer[kept].astype(np.int64) * size + commoner[kept], bound)
        doubtful = np.flatnonzero(kept & labels[columns].any(axis=0))
        kept[doubtful] = weakest_lift(itemsets, length, rows[doubtful]) >= LABEL_LIFT
        every = itemsets.columns(length, np.arange(len(itemsets.counts(length))))
        for label in np.unique(pairs[labels[pairs[:, 1]], 1]):
            causes = np.isin(np.arange(size), pairs[pairs[:, 1] == label, 0])
            doubtful = np.flatnonzero(kept & (columns == label).any(axis=0))
            kept[doubtful] = ~_borrowed(itemsets, every, columns[:, doubtful], label, causes)
        chosen.append(kept)
    return itemsets.where(chosen)


def _borrowed(
    itemsets: Itemsets, every: np.ndarray, columns: np.ndarray, label: int, causes: np.ndarray
) -> np.ndarray:
    """Whether each itemset owes its label to one companion: `toll` has the fear of `death`.

    `every` holds all the itemsets of this length, and `causes` marks what brings the label.
    """
    length = len(columns)
    with_cause = np.zeros(len(itemsets.counts(length - 1)), np.int64)
    for place in range(length):
        caused = np.flatnonzero(causes[every[place]])
        others = itemsets.find(np.delete(every[:, caused], place, axis=0))
        np.maximum.at(with_cause, others, itemsets.counts(length)[caused])
    rest = itemsets.find(columns.T[label != columns.T].reshape(-1, length - 1).T)
    labelled = itemsets.count(columns) - with_cause[rest]
    remaining = itemsets.counts(length - 1)[rest] - with_cause[rest]
    usual = itemsets.count(np.array([[label]])) / itemsets.baskets
    return labelled < LABEL_LIFT * usual * np.maximum(remaining, 1)


def _consequences(item: str, implied: Implied) -> set[str]:
    """All that an item brings, directly or not: a phrase brings its words' emotions too.

    A name counts as bringing its words, which stay beside it where it was missed a second time.
    """
    found, waiting = {item}, [item]
    while waiting:
        source = waiting.pop()
        words = source.partition(":")[2].split() if item_kind(source) in ("phrase", NAME) else ()
        new = {*implied.get(source, ()), *words} - found
        found |= new
        waiting += new
    return found - {item}
