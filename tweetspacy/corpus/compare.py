"""The patterns that rise and fall between two slices of a corpus, or from week to week."""

from collections.abc import Iterator, Mapping
from datetime import date
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from tweetspacy.corpus.executors import Executor
from tweetspacy.corpus.slices import Slice, background_hashtags, job_map, load_slice, store_settings
from tweetspacy.errors import MiningError
from tweetspacy.mining import findings
from tweetspacy.mining.contrast import Items, compare, headlines
from tweetspacy.mining.settings import Settings
from tweetspacy.store import Filter, Store
from tweetspacy.study.baskets import loaded, studied_languages
from tweetspacy.study.study import Study
from tweetspacy.values.baskets import Baskets
from tweetspacy.values.items import is_label, item_kind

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
    """The patterns that are clearly commoner, and clearly rarer, in one slice than in another.

    Both are taken in the largest language of the first, unless their filters differ in language.
    """
    chosen = store_settings(store, settings)
    studies = [Study(store, side) for side in (filters, others)]
    left_out = [tag for study in studies for tag in background_hashtags(study, chosen)]
    sides, candidates = [], []
    for study in studies:
        lang = studied_languages(studies[0] if filters.lang == others.lang else study)[0]
        source = load_slice(study, lang, chosen, left_out).source
        if not len(source.baskets):
            tweets = f"tweets in {lang}" if len(loaded(study).tweets) else "tweets"
            raise MiningError(f"Nothing to compare: no {tweets} match {study.filters.settings()}.")
        sides.append(source.baskets)
        found = findings.mine_with(source, chosen, job_map(executor, chosen))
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


def weekly_changes(corpus: Slice, settings: Settings) -> Iterator[Row]:
    """The topics that rose and fell most in each week, Monday to Sunday, since the one before."""
    mondays = corpus.days - (corpus.days - 1) % 7
    weeks, sizes = np.unique(mondays[corpus.days > 0], return_counts=True)
    weeks = weeks[sizes >= SMALLEST_WEEK]
    if len(weeks) < 2:
        return
    # A threshold that suits the corpus does not suit one week of it.
    weekly = Settings(
        max_length=min(settings.max_length or 3, 3),
        distinct=settings.distinct,
        prune=settings.prune,
        miner=settings.miner,
        memory_mb=settings.memory_mb,
    )

    is_topic = cache(lambda item: not is_label(item))

    def mined() -> Iterator[tuple[str, Baskets, list[Items]]]:
        for monday in weeks.tolist():
            source = corpus.source.select(mondays == monday, is_topic)
            baskets, found = source.baskets, findings.mine_with(source, weekly)
            yield date.fromordinal(monday).isoformat(), baskets, [items for items, _ in found]

    for (other_week, others, before), (week, baskets, now) in pairwise(mined()):
        for row in _changes(baskets, others, now + before, _CHANGES_A_WEEK):
            yield {"week": week, "other_week": other_week} | row


def _changes(baskets: Baskets, others: Baskets, candidates: list[Items], most: int) -> list[Row]:
    """Hashtags come and go faster than words, so they get at most a third of the places."""
    changes = compare(baskets, others, candidates)
    tagged = {c.items for c in changes if any(item_kind(str(i)) == "hashtag" for i in c.items)}
    found = headlines([c for c in changes if c.items not in tagged], most - most // 3)
    found += headlines([c for c in changes if c.items in tagged], most // 3)
    found.sort(key=lambda change: (change.strength < 0, -abs(change.strength)))
    return [change._asdict() | {"items": sorted(map(str, change.items))} for change in found]
