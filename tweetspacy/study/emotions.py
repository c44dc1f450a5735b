"""The ten NRC scores of groups of tweets, as Drias and Drias (2020) define them.

A group's score is the sum of an emotion's lexicon weights over the group's count of all words.
"""

import heapq
from collections import Counter
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
import orjson

from tweetspacy.study.columns import Column, chosen_period, column, texts, weights
from tweetspacy.study.findings import Evidence
from tweetspacy.study.intervals import rate_interval, two_sided
from tweetspacy.study.names import country_name
from tweetspacy.study.shares import group_key, regions
from tweetspacy.study.study import Row, Study, shared
from tweetspacy.study.tally import Counts, Tally
from tweetspacy.study.timeline import first_day
from tweetspacy.values.fields import Field, Role
from tweetspacy.values.records import EMOTIONS

DRIVERS = 8
_KEYS = ("emotion", "score", "low", "high", "tweets", "words")
_DECIMALS = 6  # A rate times its words should give a whole count back.


class _Scored(NamedTuple):
    column: Column
    """It has the ten emotions as its values, and says which tweets were scored."""
    words: np.ndarray
    hits: np.ndarray
    """For each emotion, each tweet's sum of weights."""


@shared
def _scored(study: Study) -> _Scored:
    study.require_annotated()
    base = f"a.{'emotion_base' if study.has_column('emotion_base') else 'words'}"
    rates = (f"coalesce(a.{emotion}, 0)" for emotion in EMOTIONS)
    size = f"iif(a.anger IS NULL OR {not has_scores(study):d}, -1, coalesce({base}, 0))"
    rows = study.select(", ".join([size, *rates]), tail="ORDER BY t.n")
    table = np.fromiter(chain.from_iterable(rows), float).reshape(-1, len(EMOTIONS) + 1).T
    words, none = np.maximum(table[0], 0), np.zeros(0, int)
    field = Field("emotion words", str, Role.SET, values=EMOTIONS)
    emotions = Column(field, EMOTIONS, none, none, table[0] >= 0, ordered=True)
    return _Scored(emotions, words, np.multiply(table[1:], words, order="C").round(_DECIMALS))


def has_scores(study: Study) -> bool:
    """Whether the pipeline had the lexicon's scorer."""
    return all(name in study.fields and study.fields[name].is_result for name in EMOTIONS)


class Scores(Tally):
    """A tally in which sizes are words, and hits are sums of weights."""

    def each_tweet(self, value: int) -> tuple[np.ndarray, np.ndarray]:
        _, words, hits = _scored(self.study)
        return hits[value] * self.column.known, words * self.column.known

    @cached_property
    def _both_ways(self) -> list[Counts]:
        _, words, hits = _scored(self.study)
        members, groups = self._members(self.column.known)
        once = weights(self.study)[members]
        sums = np.zeros((2, self.shape[0], len(EMOTIONS) + 2))
        for at, values in enumerate((*hits, words, np.ones(len(words)))):
            own = values[members]
            sums[:, :, at] = [np.bincount(groups, w, self.shape[0]) for w in (own, own * once)]
        return [Counts(own[:, :-2], own[:, -2:-1], own[:, -1]) for own in sums]

    def _whole(self, worth: np.ndarray) -> tuple[np.ndarray, float]:
        (_, words, hits), worth = _scored(self.study), worth * self.column.known
        return hits @ worth, words @ worth

    @property
    def dispersion(self) -> np.ndarray:  # type: ignore[override]
        return _dispersion(self.study)

    @cached_property
    def bounds(self) -> tuple[np.ndarray, np.ndarray]:
        """95% intervals, in which the copies of a text are one observation. NaN for one text."""
        _, words, hits = _scored(self.study)
        ends = np.full((*self.shape, 2), np.nan)
        for group, members in enumerate(self.by.within(self.column.known).groups()):
            copies = np.unique(texts(self.study)[members], return_inverse=True)[1]
            if (sizes := np.bincount(copies, words[members])).any():
                sums = (np.bincount(copies, own[members]) for own in hits)
                ends[group] = np.array([rate_interval(own, sizes)[1:] for own in sums], float)
        return ends[..., 0], ends[..., 1]


