"""Mine baskets at a given threshold, or search for the threshold that gives enough."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from tweetspacy.mining.itemsets import Itemsets, Levels, join_levels
from tweetspacy.mining.jobs import (
    Miner,
    Ranking,
    TooManyItemsets,
    check_limit,
    find_miner,
    run_job,
)
from tweetspacy.mining.thresholds import check_thresholds, check_whole, default_count, least_count
from tweetspacy.values.baskets import Baskets

LIMIT = 25_000_000
MEMORY = 512 << 20
_JOBS_FOR_A_MAP = 8
_READABLE = 100_000
_TRIAL_LIMIT = 1_000_000

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]


def mine(
    baskets: Iterable[Iterable[Hashable]],
    *,
    min_count: int | None = None,
    min_support: float | None = None,
    max_length: int | None = None,
    miner: str | Miner = "fpgrowth",
    top_k: int | None = None,
    select: Callable[[Itemsets], Itemsets] | None = None,
    limit: int = LIMIT,
    memory: int = MEMORY,
    map_jobs: Map | None = None,
) -> Itemsets:
    """The itemsets in at least `min_count` baskets, or in the share `min_support` of them.

    `top_k` gives the k most frequent instead. With none of the three, a threshold is chosen.
    `select` narrows the result before the top k is taken, as `Itemsets.closed` does.
    More than `limit` itemsets raise a MiningError. Baskets that need more than `memory` bytes
    to search are cut into jobs, which `map_jobs`, an ordered `map`, may run elsewhere.
    """
    check_thresholds(min_count, min_support, top_k)
    for what, value in (("maximum length", max_length), ("limit", limit), ("memory", memory)):
        check_whole(what, value)
    find_miner(miner)
    from tweetspacy.mining.numbering import TextNumbering

    baskets = Baskets.encode(baskets, TextNumbering())
    mining = _Mining(Ranking(baskets), miner, int(memory), map_jobs, select or (lambda all_: all_))
    length, limit = int(max_length or max(1, len(baskets.vocabulary))), int(limit)
    if top_k:
        return mining.top(top_k, length, limit)
    if min_support:
        min_count = least_count(min_support, len(baskets))
    if min_count:
        return mining.at(int(min_count), length, limit)
    return mining.readable(length, limit)


class _Mining:
    """One set of baskets, to be mined at one threshold or several."""

    def __init__(
        self,
        ranking: Ranking,
        miner: str | Miner,
        memory: int,
        map_jobs: Map | None,
        select: Callable[[Itemsets], Itemsets],
    ) -> None:
        self.ranking = ranking
        self.miner = miner
        self.memory = memory
        self.map_jobs = map_jobs
        self.select = select

    def at(self, min_count: int, max_length: int, limit: int) -> Itemsets:
        ranking, baskets = self.ranking, self.ranking.baskets
        at_least = _JOBS_FOR_A_MAP if self.map_jobs else 1
        jobs = ranking.jobs(min_count, max_length, limit, self.memory, at_least)
        parts = (self.map_jobs or map)(run_job, ((self.miner, job) for job in jobs))
        levels = join_levels(_within(limit, min_count, parts))
        frequent = ranking.order[: ranking.frequent(min_count)].tolist()
        names = [baskets.vocabulary[item] for item in frequent]
        return self.select(Itemsets(levels, names, len(baskets), min_count))

    def readable(self, max_length: int, limit: int) -> Itemsets:
        """Mine at the default threshold, raised for as long as it gives a flood."""
        min_count = default_count(len(self.ranking.baskets))
        while True:
            higher = min_count + (min_count + 1) // 2
            last_chance = not self.ranking.frequent(higher)
            try:
                found = self.at(min_count, max_length, min(limit, _TRIAL_LIMIT))
                if len(found) <= _READABLE or last_chance:
                    return found
            except TooManyItemsets:
                if last_chance:
                    raise
            min_count = higher

    def top(self, k: int, max_length: int, limit: int) -> Itemsets:
        """Halve the threshold until it gives k itemsets, and bisect once it has given a flood."""
        counts = self.ranking.counts
        too_few, too_many = int(counts.max(initial=0)) + 1, 0
        min_count = max(1, int(counts[k - 1]) if k <= len(counts) else too_few // 2)
        longest = 1
        trial_limit = min(limit, max(_TRIAL_LIMIT, 10 * k))
        while too_few - too_many > 1:
            try:
                found = self.at(min_count, max_length, trial_limit)
            except TooManyItemsets:
                too_many = min_count
            else:
                if len(found) >= k or min_count == 1:
                    return found.top(k)
                too_few, longest = min_count, max(1, len(found.levels))
            min_count = (too_few + too_many) // 2
        # The flood is all of one count, and among equals the shorter come first.
        for length in range(longest, max_length + 1):
            found = self.at(max(1, too_many), length, limit)
            if len(found) >= k or len(found.levels) < length:
                break
        return found.top(k)


def _within(limit: int, min_count: int, parts: Iterable[Levels]) -> Iterator[Levels]:
    found = 0
    for part in parts:
        found += sum(map(len, part))
        check_limit(found, len(part), limit, min_count)
        yield part
