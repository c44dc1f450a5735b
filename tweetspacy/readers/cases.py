"""Read a table of cases as new cases a day: wide or long, cumulative or daily."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from tweetspacy.errors import InputError, unknown
from tweetspacy.readers.countries import country_code, country_of_place
from tweetspacy.readers.dates import DateOrderError, parse_dates
from tweetspacy.readers.fields import MISSING
from tweetspacy.readers.names import fold
from tweetspacy.readers.tables import read_table

COUNTS = ("cumulative", "daily")

# Column names, in order of preference, in lower case and with only their letters.
_DATE = ("date", "day", "daterep", "datereported", "reportdate", "observationdate")
_COUNTRY = ("country", "countryregion", "countryname", "location", "entity", "countrycode")
_PART = ("provincestate", "province", "state", "region", "county")
_DAILY = ("newcases", "dailycases", "newconfirmed", "new", "daily")
_CUMULATIVE = ("confirmed", "cumulativecases", "totalcases", "cumulative", "total")
_EITHER = ("cases", "count", "confirmedcases", "value")

_WHOLE_PLACE = re.compile(
    r"(grand|sub|national)?(total|totale|totals|totaal|sum)\w*|\w+totals?|all(regions|states"
    r"|provinces|counties|areas)?|overall|national|nationwide|gesamt|insgesamt"
)
_NATIONS = ("england", "scotland", "wales", "northernireland")
_DATE_HEADER = re.compile(r"\d{1,4}[-/. ]\w+[-/. ]\d{2,4}")
_TIME = re.compile(r"[T,\s]+\d\d?:\d\d.*")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([,.'’\s])\d{3}(\1\d{3})*")
_WHOLE = re.compile(r"(-?\d{1,15})([.,]0{1,2})?")
_EXPONENT = re.compile(r"\d(\.\d+)?[eE]\+?\d\d?")
_UNASSIGNED = 0.05
"""The share of a total that may be in none of its parts."""
_SURE_STEPS = 30
"""Daily counts that go this long with hardly a fall are not plausible."""

Series = dict[str, int | None]
Place = tuple[str, ...]
"""A row's country, if it has one, and its ever smaller parts, as written."""


class CaseCounts(NamedTuple):
    """What a table of cases says."""

    new: dict[str | None, dict[str, int]]
    """Country code, or None for a table without countries -> ISO day -> new cases."""
    cumulative: bool
    """Whether the table held running totals."""


class _Count(NamedTuple):
    line: int
    country: str | None
    place: Place
    date: str
    cell: str


def read_cases(
    path: str | Path,
    *,
    column: str | None = None,
    counts: str | None = None,
    day_first: bool | None = None,
) -> CaseCounts:
    """Read a cases file. `column` names the counts, and `counts` is one of `COUNTS`."""
    path = Path(path)
    if counts not in (None, *COUNTS):
        raise InputError(unknown("kind of counts", str(counts), COUNTS))
    rows = iter(read_table(path))
    first = next(rows, None)
    if first is None:
        raise InputError(f"{path} has no rows of cases.")
    cells, labelled = _cells(path, list(first[1]), chain([first], rows), column)
    places = _by_place(path, cells, day_first)
    series = {code: dict(sorted(_whole(parts, code).items())) for code, parts in places.items()}
    cumulative = counts == "cumulative" if counts else _is_cumulative(path, series, labelled)
    new = {country: _new_cases(days, cumulative) for country, days in series.items()}
    return CaseCounts(new, cumulative)


def country_codes(names: Iterable[str]) -> list[str]:
    """The distinct codes of the countries that a user named."""
    codes = {name: country_code(name) for name in names}
    for name in (name for name, code in codes.items() if not code):
        raise InputError(f"{name!r} is not a country. Give a name or an ISO 3166 code such as GB.")
    return list(dict.fromkeys(filter(None, codes.values())))


def _cells(
    path: Path, header: list[str], rows: Iterable[tuple[int, dict[str, str]]], column: str | None
) -> tuple[list[_Count], str | None]:
    """Every count in the table, and which of `COUNTS` the header suggests that they are."""
    names = {fold(name): name for name in reversed(header)}

    def find(*keys: str) -> str | None:
        return next((names[key] for key in keys if key in names), None)

    country, day = find(*_COUNTRY), find(*_DATE)
    parts = [names[key] for key in _PART if key in names]
    dates = [] if day else list(filter(_DATE_HEADER.match, header))
    if not day and not dates:
        dated = [name for name in header if "date" in name.lower()]
        day = dated[0] if dated else header[0] if len(header) == 2 else None
    others = [name for name in header if name and name not in (day, country, *parts)]
    if column and not dates and not find(fold(column)):
        raise InputError(unknown(f"column of {path}", column, others))
    value = find(fold(column)) if column else find(*_DAILY, *_CUMULATIVE, *_EITHER)
    value = value or (others[0] if len(others) == 1 else None)
    if not dates and not day:
        raise InputError(f"{path} needs a `date` column. It has: {', '.join(header[:12])}.")
    if not dates and not others:
        raise InputError(f"{path} has no column of counts.")
    if not dates and not value:
        raise InputError(f"Choose the counts of {path} with --cases-column: {', '.join(others)}.")

    countries: dict[str, None] = {}

    def counts() -> Iterator[_Count]:
        for line, row in rows:
            place = tuple(row[name].strip() for name in filter(None, [country, *parts]))
            code = country_code(place[0]) if country else None
            if country:
                countries[place[0]] = None
            if country and not code:  # A ship, a continent or a total.
                continue
            pairs = [(row[day], value)] if day else zip(dates, dates, strict=True)
            for when, name in pairs:
                if when.strip() and not _WHOLE_PLACE.fullmatch(fold(when)):
                    yield _Count(line, code, place, when.strip(), row[name or ""].strip())

    found = list(counts())
    _check_countries(path, country, list(countries))
    key = fold(value or "")
    is_daily = key.startswith(("new", "daily"))
    is_total = dates or key in _CUMULATIVE or key.startswith(("cum", "total"))
    return found, "daily" if is_daily else "cumulative" if is_total else None


