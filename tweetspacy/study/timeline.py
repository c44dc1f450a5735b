"""Tweets over time. A day on which nothing was collected is missing, not zero."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from statistics import quantiles

from tweetspacy.store import Filter
from tweetspacy.study.describe import cells, overview
from tweetspacy.study.study import Row, Study, shared

MIN_BOX_DAYS = 5


def period_start(day: str, period: str) -> str:
    """The first day of a day's period. Weeks start on Monday."""
    if period == "week":
        moment = date.fromisoformat(day)
        return (moment - timedelta(moment.weekday())).isoformat()
    return day[:8] + "01" if period == "month" else day


def days_between(first: str, last: str) -> list[str]:
    """Every day from the first to the last."""
    start, end = (date.fromisoformat(day).toordinal() for day in (first, last))
    return [date.fromordinal(day).isoformat() for day in range(start, end + 1)]


@shared
def chosen_period(study: Study) -> str:
    """The user's period, or else one that gives a readable number of points."""
    (totals,) = overview(study)
    span = len(days_between(totals["first_day"], totals["last_day"])) if totals["days"] else 0
    return study.options.period or ("day" if span < 21 else "week" if span < 730 else "month")


@shared
def _collected(study: Study) -> set[tuple[str, bool]]:
    """The days on which the corpus has any tweet, with whether that tweet has a country."""
    dates_only = Filter(since=study.filters.since, until=study.filters.until)
    if replace(study.filters, since=None, until=None) == Filter():
        return {(cell.day, bool(cell.country)) for cell in cells(study) if cell.day}
    found = Study(study.store, dates_only).select(
        "DISTINCT substr(t.created_at, 1, 10), t.country IS NOT NULL",
        where="t.created_at IS NOT NULL",
    )
    return set(found)


def daily_counts(study: Study, country: str | None = None) -> dict[str, int]:
    """Tweets on each day of collection, which is 0 if the day's tweets are all outside the slice.

    For a country, a day on which no tweet at all has a country is not a day of collection.
    """
    by_place = bool(country or study.filters.country)
    counts = dict.fromkeys(sorted(d for d, placed in _collected(study) if placed >= by_place), 0)
    for cell, count in cells(study).items():
        if cell.day and country in (None, cell.country):
            counts[cell.day] += count
    return counts


def tweets_a_day(study: Study) -> list[Row]:
    """A row for each day of the span, with None for `tweets` where nothing was collected."""
    counts = daily_counts(study)
    if not any(counts.values()):
        return []
    outliers = {day for box in box_plot(study) for day in box["low_days"] + box["high_days"]}
    return [
        {"day": day, "tweets": counts.get(day), "outlier": day in outliers}
        for day in days_between(min(counts), max(counts))
    ]


@shared
def box_plot(study: Study) -> list[Row]:
    """One row: the quartiles of tweets a day, and the days over 1.5 IQR outside them."""
    counts = daily_counts(study)
    if len(counts) < MIN_BOX_DAYS or not any(counts.values()):
        return []
    q1, median, q3 = quantiles(counts.values(), method="inclusive")
    low, high = q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1)
    inside = [count for count in counts.values() if low <= count <= high]
    return [
        {
            "days": len(counts),
            "lower_whisker": min(inside),
            "q1": q1,
            "median": median,
            "q3": q3,
            "upper_whisker": max(inside),
            "low_days": [day for day, count in counts.items() if count < low],
            "high_days": [day for day, count in counts.items() if count > high],
        }
    ]


def informative_by_period(study: Study) -> list[Row]:
    """The share of classified tweets that are informative, in each period."""
    period = chosen_period(study)
    classified: Counter[str] = Counter()
    informative: Counter[str] = Counter()
    for cell, count in cells(study).items():
        if cell.day and cell.informative is not None:
            start = period_start(cell.day, period)
            classified[start] += count
            informative[start] += count * cell.informative
    return [
        {period: start, "tweets": size, "informative": informative[start]}
        | {"share": informative[start] / size}
        for start, size in sorted(classified.items())
    ]
