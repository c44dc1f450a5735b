"""Read a table of cases as new cases a day: wide or long, cumulative or daily."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from functools import cache
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from tweetspacy.errors import InputError, unknown
from tweetspacy.study import Cases

COUNTS = ("cumulative", "daily")

# Column names, in order of preference, in lower case and with only their letters.
_DATE = ("date", "day", "daterep", "datereported", "reportdate", "observationdate")
_COUNTRY = ("country", "countryregion", "countryname", "location", "entity", "countrycode")
_PART = ("provincestate", "province", "state", "region", "county")
_DAILY = ("newcases", "dailycases", "newconfirmed", "new", "daily")
_CUMULATIVE = ("confirmed", "cumulativecases", "totalcases", "cumulative", "total")
_EITHER = ("cases", "count", "confirmedcases", "value")

_BLANK = frozenset({"", "na", "n/a", "nan", "null", "-"})
_DATE_HEADER = re.compile(r"\d{1,4}[-/. ]\w+[-/. ]\d{2,4}")
_TIME = re.compile(r"[T,\s]+\d\d?:\d\d.*")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([,.'’\s])\d{3}(\1\d{3})*")
_WHOLE = re.compile(r"(-?\d{1,15})([.,]0{1,2})?")
_EXPONENT = re.compile(r"\d(\.\d+)?[eE]\+?\d\d?")
_SURE_STEPS = 30
"""Daily counts that go this long with hardly a fall are not plausible."""

Series = dict[str, int | None]


class _Count(NamedTuple):
    line: int
    country: str | None
    part: tuple[str, ...]
    date: str
    cell: str


def read_cases(
    path: str | Path,
    countries: Sequence[str] = (),
    *,
    column: str | None = None,
    counts: str | None = None,
    day_first: bool | None = None,
    **settings: Any,
) -> Cases:
    """Read a cases file. `countries` are names or codes, and `settings` are those of `Cases`."""
    from tweetspacy.readers import read_table

    path = Path(path)
    if counts not in (None, *COUNTS):
        raise InputError(unknown("kind of counts", str(counts), COUNTS))
    codes = [_code(name) or _refuse_country(name) for name in countries]
    rows = iter(read_table(path))
    first = next(rows, None)
    if first is None:
        raise InputError(f"{path} has no rows of cases.")
    cells, labelled = _cells(path, list(first[1]), chain([first], rows), column)
    series = _sum_by_country(path, cells, day_first)
    cumulative = counts == "cumulative" if counts else _is_cumulative(path, series, labelled)
    new = {country: _new_cases(days, cumulative) for country, days in series.items()}
    return Cases(new, list(dict.fromkeys(codes)), path=path, cumulative=cumulative, **settings)


def _cells(
    path: Path, header: list[str], rows: Iterable[tuple[int, dict[str, str]]], column: str | None
) -> tuple[list[_Count], str | None]:
    """Every count in the table, and which of `COUNTS` the header suggests that they are."""
    names = {_key(name): name for name in reversed(header)}

    def find(*keys: str) -> str | None:
        return next((names[key] for key in keys if key in names), None)

    country, day = find(*_COUNTRY), find(*_DATE)
    parts = [names[key] for key in _PART if key in names]
    dates = [] if day else list(filter(_DATE_HEADER.match, header))
    if not day and not dates:
        dated = [name for name in header if "date" in name.lower()]
        day = dated[0] if dated else header[0] if len(header) == 2 else None
    others = [name for name in header if name and name not in (day, country, *parts)]
    if column and not dates and not find(_key(column)):
        raise InputError(unknown(f"column of {path}", column, others))
    value = find(_key(column)) if column else find(*_DAILY, *_CUMULATIVE, *_EITHER)
    value = value or (others[0] if len(others) == 1 else None)
    if not dates and not day:
        raise InputError(f"{path} needs a `date` column. It has: {', '.join(header[:12])}.")
    if not dates and not others:
        raise InputError(f"{path} has no column of counts.")
    if not dates and not value:
        raise InputError(f"Choose the counts of {path} with --cases-column: {', '.join(others)}.")

    def counts() -> Iterator[_Count]:
        for line, row in rows:
            code = _code(row.get(country, "")) if country else None
            if country and not code:  # A ship, a continent or a total.
                continue
            part = tuple(row.get(name, "") for name in filter(None, [country, *parts]))
            pairs = [(row.get(day, ""), value)] if day else zip(dates, dates, strict=True)
            for when, name in pairs:
                if when.strip().lower() not in ("", "total"):
                    yield _Count(line, code, part, when.strip(), row.get(name or "", "").strip())

    key = _key(value or "")
    is_daily = key.startswith(("new", "daily"))
    is_total = dates or key in _CUMULATIVE or key.startswith(("cum", "total"))
    return list(counts()), "daily" if is_daily else "cumulative" if is_total else None


def _sum_by_country(
    path: Path, cells: list[_Count], day_first: bool | None
) -> dict[str | None, Series]:
    """Add up each country's provinces. One blank among them makes the day missing."""
    from tweetspacy.readers import parse_dates

    written = list(dict.fromkeys(count.date for count in cells))
    try:
        # A count belongs to the date as it is written, whatever time and zone follow it.
        parsed = parse_dates((_TIME.sub("", text) for text in written), day_first=day_first)
    except InputError as error:
        cause, _, remedy = str(error).partition(". ")
        if "-first" in remedy:  # The reader's own options are for the tweets.
            remedy = "Pass --cases-dates day-first or --cases-dates month-first."
        raise InputError(f"{path}: {cause.rstrip('.')}. {remedy}".strip()) from None
    days = dict(zip(written, parsed, strict=True))
    seen: dict[tuple[Any, ...], int | None] = {}
    series: dict[str | None, Series] = {}
    for count in cells:
        day, number = (days[count.date] or "")[:10], _number(path, count)
        if (count.part, day) in seen:
            if seen[count.part, day] == number:
                continue
            raise InputError(f"{path}, line {count.line}: a second count for {count.date}.")
        seen[count.part, day] = number
        if day:
            so_far = series.setdefault(count.country, {}).get(day, 0)
            series[count.country][day] = (
                None if so_far is None or number is None else so_far + number
            )
    if all(number is None for number in seen.values()):
        raise InputError(
            f"{path} has no row with a date, a count and, if it has places, a country."
        )
    return {country: dict(sorted(days.items())) for country, days in series.items()}


