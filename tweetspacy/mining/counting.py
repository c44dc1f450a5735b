"""Count given itemsets, frequent or not, by intersecting bitsets."""

from collections.abc import Hashable, Sequence

import numpy as np

from tweetspacy.values.baskets import Baskets

_BASKET_STEP = 1 << 13
_ITEMSET_STEP = 1 << 9


def count_itemsets(baskets: Baskets, itemsets: Sequence[tuple[Hashable, ...]]) -> np.ndarray:
    """The number of baskets that hold each itemset, given by its items' names."""
    numbers: dict[Hashable, int] = {}
    width = max(map(len, itemsets), default=1)
    # Repeating an item changes no count, and makes all itemsets one length.
    padded = [numbers.setdefault(i, len(numbers)) for s in itemsets for i in (s * width)[:width]]
    columns = np.array(padded, np.int32).reshape(-1, width).T
    return count_columns(baskets.renumber(list(numbers)), columns)


def count_columns(baskets: Baskets, columns: np.ndarray) -> np.ndarray:
    """The number of baskets that hold each column of item numbers."""
    counts = np.zeros(columns.shape[1], np.int64)
    for start in range(0, len(baskets), _BASKET_STEP):
        offsets = baskets.offsets[start : start + _BASKET_STEP + 1]
        holder = np.repeat(np.arange(len(offsets) - 1, dtype=np.uint64), np.diff(offsets))
        items = baskets.items[offsets[0] : offsets[-1]]
        bits = np.zeros((len(baskets.vocabulary), len(offsets) // 64 + 1), np.uint64)
        np.bitwise_or.at(bits, (items, holder >> 6), 1 << (holder & 63))
        for first in range(0, len(counts), _ITEMSET_STEP):
            block = slice(first, first + _ITEMSET_STEP)
            held = np.bitwise_and.reduce(bits[columns[:, block]], axis=0)
            counts[block] += np.bitwise_count(held).sum(axis=1, dtype=np.int64)
    return counts