@shared
def _dispersion(study: Study) -> np.ndarray:
    """As in a quasi-Poisson model of the distinct texts."""
    (_, words, hits), worth = _scored(study), weights(study)
    totals = hits @ worth
    rates = totals / max(words @ worth, 1e-9)
    squares = np.array([np.square(h - r * words) @ worth for h, r in zip(hits, rates, strict=True)])
    return np.where(squares > 0, squares / np.maximum(totals, 1e-9), 1)


@shared
def scores(study: Study, by: Column | None = None) -> Scores:
    """The table of the ten scores."""
    return Scores(study, _scored(study).column, by)


def lead(study: Study, emotion: str, other: str) -> Evidence:
    """That one emotion's words outweigh another's, with each text counted once."""
    scored, worth = _scored(study), weights(study)
    gaps = scored.hits[EMOTIONS.index(emotion)] - scored.hits[EMOTIONS.index(other)]
    z = max(gaps @ worth, 0) / max(gaps**2 @ worth, 1e-9) ** 0.5
    return Evidence(round(worth[scored.column.known].sum()), two_sided(z))


def emotions_by(study: Study, by: Column | None) -> list[Row]:
    """A row for each emotion in each group that has words."""
    table, rows = scores(study, by), []
    key, counts = group_key(table.by.field.name, _KEYS), table.tweets
    for group in np.flatnonzero(counts.sizes).tolist():
        size = (int(counts.bases[group]), int(counts.sizes[group, 0]))
        lows, highs = (
            [None if np.isnan(x) else x for x in b[group].tolist()] for b in table.bounds
        )
        label = {key: table.by.values[group]} if key else {}
        for figures in zip(EMOTIONS, counts.shares[group].tolist(), lows, highs, strict=True):
            rows.append(label | dict(zip(_KEYS, (*figures, *size), strict=True)))
    return rows


@shared
def overall_emotions(study: Study) -> list[Row]:
    """The ten scores of the whole slice, with 95% intervals. Empty if no tweet was scored."""
    return emotions_by(study, None)


def emotions_by_period(
    study: Study, period: str | None = None, country: str | None = None
) -> list[Row]:
    """The scores of each hour, day, week or month, under a key of that name with its start."""
    unit = period or chosen_period(study)
    periods = column(study, unit).mapped(lambda name: first_day(name, unit))
    if country:
        periods = periods.within(column(study, "country").holding(country))
    return emotions_by(study, periods)


def emotions_by_country(study: Study) -> list[Row]:
    """The scores of every country, from the one with the most scored tweets down."""
    rows = [
        {"country": row["country"], "name": country_name(row["country"])} | row
        for row in emotions_by(study, column(study, "country"))
    ]
    return sorted(rows, key=lambda row: (-row["tweets"], row["country"]))


def emotions_by_region(study: Study) -> list[Row]:
    """The scores of each region in the options. Regions may overlap."""
    return emotions_by(study, regions(study)) if study.options.regions else []


@shared
def emotion_drivers(study: Study) -> list[Row]:
    """The words that add most to each emotion, with the share of its score that each gives."""
    if not (study.has_column("emotion_terms") and study.store.db.table("emotion_weights").exists()):
        return []
    study.require_annotated()
    counts: Counter[str] = Counter()
    cursor = study.select("a.emotion_terms", where="a.emotion_terms <> '[]'")
    while texts := [text for (text,) in cursor.fetchmany(256)]:
        counts.update(chain.from_iterable(orjson.loads(f"[{','.join(texts)}]")))
    added: dict[str, dict[str, float]] = {emotion: {} for emotion in EMOTIONS}
    weights = study.store.db.execute("SELECT term, emotion, weight FROM emotion_weights")
    for term, emotion, weight in weights:
        if counts[term] and weight > 0:
            added[emotion][term] = counts[term] * weight
    rows = []
    for emotion, amounts in added.items():
        total = sum(amounts.values())
        for term in heapq.nsmallest(DRIVERS, amounts, key=lambda term: (-amounts[term], term)):
            share = amounts[term] / total
            rows.append({"emotion": emotion, "word": term, "count": counts[term], "share": share})
    return rows
