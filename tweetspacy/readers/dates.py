"""Dates as UTC, with the order of day and month settled from a whole column."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from datetime import timezone as fixed_zone
from functools import lru_cache
from zoneinfo import ZoneInfo

from tweetspacy.errors import InputError
from tweetspacy.readers.tally import Tally
from tweetspacy.values.records import time_of_id

_OFFSET = r"(?:GMT|UTC)?\s?([+-])(\d\d?)(?::?(\d\d))?"
_CLOCK = re.compile(
    r"T?(?<![\d:])(?P<h>\d\d?):(?P<m>\d\d)(?::(?P<s>\d\d)(?:[.,]\d+)?)?"
    r"(?:\s*(?P<half>[AaPp])\.?\s?[Mm]\b\.?)?"
    rf"(?:\s*(?P<zone>{_OFFSET}(?!\d)|(?:[A-Z][\w.]* )+Time|[A-Z][a-z]+/[\w/]+|Z\b|[A-Z]{{2,5}}\b)"
    r"(?: UTC)?)?"
)
# Most tweets come in one of these two forms, which need no arithmetic.
_TIME = r"((?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9])"
_PLAIN_UTC = re.compile(rf"(\d{{4}}-\d\d-\d\d)[T ]{_TIME}(?:\.000)?(?:Z|\+00:00)")
_TWITTER = re.compile(rf"(\w{{3}} \w{{3}} \d\d ){_TIME} \+0000 (\d{{4}})")
_YEAR_LAST = re.compile(r"(?<![\d/.:-])(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"(\d{4})[/.年-] ?(\d\d?)[/.月-] ?(\d\d?)日?")
_FILLER = re.compile(r"\(.*\)|\bat\b|[·,]|\s-\s")
_NUMBER = re.compile(r"\d+(\.\d+)?", re.ASCII)
_LONGEST = 100
# Abbreviations with one common meaning. CST and IST have several.
_HOURS = {
    "Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "WAT": 1, "CEST": 2,
    "EET": 2, "SAST": 2, "EEST": 3, "MSK": 3, "EAT": 3, "PKT": 5, "WIB": 7, "HKT": 8, "SGT": 8,
    "AWST": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "BRT": -3,
    "EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8, "HST": -10,
    "Coordinated Universal Time": 0,
}  # fmt: skip


class DateOrderError(InputError):
    """Nothing in a column shows whether the day or the month comes first."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.cause} Pass --day-first or --month-first."


def parse_dates(
    values: Iterable[str], *, day_first: bool | None = None, timezone: str | None = None
) -> list[str | None]:
    """One column of dates as UTC, like 2020-03-01T00:00:00Z. An empty cell gives None."""
    column = [value.strip() for value in values]
    dates = DateColumn(lambda: column, day_first, timezone)
    parsed = [dates.read(value) if value else None for value in column]
    for value, moment in zip(column, parsed, strict=True):
        if value and not moment:
            raise InputError(f"{value!r} is not a date such as 2020-03-01.")
    return parsed


def is_date(value: str) -> bool:
    """Whether a value is a date in either order."""
    for day_first in (True, False):
        with suppress(InputError):
            if DateColumn(list, day_first, "UTC").read(value):
                return True
    return False


def zone_named(name: str) -> tzinfo:
    """The zone for Europe/Rome, +01:00 or CET."""
    if zone := _zone(name):
        return zone
    raise InputError(f"Unknown time zone {name!r}. Give one such as Europe/Rome or +01:00.")