def _check_countries(path: Path, column: str | None, names: list[str]) -> None:
    """Refuse states or towns, among which Georgia, or CA, would pass for a country."""
    others = [name for name in names if not country_code(name)]
    inside = [name for name in others if re.fullmatch("[A-Z]{2}", name) or country_of_place(name)]
    if inside and 3 * len(inside) >= len(names) - len(others):
        raise InputError(
            f"{path}: the places under {column!r}, such as {inside[0]!r}, are not countries. "
            "Head that column `region` to add them up as one country."
        )


def _by_place(
    path: Path, cells: list[_Count], day_first: bool | None
) -> dict[str | None, dict[Place, Series]]:
    """Each country's places, and their counts by day."""
    written = list(dict.fromkeys(count.date for count in cells))
    try:
        # A count belongs to the date as it is written, whatever time and zone follow it.
        parsed = parse_dates((_TIME.sub("", text) for text in written), day_first=day_first)
    except DateOrderError as error:  # Its own remedy is the options for the tweets.
        remedy = "Pass --cases-dates day-first or --cases-dates month-first."
        raise InputError(f"{path}: {error.cause} {remedy}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    days = dict(zip(written, parsed, strict=True))
    places: dict[str | None, dict[Place, Series]] = defaultdict(lambda: defaultdict(dict))
    known = False
    for count in cells:
        if day := (days[count.date] or "")[:10]:
            number = _number(path, count)
            if places[count.country][count.place].setdefault(day, number) != number:
                raise InputError(f"{path}, line {count.line}: a second count for {count.date}.")
            known |= number is not None
    if not known:
        raise InputError(
            f"{path} has no row with a date, a count and, if it has places, a country."
        )
    return places


def _whole(places: Mapping[Place, Series], country: str | None) -> Series:
    """The counts of what these places make up: its own row's if it has one, or else their sum."""
    if () in places:
        return places[()]
    inside: dict[str, dict[Place, Series]] = defaultdict(dict)
    for (name, *rest), series in places.items():
        inside[name][tuple(rest)] = series
    parts = {name: _whole(smaller, country) for name, smaller in inside.items()}
    largest = max(parts, key=lambda name: sum(filter(None, parts[name].values())))
    named = (name for name in parts if _WHOLE_PLACE.fullmatch(fold(name)))
    total = next(named, largest if _is_total(largest, parts, country) else None)
    summed = _sum(series for name, series in parts.items() if name != total)
    if total is None:
        return summed
    return summed | {d: n for d, n in parts[total].items() if n is not None or d not in summed}


def _is_total(name: str, parts: Mapping[str, Series], country: str | None) -> bool:
    """Whether a part is the whole, though it is not called a total."""
    is_country = bool(country) and country_code(name) == country and fold(name) not in _NATIONS
    if is_country and all(fold(other) in _NATIONS for other in parts if other != name):
        return True
    sizes = {other: sum(filter(None, series.values())) for other, series in parts.items()}
    rest = sum(sizes.values()) - sizes[name]
    if len(parts) < 3 or not rest:
        return False
    # JHU leaves the mainland blank beside its islands, and Mexico is one of its own states.
    if name in MISSING or is_country:
        return abs(sizes[name] - rest) <= _UNASSIGNED * rest
    others = (series for other, series in parts.items() if other != name)
    return sizes[name] == rest and len(parts[name]) > 2 and parts[name] == _sum(others)


def _sum(parts: Iterable[Series]) -> Series:
    """One blank among the parts makes the day missing."""
    total: Series = {}
    for series in parts:
        for day, number in series.items():
            so_far = total.get(day, 0)
            total[day] = None if so_far is None or number is None else so_far + number
    return total


def _number(path: Path, count: _Count) -> int | None:
    if whole := _WHOLE.fullmatch(count.cell):
        return int(whole[1])
    if grouped := _GROUPED.fullmatch(count.cell):
        return int(count.cell.replace(grouped[1], ""))
    if _EXPONENT.fullmatch(count.cell) and float(count.cell).is_integer():
        return int(float(count.cell))
    if count.cell in MISSING:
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
