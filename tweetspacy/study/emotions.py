"""The ten NRC scores of groups of tweets, as Drias and Drias (2020) define them.

A group's score is its count of an emotion's words over its count of all words.
"""

import heapq
from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import chain
from typing import Any

import numpy as np
import orjson

from tweetspacy.records import EMOTIONS
from tweetspacy.study.describe import countries
from tweetspacy.study.intervals import rate_interval
from tweetspacy.study.study import Row, Study, shared
from tweetspacy.study.timeline import chosen_period, period_start

DRIVERS = 8
_FIELDS = [("day", "i4"), ("country", "S2"), ("text", "i8"), ("words", "f4")]
_SCORED = np.dtype(_FIELDS + [(emotion, "f4") for emotion in EMOTIONS])
_JULIAN_OFFSET = 1721424.5  # From SQLite's day numbers to `date.toordinal`.


@shared
def _scored(study: Study) -> np.ndarray:
    """A record for each scored tweet, ordered so that the copies of a text are together."""
    words = f"coalesce(a.{'emotion_base' if study.has_column('emotion_base') else 'words'}, 0)"
    columns = [
        f"coalesce(CAST(julianday(t.created_at) - {_JULIAN_OFFSET} AS INTEGER), 0)",
        "coalesce(t.country, '')",
        "coalesce(a.template, t.n)",
        words,
        *(f"coalesce(a.{emotion} * {words}, 0)" for emotion in EMOTIONS),
    ]
    records = np.fromiter(study.select(", ".join(columns), where="a.anger IS NOT NULL"), _SCORED)
    return records.take(records["text"].argsort())


def _scores(records: np.ndarray, **group: Any) -> list[Row]:
    """A row for each emotion, or none for a group without words."""
    if not records["words"].any():
        return []
    # Retweets and other copies are one piece of evidence, however often they count in the score.
    texts = records["text"]
    starts = np.flatnonzero(np.concatenate([[True], texts[1:] != texts[:-1]]))
    words = np.add.reduceat(records["words"].astype(float), starts)
    size = {"tweets": len(records), "words": int(words.sum())}
    rows = []
    for emotion in EMOTIONS:
        hits = np.add.reduceat(records[emotion].astype(float), starts)
        score, low, high = rate_interval(hits, words)
        rows.append(group | {"emotion": emotion, "score": score, "low": low, "high": high} | size)
    return rows


def _split(records: np.ndarray, keys: np.ndarray) -> Iterator[tuple[Any, np.ndarray]]:
    order = keys.argsort(kind="stable")
    values, starts = np.unique(keys[order], return_index=True)
    for value, members in zip(values.tolist(), np.split(order, starts[1:]), strict=False):
        yield value, records.take(members)


@shared
def overall_emotions(study: Study) -> list[Row]:
    """The ten scores of the whole slice, with 95% intervals. Empty if no tweet was scored."""
    return _scores(_scored(study))


def emotions_by_period(
    study: Study, period: str | None = None, country: str | None = None
) -> list[Row]:
    """The scores of each day, week or month, under a key of that name that holds its first day."""
    period, records = period or chosen_period(study), _scored(study)
    if country:
        records = records[records["country"] == country.encode()]
    days, which = np.unique(records["day"], return_inverse=True)
    starts = [period_start(date.fromordinal(d).isoformat(), period) if d else "" for d in days]
    labels, numbers = np.unique(starts, return_inverse=True)
    return [
        row
        for number, members in _split(records, numbers[which])
        if labels[number]
        for row in _scores(members, **{period: str(labels[number])})
    ]


def emotions_by_country(study: Study) -> list[Row]:
    """The scores of every country, from the one with the most scored tweets down."""
    records = _scored(study)
    names = {row["country"]: row["name"] for row in countries(study)}
    rows = [
        row
        for code, members in _split(records, records["country"])
        if code
        for row in _scores(members, country=code.decode(), name=names[code.decode()])
    ]
    return sorted(rows, key=lambda row: -row["tweets"])


def emotions_by_region(study: Study) -> list[Row]:
    """The scores of each region in the options. Regions may overlap."""
    rows = []
    for region, codes in study.options.regions.items():
        records = _scored(study)
        rows += _scores(records[np.isin(records["country"], np.array(codes, "S2"))], region=region)
    return rows


@shared
def emotion_drivers(study: Study) -> list[Row]:
    """The words that add most to each emotion, with the share of its score that each gives."""
    if not (study.has_column("emotion_terms") and study.store.db.table("emotion_weights").exists()):
        return []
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
