"""What a miner is given, and how a corpus is cut into jobs that together give the exact answer.

Each job owns a range of items, and finds the itemsets whose rarest item is in that range. It
gets every basket that holds such an item, so its counts are final and no second pass is needed.
This is the partitioning of PFP (Li et al. 2008).
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tweetspacy.errors import MiningError
from tweetspacy.mining.itemsets import Levels, build_levels
from tweetspacy.values.baskets import Baskets

BYTES_PER_ITEM = 32
"""The search's working memory for each item in a job's baskets."""
_MOST_ITEMS = 1 << 28  # Places in the search's arrays are 32-bit.
_MOST_JOBS = 256  # Each job costs a pass over the corpus.


@dataclass(frozen=True)
class Job:
    """A miner's input. Items are numbered from 0 by falling frequency in the whole corpus."""

    baskets: Baskets
    """Each basket has distinct items in rising order."""
    min_count: int
    max_length: int
    limit: int
    """Mining stops with an error once there are more itemsets than this."""
    first: int = 0
    """Itemsets with no item of this number or more belong to another job, and may be skipped."""


Miner = Callable[[Job], Iterable[tuple[Sequence[int], int]]]
"""Gives each frequent itemset of a job once, as `(item numbers, count)`, in any order."""


class TooManyItemsets(MiningError):
    """The threshold gives more itemsets than the limit."""


def check_limit(found: int, longest: int, limit: int, min_count: int) -> None:
    """Stop an explosion. One long itemset is proof enough, since all its subsets are frequent."""
    if max(found, 2**longest - 1) > limit:
        raise TooManyItemsets(
            f"A minimum count of {min_count:,} gives more than {limit:,} itemsets. Raise the "
            "minimum count or support, lower the maximum length, or ask for the top k."
        )


class Ranking:
    """The items of some baskets by falling frequency, from which jobs are cut."""

    def __init__(self, baskets: Baskets) -> None:
        from tweetspacy.mining.kernels import count_items

        counts, reach, seen = np.zeros((3, len(baskets.vocabulary)), np.int64)
        count_items(baskets.offsets, baskets.items, counts, reach, seen)
        self.baskets = baskets
        self.order = np.argsort(-counts, kind="stable")
        self.counts = counts[self.order]
        self._reach = reach[self.order]

    def frequent(self, min_count: int) -> int:
        """How many items reach this count."""
        return int(np.count_nonzero(self.counts >= min_count))

    def jobs(
        self, min_count: int, max_length: int, limit: int, memory: int, at_least: int
    ) -> Iterator[Job]:
        """Jobs that each need about `memory` bytes or less, made one at a time."""
        from tweetspacy.mining.kernels import sort_baskets

        size = self.frequent(min_count)
        counts = self.counts[:size]
        # An item brings its baskets along, cut down to itself and the more frequent items.
        volumes = np.minimum(self._reach[:size], counts * np.arange(1, size + 1))
        room = min(memory // BYTES_PER_ITEM, _MOST_ITEMS)
        if counts.sum() <= room and at_least == 1:
            room = volumes.sum()
        room = max(min(room, volumes.sum() // at_least), volumes.sum() // _MOST_JOBS)
        longest = int(self.baskets.sizes().max(initial=0))
        for first, stop in split_range(volumes, room):
            ranks = np.full(len(self.order), -1, np.int32)
            ranks[self.order[:stop]] = np.arange(stop)
            offsets = np.zeros(min(len(self.baskets), int(counts[first:stop].sum())) + 1, np.int64)
            volume = min(volumes[first:stop].sum(), counts[:stop].sum())
            items = np.empty(volume + longest + 1, np.int32)
            kept = sort_baskets(
                self.baskets.offsets, self.baskets.items, ranks, first, offsets, items
            )
            part = Baskets(offsets[: kept + 1], items[: offsets[kept]], range(stop))
            yield Job(part, min_count, max_length, limit, first)


def split_range(costs: np.ndarray, most: int) -> Iterator[tuple[int, int]]:
    """Consecutive ranges that each cost `most` or less, or have one member."""
    totals = np.cumsum(costs)
    start = 0
    while start < len(costs):
        stop = int(np.searchsorted(totals, totals[start] - costs[start] + most, side="right"))
        stop = max(stop, start + 1)
        yield start, stop
        start = stop


def run_job(task: tuple[str | Miner, Job]) -> Levels:
    """Run one job with a miner. A name is looked up in the process that does the work."""
    from tweetspacy.mining.itemsets import Itemsets

    miner, job = task
    found = find_miner(miner)(job)
    if isinstance(found, Itemsets):
        return found.levels
    return build_levels(_owned(found, job))


def find_miner(miner: str | Miner) -> Miner:
    """The miner that a plugin registered under this name."""
    from tweetspacy.plugins import registry

    return registry().get("miners", miner) if isinstance(miner, str) else miner


def _owned(
    itemsets: Iterable[tuple[Sequence[int], int]], job: Job
) -> Iterator[tuple[Sequence[int], int]]:
    for found, (items, count) in enumerate(itemsets, 1):
        check_limit(found, len(items), job.limit, job.min_count)
        if max(items, default=-1) >= job.first:
            yield items, count
