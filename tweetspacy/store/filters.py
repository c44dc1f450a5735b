"""One set of filters for search, export, statistics, mining and the report."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import orjson

from tweetspacy.errors import InputError, unknown
from tweetspacy.records import EMOTIONS
from tweetspacy.store.database import Store

TWEETS = "tweets t LEFT JOIN annotations a ON a.tweet = t.n"
"""The FROM clause that `Filter.condition` refers to."""


@dataclass(frozen=True)
class Filter:
    """A slice of the corpus. Conditions are ANDed, and the values of one condition are ORed."""

    since: str | None = None
    until: str | None = None
    """A date includes the whole of that day."""
    lang: Sequence[str] = ()
    country: Sequence[str] = ()
    hashtag: Sequence[str] = ()
    retweets: bool | None = None
    """True keeps only retweets, and False leaves them out."""
    emotion: Sequence[str] = ()
    informative: bool | None = None
    search: str | None = None

    def __post_init__(self) -> None:
        for name, fold in _LISTS.items():
            given = getattr(self, name) or ()
            listed = ",".join([given] if isinstance(given, str) else given).split(",")
            object.__setattr__(self, name, tuple(fold(v.strip()) for v in listed if v.strip()))
        for emotion in self.emotion:
            if emotion not in EMOTIONS:
                raise InputError(unknown("emotion", emotion, EMOTIONS))
        for country in self.country:
            if not re.fullmatch("[A-Z]{2}", country) or country == "UK":
                raise InputError(f"{country!r} is not an ISO 3166 code such as GB or US.")
        self.condition(None)

    def settings(self) -> dict[str, Any]:
        """The conditions that are set. `Filter(**settings)` gives the filter back."""
        return {name: value for name, value in asdict(self).items() if value not in (None, ())}

    def condition(self, store: Store | None) -> tuple[str, list[Any]]:
        """An SQL condition over `TWEETS`, and its parameters."""
        tests: list[tuple[str, Sequence[Any]]] = []
        if self.since:
            tests.append(("t.created_at >= ?", [_instant(self.since, end_of_day=False)]))
        if self.until:
            tests.append(("t.created_at <= ?", [_instant(self.until, end_of_day=True)]))
        for column, values in (("t.lang", self.lang), ("t.country", self.country)):
            if values:
                tests.append((f"{column} IN ({', '.join('?' * len(values))})", values))
        if self.hashtag:
            held = " OR ".join(["instr(items, ?)"] * len(self.hashtag))
            quoted = [orjson.dumps(tag).decode() for tag in self.hashtag]
            tests.append((f"t.n IN (SELECT tweet FROM baskets WHERE {held})", quoted))
        if self.retweets is not None:
            tests.append(("t.is_retweet = ?", [self.retweets]))
        if self.emotion:
            tests.append((" OR ".join(f"a.{emotion} > 0" for emotion in self.emotion), []))
        if self.informative is not None:
            tests.append(("(a.informative >= 0.5) = ?", [self.informative]))
        if self.search is not None:
            from tweetspacy.store.search import search_condition

            tests.append(search_condition(self.search))
        condition = " AND ".join(f"({sql})" for sql, _ in tests) or "1"
        return condition, [value for _, values in tests for value in values]


_LISTS = {
    "lang": str.lower,
    "country": str.upper,
    "hashtag": lambda tag: "#" + tag.lstrip("#＃").lower(),
    "emotion": str.lower,
}


def _instant(text: str, *, end_of_day: bool) -> str:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise InputError(f"{text!r} is not a date such as 2020-03-01.") from None
    if end_of_day and len(text) <= len("2020-03-01"):
        moment += timedelta(days=1, seconds=-1)
    return (moment.astimezone(UTC) if moment.tzinfo else moment).strftime("%Y-%m-%dT%H:%M:%SZ")


EVERYTHING = Filter()
