"""Dates."""

from collections.abc import Iterable
from datetime import UTC, datetime

from tweetspacy.errors import InputError


def parse_dates(
    values: Iterable[str], *, day_first: bool | None = None, timezone: str | None = None
) -> list[str | None]:
    """One column of dates as UTC, like 2020-03-01T00:00:00Z. An empty cell gives None."""
    import re

    values = list(values)
    found = [re.fullmatch(r"(\d\d?)[/.-](\d\d?)[/.-](\d+)", v) for v in values]
    first = day_first if day_first is not None else any(m and int(m[1]) > 12 for m in found)
    out: list[str | None] = []
    for v, m in zip(values, found, strict=True):
        try:
            if m:
                a, b, y = map(int, m.groups())
                t = datetime(y % 2000 + 2000, *((b, a) if first else (a, b)), tzinfo=UTC)
            elif v[:1].isalpha():
                t = datetime.strptime(v, "%a %b %d %H:%M:%S %z %Y")
            elif v:
                t = datetime.fromisoformat(v)
        except ValueError:
            raise InputError(f"{v!r} is not a date.") from None
        out.append((t.astimezone(UTC) if t.tzinfo else t).isoformat()[:19] + "Z" if v else None)
    return out
