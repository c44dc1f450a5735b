"""Frequent itemsets, kept as a prefix tree in arrays: twelve bytes each, whatever its length."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from tweetspacy.errors import MiningError

PREFIX, ITEM, COUNT = range(3)
Levels = list[np.ndarray]
"""For each length, rows of (the row of its prefix in the level before, last item, count)."""

_STEP = 1 << 14
_TUPLE_STEP = 1 << 11
_MOST_TUPLES = 1 << 20
"""The largest level whose tuples are kept as prefixes while the next one is listed."""


class Itemsets:
    """Has a length, and iterates as `(items, count)`, shortest first.

    Items are numbered by falling frequency, and an itemset lists its rarest item first.
    """

    def __init__(
        self,
        levels: Levels,
        vocabulary: Sequence[Any],
        baskets: int,
        min_count: int,
        shown: Sequence[np.ndarray] | None = None,
    ) -> None:
        self.levels = levels
        self.vocabulary = vocabulary
        self.baskets = baskets
        """The number of baskets mined, which a support is a share of."""
        self.min_count = min_count
        self._shown = shown

    def __len__(self) -> int:
        return sum(map(len, self.levels if self._shown is None else self._shown))

    def __iter__(self) -> Iterator[tuple[tuple[Any, ...], int]]:
        return chain.from_iterable(self._listed())

    def _listed(self) -> Iterator[Iterator[tuple[tuple[Any, ...], int]]]:
        """The itemsets in steps. Adding an item to a prefix is twice as quick as spelling anew."""
        singles = np.fromiter(zip(self.vocabulary), object, len(self.vocabulary))
        tuples, done = np.fromiter([()], object), 0
        for level in self.levels if self._shown is None else ():
            if len(level) > _MOST_TUPLES:
                break
            prefixes, tuples, done = tuples, np.empty(len(level), object), done + 1
            for start in range(0, len(level), _TUPLE_STEP):
                nodes, own = level[start : start + _TUPLE_STEP], tuples[start : start + _TUPLE_STEP]
                np.add(prefixes.take(nodes[:, PREFIX]), singles.take(nodes[:, ITEM]), out=own)
                yield zip(own.tolist(), nodes[:, COUNT].tolist(), strict=True)
        for length, rows in self.steps(done):
            yield zip(self.names(length, rows), self.counts(length)[rows].tolist(), strict=True)

    def __repr__(self) -> str:
        return (
            f"<{len(self):,} itemsets in at least {self.min_count:,} of {self.baskets:,} baskets>"
        )

    def closed(self) -> Itemsets:
        """Those that no longer itemset, within the length mined, matches in count."""
        return self._without_subsets(equal_only=True)

    def maximal(self) -> Itemsets:
        """Those that are part of no longer itemset, within the length mined."""
        return self._without_subsets(equal_only=False)

    def top(self, k: int) -> Itemsets:
        """The `k` most frequent. Among equals, the shorter come first."""
        if len(self) <= k:
            return self
        counts = [self.counts(length)[self.rows(length)] for length in self.lengths]
        floor = np.partition(np.concatenate(counts), -k)[-k]
        chosen = [level > floor for level in counts]
        for length in self.lengths:
            tied = np.flatnonzero(counts[length - 1] == floor)
            # Break ties by item, since the order of rows depends on the miner and the partitions.
            order = np.lexsort(self.columns(length, self.rows(length)[tied]))
            chosen[length - 1][tied[order[: k - sum(map(np.count_nonzero, chosen))]]] = True
        return self.where(chosen)

    def where(self, chosen: Iterable[np.ndarray]) -> Itemsets:
        """A selection, by a boolean array over `rows(length)` for each length.

        The counts of the others stay available to rules.
        """
        shown = [self.rows(length)[mask] for length, mask in zip(self.lengths, chosen, strict=True)]
        return Itemsets(self.levels, self.vocabulary, self.baskets, self.min_count, shown)

    @property
    def lengths(self) -> range:
        return range(1, len(self.levels) + 1)

    def rows(self, length: int) -> np.ndarray:
        """The rows of one length's level that are in this selection."""
        if self._shown is None:
            return np.arange(len(self.levels[length - 1]))
        return self._shown[length - 1]

    def steps(self, longer_than: int = 0) -> Iterator[tuple[int, np.ndarray]]:
        """`(length, rows)` for the whole selection, a few thousand rows at a time."""
        for length in self.lengths[longer_than:]:
            rows = self.rows(length)
            for start in range(0, len(rows), _STEP):
                yield length, rows[start : start + _STEP]

    def counts(self, length: int) -> np.ndarray:
        """The count in every row of one length's level."""
        return self.levels[length - 1][:, COUNT]

    def columns(self, length: int, rows: np.ndarray) -> np.ndarray:
        """The item numbers of these rows, in an array of shape (length, rows)."""
        columns = np.empty((length, len(rows)), np.int32)
        for depth in reversed(range(length)):
            nodes = self.levels[depth].take(rows, axis=0)
            rows, columns[depth] = nodes[:, PREFIX], nodes[:, ITEM]
        return columns

    def names(self, length: int, rows: np.ndarray) -> Iterator[tuple[Any, ...]]:
        """The items of these rows, by name."""
        return self.spell(self.columns(length, rows))

    def spell(self, columns: np.ndarray) -> Iterator[tuple[Any, ...]]:
        """The itemsets in `columns`, by name."""
        return zip(*self._names.take(columns).tolist(), strict=True)

    def find(self, columns: np.ndarray) -> np.ndarray:
        """Undo `columns`. Every subset of a frequent itemset is there to be found."""
        rows = np.zeros(columns.shape[1], np.int64)
        for items, (keys, order) in zip(columns, self._index, strict=False):
            rows = order[np.searchsorted(keys, rows * len(self.vocabulary) + items)]
        return rows

    def count(self, columns: np.ndarray) -> np.ndarray:
        """The counts of the itemsets in `columns`. The empty itemset is in every basket."""
        if not len(columns):
            return np.full(columns.shape[1], self.baskets, np.int64)
        return self.counts(len(columns))[self.find(columns)].astype(np.int64)

    def passing(self, test: Callable[[Any], bool] | None) -> np.ndarray:
        """For each item number, whether its name passes the test. With no test, all do."""
        return np.array([test is None or test(name) for name in self.vocabulary], bool)

    @cached_property
    def _names(self) -> np.ndarray:
        return np.fromiter(self.vocabulary, object, len(self.vocabulary))

    @cached_property
    def _index(self) -> list[tuple[np.ndarray, np.ndarray]]:
        index = []
        for level in self.levels:
            keys = level[:, PREFIX].astype(np.int64) * len(self.vocabulary) + level[:, ITEM]
            order = np.argsort(keys)
            index.append((keys[order], order))
        return index

    def _without_subsets(self, *, equal_only: bool) -> Itemsets:
        kept = [np.ones(len(level), bool) for level in self.levels]
        for length, rows in self.steps():
            columns = self.columns(length, rows)
            for dropped in range(length if length > 1 else 0):
                subsets = self.find(np.delete(columns, dropped, axis=0))
                if equal_only:
                    same = self.counts(length - 1)[subsets] == self.counts(length)[rows]
                    subsets = subsets[same]
                kept[length - 2][subsets] = False
        return self.where(kept[length - 1][self.rows(length)] for length in self.lengths)


