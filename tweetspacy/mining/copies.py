"""Keep a template, or one busy account, from passing for a trend."""

import numpy as np

from tweetspacy.mining.counting import count_columns
from tweetspacy.mining.itemsets import Itemsets
from tweetspacy.mining.thresholds import default_count
from tweetspacy.values.baskets import Baskets

MIN_SHARED = 6
MIN_OVERLAP = 0.75
"""Two baskets are near copies if they share this many items, and this share of the larger."""
MIN_ACCOUNTS = 20
"""With fewer accounts than this, what one of them says is what the corpus is about."""

_FEWEST_TEXTS = 5
_BANDS = 6
_PAIR_STEP = 1 << 16


def near_copies(baskets: Baskets) -> np.ndarray:
    """Whether each basket nearly repeats an earlier one. Its items must be distinct.

    MinHash (Broder 1997) proposes pairs, and each is then checked. So no basket is taken for a
    copy wrongly, though a few copies are missed.
    """
    copies = np.zeros(len(baskets), bool)
    long = baskets.sizes() >= MIN_SHARED
    baskets, places = baskets.select(long), np.flatnonzero(long)
    sizes, unique = baskets.sizes(), baskets.counts() == 1
    rng = np.random.default_rng(0)
    for _ in range(_BANDS):
        hashes = rng.integers(1 << 32, size=(2, len(unique)), dtype=np.uint32)
        hashes[:, unique] = (1 << 32) - 1  # The name in a template's slot should not decide.
        high, low = (np.minimum.reduceat(h[baskets.items], baskets.offsets[:-1]) for h in hashes)
        keys = high.astype(np.uint64) << 32 | low
        order = np.argsort(keys, kind="stable")
        earlier, later = order[:-1], order[1:]
        proposed = np.flatnonzero((keys[earlier] == keys[later]) & ~copies[places[later]])
        for start in range(0, len(proposed), _PAIR_STEP):
            pairs = proposed[start : start + _PAIR_STEP]
            one, other = earlier[pairs], later[pairs]
            needed = np.maximum(MIN_SHARED, MIN_OVERLAP * np.maximum(sizes[one], sizes[other]))
            copies[places[other]] = _shared(baskets.take(one), baskets.take(other)) >= needed
    return copies


def without_one_voice(itemsets: Itemsets, baskets: Baskets, authors: np.ndarray) -> Itemsets:
    """Drop the itemsets that owe more than half of their count to one busy account.

    `authors` numbers each basket's author from 1, with 0 for unknown.
    """
    texts = np.bincount(authors, minlength=1)
    texts[0] = 0
    if np.count_nonzero(texts) < MIN_ACCOUNTS or not len(itemsets):
        return itemsets
    busy = (texts >= max(_FEWEST_TEXTS, default_count(len(baskets)) / 2))[authors]
    baskets, authors = baskets.select(busy).renumber(itemsets.vocabulary), authors[busy]
    order = np.argsort(authors, kind="stable")
    levels = []
    for length in itemsets.lengths:
        rows = itemsets.rows(length)
        halves = itemsets.counts(length)[rows] // 2
        levels.append((itemsets.columns(length, rows), halves, np.ones(len(rows), bool)))
    for group in np.split(order, np.flatnonzero(np.diff(authors[order])) + 1):
        own = baskets.take(group)
        counts = own.counts()
        if 2 * counts.max() <= itemsets.min_count:
            continue
        for columns, halves, kept in levels:
            suspects = np.flatnonzero(counts[columns[0]] > halves)
            if len(suspects):
                kept[suspects] &= count_columns(own, columns[:, suspects]) <= halves[suspects]
    return itemsets.where(kept for _, _, kept in levels)


def _shared(baskets: Baskets, others: Baskets) -> np.ndarray:
    """How many items each basket has in common with the one at its place in `others`."""
    keys = np.concatenate(
        [np.repeat(np.arange(len(b)) << 32, b.sizes()) | b.items for b in (baskets, others)]
    )
    keys.sort()
    return np.bincount(keys[1:][keys[1:] == keys[:-1]] >> 32, minlength=len(baskets))