class DateColumn:
    """Reads the dates of one file. `column` gives them all again, should the order be in doubt."""

    def __init__(
        self,
        column: Callable[[], Iterable[str]],
        day_first: bool | None = None,
        timezone: str | None = None,
        file: str = "",
    ) -> None:
        self._column = column
        self._day_first = day_first
        self._zone = zone_named(timezone) if timezone else None
        self._where = f"{file}: " if file else ""
        self._day = lru_cache(maxsize=4096)(self._read_day)
        self._unread = Tally()

    def notes(self) -> list[str]:
        """What the user should know about the values that were read so far."""
        if not self._unread.count:
            return []
        return [
            f"{self._where}{self._unread.count:,} tweets have no date, because values such as "
            f"{self._unread.example} could not be read as one."
        ]

    def read(self, value: str, zone: str | None = None, tweet_id: str | None = None) -> str | None:
        """The UTC time, or None if this is not a date. `zone` is the record's own."""
        try:
            if common := _PLAIN_UTC.fullmatch(value):
                datetime.fromisoformat(value)
                return f"{common[1]}T{common[2]}Z"
            if common := _TWITTER.fullmatch(value):
                return f"{self._day(common[1] + common[3])}T{common[2]}Z"
            moment, label = self._parse(value)
            if moment.tzinfo is None:
                moment = self._place(moment, label, zone, tweet_id)
            return moment.astimezone(UTC).isoformat()[:19] + "Z"
        except InputError:
            raise
        except ValueError, OverflowError, OSError:
            self._unread.add(value)
            return None

    def _parse(self, value: str) -> tuple[datetime, str | None]:
        """The time, and the name of its zone if that was not understood."""
        if value[4:5] == "-":
            try:
                return datetime.fromisoformat(value), None
            except ValueError:
                pass
        if len(value) > _LONGEST:
            raise ValueError(value)
        if clock := _CLOCK.search(value):
            hour, minute, second, half, label = clock.group("h", "m", "s", "half", "zone")
            day = self._day(f"{value[: clock.start()]} {value[clock.end() :]}")
            hours = int(hour) % 12 + 12 * (half in "Pp") if half else int(hour)
            zone = _zone(label) if label else None
            seconds = int(second) if second else 0
            moment = datetime(day.year, day.month, day.day, hours, int(minute), seconds, 0, zone)
            return moment, label
        if _NUMBER.fullmatch(value):
            return _from_number(value), None
        if re.fullmatch(r"\d{8}T\d{4}.*", value):
            return datetime.fromisoformat(value), None
        return datetime.combine(self._day(value), datetime.min.time()), None

    def _place(
        self, local: datetime, label: str | None, zone: str | None, tweet_id: str | None
    ) -> datetime:
        """Give a zone to a time that lacks one."""
        if tweet_id and not self._zone and (posted := time_of_id(tweet_id)):
            # The id holds the true time. Agreement, zones apart, shows that it is real.
            ahead = local.replace(tzinfo=UTC).timestamp() - posted
            to_the_minute = not local.second and (local.hour or local.minute)
            early = 60 if to_the_minute else 1
            if abs(ahead) <= 14 * 3600 + early and (ahead + early) % 900 <= early + 1:
                return local.replace(tzinfo=UTC) - timedelta(minutes=15 * round(ahead / 900))
        known = (_zone(zone) if zone else None) or self._zone
        if label and not known:
            raise InputError(
                f"{self._where}the time zone {label!r} is unknown or has several meanings. "
                "Pass --timezone, such as Asia/Kolkata or America/Chicago."
            )
        return local.replace(tzinfo=known or UTC)

    def _read_day(self, text: str) -> date:
        text = _FILLER.sub(" ", text).strip()
        if found := _YEAR_FIRST.fullmatch(text):
            return date(*map(int, found.groups()))
        if not (found := _YEAR_LAST.search(text)):
            return _spelled_day(text)
        if re.search(r"\d", text.replace(found[0], "")):
            raise ValueError(text)
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        if self._day_first is None:
            self._day_first = self._settle()
        day, month = (first, second) if self._day_first else (second, first)
        if day <= 12 < month <= 31:
            order = "day" if self._day_first else "month"
            raise InputError(f"{self._where}{found[0]!r} cannot be read with the {order} first.")
        return date(year if year > 99 else year + (2000 if year < 70 else 1900), month, day)

    def _settle(self) -> bool:
        proofs: dict[bool, str] = {}
        doubt = None
        for found in filter(None, map(_YEAR_LAST.search, self._column())):
            first, second = int(found[1]), int(found[3])
            if found[2] == "-" and len(found[4]) == 2:
                raise DateOrderError(
                    f"{self._where}the date {found[0]!r} is ambiguous, as its year may be first "
                    "or last. Write the year in full, unless it is last."
                )
            if min(first, second) <= 12 < max(first, second) <= 31:
                proofs.setdefault(first > 12, found[0])
            elif first != second and max(first, second) <= 12:
                doubt = doubt or found[0]
        if len(proofs) == 2:
            raise InputError(
                f"{self._where}the dates mix day first ({proofs[True]}) and month first "
                f"({proofs[False]}). Write them all one way."
            )
        if doubt and not proofs:
            raise DateOrderError(
                f"{self._where}the date {doubt!r} is ambiguous, and no other shows whether the "
                "day or the month comes first."
            )
        return True in proofs


@lru_cache(maxsize=256)
def _zone(name: str) -> tzinfo | None:
    if name in _HOURS:
        return fixed_zone(timedelta(hours=_HOURS[name])) if _HOURS[name] else UTC
    with suppress(KeyError, ValueError, OSError):
        if offset := re.fullmatch(_OFFSET, name):
            span = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
            return fixed_zone(-span if offset[1] == "-" else span)
        return UTC if name.lower() == "utc" else ZoneInfo(name)
    return None


def _from_number(value: str) -> datetime:
    digits = len(value.partition(".")[0])
    if digits == 5 and 25_000 < float(value) < 75_000:  # A spreadsheet's count of days.
        return datetime(1899, 12, 30) + timedelta(seconds=round(float(value) * 86_400))
    if digits in (8, 12, 14) and value.startswith(("19", "20")):
        return datetime.strptime(value[:digits].ljust(14, "0"), "%Y%m%d%H%M%S")
    if digits in (10, 13, 16, 19) and value[0] in "12":  # Epoch seconds, down to nanoseconds.
        return datetime.fromtimestamp(int(value[:10]), UTC)
    raise ValueError(value)


def _spelled_day(text: str) -> date:
    """A day such as `Fri Apr 10 2020`."""
    from dateutil.parser import parse

    if not re.search("(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", text):
        raise ValueError(text)
    # The parser fills what is missing from its default, so two defaults expose a gap.
    one, other = (parse(text, default=datetime(2000 + n, n, n), ignoretz=True) for n in (1, 3))
    if one != other:
        raise ValueError(text)
    return one.date()
