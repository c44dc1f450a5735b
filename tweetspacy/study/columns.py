"""Any field of a study's tweets as arrays, with its values ready to be counted."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import chain, count
from os.path import commonprefix
from typing import Any

import numpy as np
import orjson

from tweetspacy.store.baskets import TEMPLATE
from tweetspacy.store.fields import StoredField
from tweetspacy.store.filters import find_field
from tweetspacy.store.languages import language_sql
from tweetspacy.study.periods import PERIODS, period_for, period_of, start_of
from tweetspacy.study.study import Study, shared
from tweetspacy.values.fields import THRESHOLD, Field, Role, Value

MAX_PLAIN_NUMBERS = 24
"""A number with more distinct values than this is counted in ranges."""
_RANGE_ENDS = (0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 0.99, 0.999)
_STRAYS = 0.01
"""The share of tweets at each end of the span that has no say in the period."""


@dataclass(frozen=True, eq=False)
class Column:
    """The tweet at place `tweets[i]` in the study has the value `values[codes[i]]`."""

    field: Field
    values: Sequence[Any]
    tweets: np.ndarray
    """Ascending. A tweet is here once for each of its values."""
    codes: np.ndarray
    known: np.ndarray
    """For each tweet, whether the field is known. An empty set is."""
    ordered: bool = False
    """Whether `values` are in an order of their own, as days are."""

    @classmethod
    def of(cls, field: Field, values: Iterable[Value]) -> Column:
        """From a value, or None, for each tweet of the study."""
        distinct, codes = _numbered(values)
        return cls.coded(field, distinct, codes)

    @classmethod
    def coded(cls, field: Field, values: Sequence[Any], codes: np.ndarray) -> Column:
        """From each tweet's place in a list of distinct values, where None stands for unknown."""
        unknown = values.index(None) if None in values else len(values)
        known = codes != unknown
        codes = codes[known] - (codes[known] > unknown)
        tweets = _places(len(known)) if known.all() else known.nonzero()[0]
        return cls(field, [v for v in values if v is not None], tweets, codes, known)

    def mapped(self, change: Callable[[Any], Value]) -> Column:
        """With `change(value)` for each value. Equal results merge, and None drops a value."""
        places: dict[Value, int] = {}
        changed = map(change, self.values)
        new = [-1 if v is None else places.setdefault(v, len(places)) for v in changed]
        codes = np.array(new, np.int64)[self.codes]
        (tweets, codes), known = self._where(codes >= 0, codes), self.known
        if self.field.role != Role.SET:
            known = np.bincount(tweets, minlength=len(known)) > 0
        elif len(places) < len(new):
            pairs = np.sort(tweets * len(new) + codes)
            tweets, codes = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(new))
        return replace(self, values=list(places), tweets=tweets, codes=codes, known=known)

    def commonest(self, most: int | None = None) -> Column:
        """With the commonest values first, and only the first `most`. `known` stays as it is."""
        counts = self.counts()
        floor = np.sort(counts)[-most] if most and most < len(counts) else 0
        best = np.flatnonzero(counts >= floor).tolist()
        best = sorted(best, key=lambda code: (-counts[code], str(self.values[code])))[:most]
        return self.only([self.values[code] for code in best])

    def only(self, values: Sequence[Any]) -> Column:
        """With only these values, in this order. `known` stays as it is."""
        places = dict(zip(values, count()))
        codes = np.array([places.get(value, -1) for value in self.values], np.int64)[self.codes]
        tweets, codes = self._where(codes >= 0, codes)
        return replace(self, values=values, tweets=tweets, codes=codes, ordered=True)

    def within(self, chosen: np.ndarray) -> Column:
        """With the field known only for the tweets of a mask."""
        tweets, codes = self._where(chosen[self.tweets], self.codes)
        return replace(self, tweets=tweets, codes=codes, known=self.known & chosen)

    def _where(self, kept: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Some of the tweets and their codes. A report holds many columns, which share arrays."""
        return (self.tweets, codes) if kept.all() else (self.tweets[kept], codes[kept])

    def counts(self) -> np.ndarray:
        """How many tweets have each value."""
        return np.bincount(self.codes, minlength=len(self.values))

    def holding(self, value: Value) -> np.ndarray:
        """For each tweet, whether it has this value."""
        held = np.zeros(len(self.known), bool)
        if value in self.values:
            held[self.tweets[self.codes == self.values.index(value)]] = True
        return held

    def groups(self) -> list[np.ndarray]:
        """For each value, the places of its tweets."""
        small = self.codes.astype(np.min_scalar_type(len(self.values)))  # These sort by radix.
        tweets = self.tweets[small.argsort(kind="stable")]
        return np.split(tweets, self.counts().cumsum())[:-1]


_places = lru_cache(1)(np.arange)


@shared
def numbers(study: Study) -> np.ndarray:
    """The `n` of each of the study's tweets, in the order that every array here follows."""
    return np.array(_listed(study, "t.n"), np.int64)


@shared
def texts(study: Study) -> np.ndarray:
    """A number from 0 for each tweet, which the copies of a text share."""
    return np.unique(np.array(_listed(study, TEMPLATE), np.int64), return_inverse=True)[1]


@shared
def weights(study: Study) -> np.ndarray:
    """What each tweet is worth as evidence. The copies of a text add up to 1."""
    return 1 / np.bincount(texts(study))[texts(study)]


@shared
def read(study: Study, sql: str) -> Column:
    """The values of an SQL expression over the study's tweets, as they are."""
    return Column.of(Field(sql, str, Role.CATEGORY), _listed(study, sql))


@shared
def column(study: Study, name: str | Column) -> Column:
    """A field as it is counted: a probability as yes or no, times in periods, numbers in ranges."""
    if isinstance(name, Column):
        return name
    stored = find_field(study.store, name, study.fields)
    field = stored.field
    found = replace(read(study, _counted_sql(study, stored)), field=field)
    if field.role == Role.TIME:
        period = stored.name if _is_period(stored) else chosen_period(study)
        found = found.mapped(lambda hour: period_of(hour, period))
        return found.only(sorted(found.values))
    if field.role == Role.PROBABILITY:
        return found.mapped(("no", "yes").__getitem__).only(["yes", "no"])
    if field.role == Role.NUMBER:
        return _ranges(found)
    if field.role == Role.SET:
        found = _members(found)
    if field.values:
        return found.only(list(dict.fromkeys([*field.values, *found.values])))
    return _named(study, found)


@shared
def hours(study: Study) -> Column:
    """The hour of each tweet that has a date."""
    return column(study, "hour")


@shared
def read_as(study: Study) -> Column:
    """The language that each tweet was read as. One of only links or tags has no `lang`."""
    return replace(read(study, language_sql(study.store)), field=study.fields["lang"].field)


@shared
def core(study: Study) -> tuple[datetime, datetime]:
    """The first and the last hour of the tweets, without the few strays at either end."""
    found = hours(study)
    if not found.values:
        return datetime.min, datetime.min
    reached = found.counts().cumsum() / len(found.codes)
    first, last = (found.values[at] for at in reached.searchsorted([_STRAYS, 1 - _STRAYS]))
    return start_of(first), start_of(last)


def span(study: Study) -> timedelta:
    """The time that nearly all the tweets cover."""
    first, last = core(study)
    return last - first


@shared
def has_hours(study: Study) -> bool:
    """Whether the dates have times of day. Files that give none leave them all at one hour."""
    return len({hour.partition("T")[2] for hour in hours(study).values}) > 1


def chosen_period(study: Study) -> str:
    """The user's period, or else one that suits the span."""
    period = study.options.period or period_for(span(study))
    return period if study.options.period or period != "hour" or has_hours(study) else "day"


def preload(study: Study, names: Iterable[str | Column | None]) -> None:
    """Read these fields, and which tweets are copies, in one pass over the store."""
    fields = (find_field(study.store, n, study.fields) for n in names if isinstance(n, str))
    wanted = dict.fromkeys([TEMPLATE, *(_counted_sql(study, stored) for stored in fields)])
    if missing := [sql for sql in wanted if sql not in _arrays(study)]:
        _fetch(study, missing)


def _is_period(stored: StoredField) -> bool:
    return stored.name in PERIODS and bool(stored.field.detail_of)


def _counted_sql(study: Study, stored: StoredField) -> str:
    role = stored.field.role
    if role == Role.TIME:
        moment = study.fields[stored.field.detail_of] if _is_period(stored) else stored
        return f"substr({moment.sql}, 1, 13)"
    if role == Role.PROBABILITY:
        return f"{stored.sql} >= {THRESHOLD}"
    # Without the `|| ''`, SQLite may give a set as a nested array and not as its text.
    return f"{stored.sql} || ''" if role == Role.SET else stored.sql


@shared
def _arrays(study: Study) -> dict[str, str]:
    """Each expression that was read: its values, until they are taken. JSON is quick to fetch."""
    return {}


def _listed(study: Study, sql: str) -> list[Any]:
    arrays = _arrays(study)
    if not arrays.get(sql):
        _fetch(study, [sql])
    values, arrays[sql] = orjson.loads(arrays[sql]), ""
    return values


def _fetch(study: Study, expressions: Sequence[str]) -> None:
    named = ", ".join(f"{sql} AS v{at}" for at, sql in enumerate(expressions))
    query, parameters = study.query(named, tail="ORDER BY t.n")
    arrays = ", ".join(f"json_group_array(v{at})" for at in range(len(expressions)))
    row = study.store.db.execute(f"SELECT {arrays} FROM ({query})", parameters).fetchone()
    _arrays(study).update(zip(expressions, row, strict=True))


def _numbered(values: Iterable[Any]) -> tuple[list[Any], np.ndarray]:
    places: dict[Any, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(places.__getitem__, values), np.int64)
    return list(places), codes


def _ranges(found: Column) -> Column:
    ordered = sorted(found.values)
    if len(ordered) <= MAX_PLAIN_NUMBERS:
        return found.only(ordered)
    ends = np.quantile(np.array(found.values)[found.codes], _RANGE_ENDS, method="lower")
    cuts = np.searchsorted(ordered, np.unique(ends), side="right").tolist()
    names: dict[float, str] = {}
    for start, end in zip([0, *cuts], [*cuts, len(ordered)], strict=True):
        if part := ordered[start:end]:
            bounds = (f"{n:,.4g}" if n % 1 else f"{n:,.0f}" for n in (part[0], part[-1]))
            names |= dict.fromkeys(part, " to ".join(dict.fromkeys(bounds)))
    return found.mapped(names.get).only(list(dict.fromkeys(names.values())))


def _members(sets: Column) -> Column:
    """From a column of JSON arrays to one of what is in them."""
    lists = [list(dict.fromkeys(own)) for own in orjson.loads(f"[{','.join(sets.values)}]")]
    values, members = _numbered(chain.from_iterable(lists))
    sizes = np.fromiter(map(len, lists), np.int64)
    codes = members[runs((sizes.cumsum() - sizes)[sets.codes], sizes[sets.codes])]
    return replace(sets, values=values, tweets=sets.tweets.repeat(sizes[sets.codes]), codes=codes)


def runs(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The numbers from each start, as many as its size, one run after another."""
    return (starts - sizes.cumsum() + sizes).repeat(sizes) + np.arange(sizes.sum())


def _named(study: Study, found: Column) -> Column:
    """With one spelling for each account, files without the folders they share, and pseudonyms."""
    field, pseudonyms = found.field, study.options.pseudonyms
    role = field.of if field.role == Role.SET else field.role
    if role == Role.PERSON:
        spellings: dict[str, str] = {}
        return found.mapped(lambda name: study.name(spellings.setdefault(name.casefold(), name)))
    if field.name == "file" and field.owner == "reader":
        if pseudonyms:
            return found.mapped(lambda path: f"file {found.values.index(path) + 1}")
        shared_part = commonprefix(found.values).replace("\\", "/")  # noqa: RUF071
        return found.mapped(lambda path: path[shared_part.rfind("/") + 1 :])
    if pseudonyms and field.type is str:
        return found.mapped(pseudonyms.of_id if role == Role.ID else pseudonyms.in_text)
    return found
