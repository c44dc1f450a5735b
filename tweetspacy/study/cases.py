"""Correlate daily tweets, or a daily emotion score, with new cases."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import correlation

from tweetspacy.errors import InputError
from tweetspacy.store.annotations import count_pending
from tweetspacy.study.describe import countries
from tweetspacy.study.emotions import emotions_by_period
from tweetspacy.study.findings import Evidence
from tweetspacy.study.options import Cases
from tweetspacy.study.study import Row, Study, shared
from tweetspacy.study.timeline import daily_counts

MIN_DAYS = 4


@dataclass(frozen=True)
class Comparison:
    """One country's new cases, beside the tweets that stand for it."""

    country: str | None
    tweets_from: str | None
    """The country, or None if all the tweets are used."""
    cases: Mapping[str, int]
    measures: Mapping[str, Mapping[str, float]]
    """`tweets` or an emotion -> day -> value."""
    scored: Mapping[str, int]
    """The tweets behind each day's scores."""
    max_lag: int

    def base(self, measure: str) -> int:
        """How many tweets the same-day correlation of a measure rests on."""
        counts = self.measures["tweets"] if measure == "tweets" else self.scored
        return int(sum(counts[row["day"]] for row in self.days(measure)))

    def days(self, measure: str, lag: int = 0) -> list[Row]:
        """The days that have the measure, and a count of cases `lag` days later."""
        return [
            {"day": day, measure: value, "new_cases": self.cases[later]}
            for day, value in self.measures.get(measure, {}).items()
            if (later := _shift(day, lag)) in self.cases
        ]

    def correlations(self, measure: str) -> list[Row]:
        """A row for each lag. At a positive lag, the tweets come before the cases."""
        label = {"country": self.country, "tweets_from": self.tweets_from or "all"}
        return [
            label | {"measure": measure, "lag": lag} | _correlate(self.days(measure, lag), measure)
            for lag in range(-self.max_lag, self.max_lag + 1)
        ]


@shared
def comparisons(study: Study) -> list[Comparison]:
    """What the options ask to compare. If no tweet has a country, all the tweets are used."""
    cases = study.options.cases
    if cases is None:
        return []
    found = []
    for country in cases.countries or _default_countries(study, cases):
        tweets_from = country if countries(study) and not cases.all_tweets else None
        counts = daily_counts(study, tweets_from)
        measures: dict[str, dict[str, float]] = {"tweets": {**counts}}
        needs_scores = cases.measure != "tweets" or not count_pending(study.store)
        rows = emotions_by_period(study, "day", tweets_from) if needs_scores else []
        scored = {row["day"]: row["tweets"] for row in rows}
        for row in rows:
            measures.setdefault(row["emotion"], {})[row["day"]] = row["score"]
        new = cases.new[country if country in cases.new else None]
        found.append(Comparison(country, tweets_from, new, measures, scored, cases.max_lag))
    return found


def _default_countries(study: Study, cases: Cases) -> list[str | None]:
    if len(cases.new) == 1:
        return list(cases.new)
    for row in countries(study):
        if row["country"] in cases.new:
            return [row["country"]]
    raise InputError(
        "The cases are of several countries, and no tweet is known to be from any of them. "
        "Say whose cases to use, as in --cases-country GB."
    )


def case_correlations(study: Study) -> list[Row]:
    """Pearson's and Spearman's coefficients, for each chosen country and each lag."""
    cases = study.options.cases
    return [r for c in comparisons(study) for r in c.correlations(cases.measure)] if cases else []


def case_days(study: Study) -> list[Row]:
    """The points of the scatter plot: the measure and the new cases on each day that has both."""
    cases = study.options.cases
    if cases is None:
        return []
    return [{"country": c.country} | r for c in comparisons(study) for r in c.days(cases.measure)]


def _correlate(days: list[Row], measure: str) -> Row:
    points = {row["day"]: (row[measure], row["new_cases"]) for row in days}
    keys = ("pearson", "pearson_p", "spearman", "spearman_p", "pearson_of_changes")
    row: Row = {"days": len(points), **dict.fromkeys(keys)}
    if levels := _varying(list(points.values())):
        row["pearson"], row["pearson_p"] = _pearson(*levels)
        row["spearman"], row["spearman_p"] = _pearson(*map(_ranks, levels))
    if changes := _changes(days, measure):
        row["pearson_of_changes"] = _pearson(*changes)[0]
    return row


def _changes(days: list[Row], measure: str) -> list[tuple[float, ...]]:
    """Any two series that both trend will correlate. Their day-to-day changes need not."""
    points = {row["day"]: (row[measure], row["new_cases"]) for row in days}
    steps = [
        (x - before[0], y - before[1])
        for day, (x, y) in points.items()
        if (before := points.get(_shift(day, -1)))
    ]
    return _varying(steps)


def change_evidence(comparison: Comparison, measure: str, countries: int) -> Evidence:
    """That the day-to-day changes go together, by ranks too, so that no one day decides it.

    Here a day is what a text is elsewhere.
    """
    if not (changes := _changes(comparison.days(measure), measure)):
        return Evidence(0, 1.0)
    p_value = max(_pearson(*changes)[1], _pearson(*map(_ranks, changes))[1])
    return Evidence(len(changes[0]), p_value, countries)


def _pearson(x: Sequence[float], y: Sequence[float]) -> tuple[float, float]:
    """The coefficient, and its two-sided p-value by the t test."""
    from scipy.special import betainc  # `scipy.stats` takes several times as long to import.

    r = min(max(correlation(x, y), -1.0), 1.0)
    return r, float(betainc((len(x) - 2) / 2, 0.5, 1 - r * r))


def _ranks(values: Sequence[float]) -> list[float]:
    """Ties share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def _varying(points: list[tuple[float, float]]) -> list[tuple[float, ...]]:
    """The two series, or nothing if a correlation of them has no meaning."""
    series = list(zip(*points, strict=True))
    return series if len(points) >= MIN_DAYS and all(len(set(s)) > 1 for s in series) else []


def _shift(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()
