"""Tweets over time. A day on which nothing was collected is missing, not zero."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from math import pi, sqrt
from statistics import median, quantiles

import numpy as np

from tweetspacy.store import Filter
from tweetspacy.study.columns import Column, chosen_period, column, core, has_hours, hours, span
from tweetspacy.study.findings import FALSE_ALARM, MIN_TEXTS
from tweetspacy.study.periods import HOURS, PERIODS, periods_between, start_of
from tweetspacy.study.shares import tally
from tweetspacy.study.study import Row, Study, shared

MIN_BOX_DAYS = 5
BUSY_DAY = 5
"""Where the median day has fewer tweets, an empty day is a quiet one and not a gap."""
MAX_COLUMNS = 400
MIN_POINTS = 3
MIN_CAP = 20
MIN_CAPPED_SHARE = 0.1


def first_day(name: str, period: str) -> str:
    """A period's name in the statistics that give a month as its first day."""
    return start_of(name).date().isoformat() if period == "month" else name


@shared
def fine_period(study: Study) -> str:
    """The user's period, or else the shortest that has a few tweets and can be drawn."""
    length, dated = span(study).total_seconds() / 3600 + 1, len(hours(study).codes)
    for period in PERIODS[not has_hours(study) : PERIODS.index(chosen_period(study))]:
        if not study.options.period and length / HOURS[period] <= min(MAX_COLUMNS, dated / 10):
            return period
    return chosen_period(study)


@shared
def readable_periods(study: Study) -> Column:
    """The study's periods or, where most of those are thin, longer ones up to years."""
    found = column(study, chosen_period(study))
    if study.options.period:
        return found
    years = column(study, "month").mapped(lambda month: month[:4])
    longer = [column(study, name) for name in PERIODS[PERIODS.index(found.field.name) + 1 :]]
    for other in (*longer, replace(years, field=replace(years.field, name="year"))):
        if len(other.values) < MIN_POINTS or np.median(found.counts()) >= MIN_TEXTS:
            break
        found = other
    return found


def is_stray(study: Study, name: str) -> bool:
    """Whether a period is so far from nearly all the tweets that it would crush a chart."""
    (first, last), start = core(study), start_of(name)
    return max(first - start, start - last) > max(span(study), timedelta(days=31))


@shared
def _collection(study: Study) -> Study:
    """Every tweet between the study's dates."""
    if study.is_whole:
        return study
    return Study(study.store, Filter(since=study.filters.since, until=study.filters.until))


def _counted(study: Study, period: str, chosen: np.ndarray | None = None) -> dict[str, int]:
    found = column(study, period)
    codes = found.codes if chosen is None else found.codes[chosen[found.tweets]]
    counts = np.bincount(codes, minlength=len(found.values)).tolist()
    return {name: count for name, count in zip(found.values, counts, strict=True) if count}


def daily_counts(study: Study, country: str | None = None) -> dict[str, int]:
    """Tweets on each day of collection, which is 0 if the day's tweets are all outside the slice.

    For a country, a day on which no tweet at all has a country is not a day of collection.
    """
    whole = _collection(study)
    placed = column(whole, "country").known if country or study.filters.country else None
    own = _counted(study, "day", column(study, "country").holding(country) if country else None)
    return dict.fromkeys(_counted(whole, "day", placed), 0) | own


@shared
def is_sparse(study: Study) -> bool:
    """Whether the tweets are so few that days without any are to be expected."""
    counts = _counted(_collection(study), "day")
    return not counts or median(counts.values()) < BUSY_DAY


def tweets_a_day(study: Study) -> list[Row]:
    """A row for each day of the span, with None for `tweets` where nothing was collected."""
    counts = daily_counts(study)
    if not any(counts.values()):
        return []
    outliers = {day for box in box_plot(study) for day in box["low_days"] + box["high_days"]}
    return [
        {"day": day, "tweets": counts.get(day), "outlier": day in outliers}
        for day in periods_between(min(counts), max(counts), "day")
    ]


@shared
def volume(study: Study, period: str) -> dict[str, int | None]:
    """The tweets in every period of the span, with None where none seem to have been collected."""
    own, whole = _counted(study, period), _counted(_collection(study), period)
    if not own:
        return {}
    empty = 0 if is_sparse(study) or median(whole.values()) < BUSY_DAY else None
    names = periods_between(min(own), max(own), period)
    return {name: own.get(name, 0 if name in whole else empty) for name in names}


@shared
def box_plot(study: Study) -> list[Row]:
    """One row: the quartiles of tweets a day, and the days over 1.5 IQR outside them."""
    counts = daily_counts(study)
    if len(counts) < MIN_BOX_DAYS or not any(counts.values()):
        return []
    if is_sparse(study):
        counts = dict.fromkeys(periods_between(min(counts), max(counts), "day"), 0) | counts
    q1, middle, q3 = quantiles(counts.values(), method="inclusive")
    low, high = q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1)
    inside = [count for count in counts.values() if low <= count <= high]
    return [
        {
            "days": len(counts),
            "lower_whisker": min(inside),
            "q1": q1,
            "median": middle,
            "q3": q3,
            "upper_whisker": max(inside),
            "low_days": [day for day, count in counts.items() if count < low],
            "high_days": [day for day, count in counts.items() if count > high],
        }
    ]


@shared
def collection_caps(study: Study) -> list[Row]:
    """The limit of the collecting tool, if more periods have one exact count than chance allows.

    Files are looked at one by one too, since a limit on one is hidden by the others' tweets.
    """
    whole = _collection(study)
    files = column(whole, "file").commonest(20)
    parts = [None, *map(files.holding, files.values)] if len(files.values) > 1 else [None]
    caps = [
        cap | {"in_one_file": part is not None}
        for period in ("day", "hour")
        for part in parts
        if (cap := _cap(list(_counted(whole, period, part).values()), period))
    ]
    return sorted(caps, key=lambda cap: -cap["tweets"] * cap["capped"])[:1]


def _cap(counts: list[int], period: str) -> Row | None:
    common = Counter(count for count in counts if count >= MIN_CAP).most_common(1)
    if not common or common[0][1] < max(4, MIN_CAPPED_SHARE * len(counts)):
        return None
    from scipy.special import bdtrc

    ((count, capped),) = common
    likeliest = 1 / sqrt(2 * pi * count)  # The most that chance gives one count.
    if bdtrc(capped - 1, len(counts), likeliest) * len(set(counts)) > FALSE_ALARM:
        return None
    return {"period": period, "tweets": count, "capped": capped, "of": len(counts)}


def informative_by_period(study: Study) -> list[Row]:
    """The share of classified tweets that are informative, in each period."""
    if "informative" not in study.fields or not study.fields["informative"].is_result:
        return []
    period = chosen_period(study)
    table = tally(study, "informative", period)
    hits, sizes = table.tweets.hits[:, 0].tolist(), table.tweets.sizes[:, 0].tolist()
    return [
        {period: first_day(name, period), "tweets": int(size), "informative": int(yes)}
        | {"share": yes / size}
        for name, yes, size in zip(table.by.values, hits, sizes, strict=True)
        if size
    ]