def join_levels(parts: Iterable[Levels]) -> Levels:
    """One tree from several that have no first item in common. The parts are used up."""
    pieces: list[list[np.ndarray]] = []
    totals: list[int] = []
    for part in parts:
        for _ in range(len(pieces), len(part)):
            pieces.append([])
            totals.append(0)
        for depth in reversed(range(len(part))):
            if depth:
                part[depth][:, PREFIX] += totals[depth - 1]
            pieces[depth].append(part[depth])
            totals[depth] += len(part[depth])
        part.clear()
    return [np.concatenate(pieces.pop(0)) for total in totals if total]


def build_levels(itemsets: Iterable[tuple[Sequence[int], int]]) -> Levels:
    """The tree of `(item numbers, count)` pairs that come in any order."""
    by_length: dict[int, dict[tuple[int, ...], int]] = {}
    for items, count in itemsets:
        level, key = by_length.setdefault(len(items), {}), tuple(sorted(items, reverse=True))
        if key in level:
            raise MiningError("The miner gave an itemset twice.")
        level[key] = count
    levels = []
    prefixes: dict[tuple[int, ...], int] = {(): 0}
    for length in sorted(by_length):
        found = sorted(by_length.pop(length).items())
        try:
            nodes = [(prefixes[items[:-1]], items[-1], count) for items, count in found]
        except KeyError:
            raise MiningError("The miner gave an itemset but not all of its subsets.") from None
        levels.append(np.array(nodes, np.int32))
        prefixes = {items: row for row, (items, _) in enumerate(found)}
    return levels
