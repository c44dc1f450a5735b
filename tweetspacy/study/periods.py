"""Hours, days, weeks and months, named as the fields of those names are. All are in UTC."""

from datetime import date, datetime, timedelta

PERIODS = ("hour", "day", "week", "month")
HOURS = {"hour": 1, "day": 24, "week": 168, "month": 730}
"""The usual length of each."""


def period_of(moment: str, period: str) -> str:
    """The name of the period that holds an ISO 8601 date or time. A week's is its Monday."""
    if period == "hour":
        return f"{moment[:10]}T{moment[11:13] or '00'}:00"
    if period == "week":
        day = date.fromisoformat(moment[:10])
        return (day - timedelta(day.weekday())).isoformat()
    return moment[: len("2020-03" if period == "month" else "2020-03-01")]


def start_of(name: str) -> datetime:
    """The first moment of a period."""
    return datetime.fromisoformat(name + "0000-01-01"[len(name) :])


def periods_between(first: str, last: str, period: str) -> list[str]:
    """Every period from the one named `first` to the one named `last`."""
    start, end = start_of(first), start_of(last)
    step = timedelta(hours=HOURS["week" if period == "month" else period])
    moments = (start + step * number for number in range((end - start) // step + 1))
    return list(dict.fromkeys([*(period_of(m.isoformat(), period) for m in moments), last]))


def period_for(span: timedelta) -> str:
    """The period that gives a readable number of points."""
    for period, days in (("hour", 3), ("day", 20), ("week", 729)):
        if span < timedelta(days):
            return period
    return "month"
