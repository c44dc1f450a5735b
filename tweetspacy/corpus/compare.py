"""The patterns that rise and fall between two slices of a corpus, or from week to week."""

from collections.abc import Iterator, Mapping
from datetime import date
from itertools import pairwise
from typing import Any

import numpy as np

from tweetspacy.baskets import Baskets
from tweetspacy.corpus.executors import Executor
from tweetspacy.corpus.slices import Slice, background_hashtags, job_map, load_slice, store_settings
from tweetspacy.errors import MiningError
from tweetspacy.mining import findings
from tweetspacy.mining.contrast import Items, compare, headlines
from tweetspacy.mining.settings import Settings
from tweetspacy.store import Filter, Store
from tweetspacy.store.baskets import implications
from tweetspacy.study.study import Study

Row = dict[str, Any]

SMALLEST_WEEK = 20
_CHANGES_A_WEEK = 10


def compare_slices(
    store: Store,
    filters: Filter,
    others: Filter,
    settings: Mapping[str, Any] | None = None,
    executor: Executor | None = None,
    *,
    rows: int = 10,
) -> Row:
    """The patterns that are clearly commoner, and clearly rarer, in one slice than in another."""
    chosen = store_settings(store, settings)
    left_out = background_hashtags(Study(store), chosen)
    if not chosen.collection_hashtags:
        left_out += [*filters.hashtag, *others.hashtag]
    sides, candidates = [], []
    for side in (filters, others):
        baskets = load_slice(store, chosen, side, left_out).baskets
        if not len(baskets):
            raise MiningError(f"No tweets match {side.settings()}, so there is nothing to compare.")
        sides.append(baskets)
        found = findings.mine_with(baskets, chosen, implications(store), job_map(executor))
        candidates += [items for items, _ in found]
    changes = _changes(sides[0], sides[1], candidates, rows)
    return {
        "filter": filters.settings(),
        "baskets": len(sides[0]),
        "other_filter": others.settings(),
        "other_baskets": len(sides[1]),
        "rising": [row for row in changes if row["strength"] > 0],
        "falling": [row for row in changes if row["strength"] < 0],
    }


def weekly_changes(
    corpus: Slice, settings: Settings, implied: findings.Implications
) -> Iterator[Row]:
    """The topics that rose and fell most in each week, Monday to Sunday, since the one before."""
    mondays = corpus.days - (corpus.days - 1) % 7
    weeks, sizes = np.unique(mondays[corpus.days > 0], return_counts=True)
    weeks = weeks[sizes >= SMALLEST_WEEK]
    if len(weeks) < 2:
        return
    topics = corpus.baskets.keep_items(lambda item: not findings.is_label(item))
    # A threshold that suits the corpus does not suit one week of it.
    weekly = Settings(
        max_length=min(settings.max_length or 3, 3),
        prune=settings.prune,
        miner=settings.miner,
        memory_mb=settings.memory_mb,
    )

    def mined() -> Iterator[tuple[str, Baskets, list[Items]]]:
        for monday in weeks.tolist():
            baskets = topics.select(mondays == monday).compact()
            found = findings.mine_with(baskets, weekly, implied, None)
            yield date.fromordinal(monday).isoformat(), baskets, [items for items, _ in found]

    for (other_week, others, before), (week, baskets, now) in pairwise(mined()):
        for row in _changes(baskets, others, now + before, _CHANGES_A_WEEK):
            yield {"week": week, "other_week": other_week} | row


def _changes(baskets: Baskets, others: Baskets, candidates: list[Items], most: int) -> list[Row]:
    found = headlines(compare(baskets, others, candidates), most)
    return [change._asdict() | {"items": sorted(map(str, change.items))} for change in found]