def _number(path: Path, count: _Count) -> int | None:
    if whole := _WHOLE.fullmatch(count.cell):
        return int(whole[1])
    if grouped := _GROUPED.fullmatch(count.cell):
        return int(count.cell.replace(grouped[1], ""))
    if _EXPONENT.fullmatch(count.cell) and float(count.cell).is_integer():
        return int(float(count.cell))
    if count.cell.lower() in _BLANK:
        return None
    raise InputError(f"{path}, line {count.line}: {count.cell!r} is not a whole number of cases.")


def _is_cumulative(path: Path, series: dict[str | None, Series], labelled: str | None) -> bool:
    """Running totals fall only when they are corrected. Daily counts fall often."""
    known = ([n for n in days.values() if n is not None] for days in series.values())
    falls = [after < before for ns in known for before, after in pairwise(ns) if after != before]
    if labelled == "daily" or sum(falls) > max(0.2 * len(falls), 1 if labelled else 0):
        return False
    if labelled or (len(falls) >= _SURE_STEPS and sum(falls) <= 0.03 * len(falls)):
        return True
    raise InputError(
        f"The counts in {path} hardly ever fall, so they may be running totals or new cases. "
        "Say which with --cases-counts cumulative or --cases-counts daily."
    )


def _new_cases(series: Series, cumulative: bool) -> dict[str, int]:
    """A day is missing if its count is unknown, or is a downward correction."""
    new = {}
    for day, count in series.items():
        before = series.get(str(date.fromisoformat(day) - timedelta(1))) if cumulative else 0
        if count is not None and before is not None and count >= before:
            new[day] = count - before
    return new


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


@cache
def _code(name: str) -> str | None:
    from tweetspacy.readers.countries import country_code

    return country_code(name.strip())


def _refuse_country(name: str) -> str:
    raise InputError(f"{name!r} is not a country. Give a name or an ISO 3166 code such as GB.")
