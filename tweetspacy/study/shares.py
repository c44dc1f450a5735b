"""The shares of any field's values, in all the tweets or by the groups of any other field."""

from collections.abc import Iterator

import numpy as np

from tweetspacy.store.filters import find_field
from tweetspacy.study.columns import Column, column, preload, read, texts
from tweetspacy.study.findings import MIN_TEXTS
from tweetspacy.study.intervals import mean_interval
from tweetspacy.study.study import Row, Study, shared
from tweetspacy.study.tally import Tally
from tweetspacy.values.fields import Field, Role

MAX_CATEGORIES = 1000
_SHARE_KEYS = ("value", "share", "low", "high", "tweets")


@shared
def listed(study: Study, field: str | Column) -> Column:
    """A field with the values that are listed: all of a category's, or the top of an open list."""
    found = column(study, field)
    if found.ordered:
        return found
    whole = found.field.role == Role.CATEGORY and len(found.values) <= MAX_CATEGORIES
    return found.commonest(None if whole else study.options.top)


def regions(study: Study) -> Column:
    """The options' regions as a field. A tweet may be in several, or in none."""
    places, named = column(study, "country"), study.options.regions
    inside = [[code in codes for codes in named.values()] for code in places.values]
    at, codes = np.array(inside, bool).reshape(len(inside), len(named))[places.codes].nonzero()
    field = Field("region", str, Role.SET)
    return Column(field, list(named), places.tweets[at], codes, places.known, ordered=True)


def tally(study: Study, field: str | Column, by: str | Column | None = None) -> Tally:
    """The counts behind `shares` and `contrasts`."""
    return _tally(study, field, by or None)


@shared
def _tally(study: Study, field: str | Column, by: str | Column | None) -> Tally:
    preload(study, [field, by])
    return Tally(study, listed(study, field), listed(study, by) if by else None)


def group_key(name: str, taken: tuple[str, ...] | Row = _SHARE_KEYS) -> str:
    """The key that holds a row's group: its field's name, unless the row has such a key."""
    return f"by_{name}" if name in taken else name


def shares(study: Study, field: str | Column, by: str | Column | None = None) -> list[Row]:
    """Each value's `tweets`, and their `share` of those for which the field is known.

    `low` and `high` bound a 95% interval. With `by`, a row has its group under that field's name.
    """
    return [row for _, _, row in _cells(tally(study, field, by))]


def contrasts(study: Study, field: str | Column, by: str | Column) -> list[Row]:
    """The shares by group, each `of` so many tweets, beside the share in the `rest` of them.

    `clear` says whether the `difference` passes the rule for findings, and `thin` whether the
    group has too few distinct texts for any.
    """
    return contrast_rows(tally(study, field, by))


def contrast_rows(table: Tally) -> list[Row]:
    """The rows of `contrasts`, from a tally."""
    rows = []
    for group, value, row in _cells(table):
        evidence, has_rest = table.evidence(group, value), table.other_tweets.sizes[group, 0]
        rest = float(table.other_tweets.shares[group, value]) if has_rest else None
        row |= {"of": round(table.tweets.bases[group]), "rest": rest}
        row["difference"] = None if rest is None else row["share"] - rest
        row |= {"p_value": evidence.p_value, "clear": evidence.holds}
        rows.append(row | {"thin": round(table.texts.bases[group]) < MIN_TEXTS})
    return rows


def beside(study: Study, field: str | Column, other: str | Column) -> list[Row]:
    """A field's shares, and how each value's tweets divide by another field.

    Beside `sentiment`, a row gains `sentiment_negative` and so on.
    """
    table = tally(study, other, field)
    keys = [f"{table.column.field.name}_{value}" for value in table.column.values]
    parts = zip(table.tweets.shares.tolist(), table.tweets.sizes[:, 0], strict=True)
    return [
        row | (dict(zip(keys, own, strict=True)) if size else dict.fromkeys(keys))
        for row, (own, size) in zip(shares(study, field), parts, strict=False)
    ]


def means(study: Study, field: str) -> list[Row]:
    """One row: a number's mean, with a 95% interval, and its median."""
    stored = find_field(study.store, field, study.fields)
    found = read(study, stored.sql)
    if not found.values:
        return []
    values = np.array(found.values, float)[found.codes]
    mean, low, high = mean_interval(values, texts(study)[found.tweets])
    row = {"field": stored.name, "mean": mean, "low": low, "high": high}
    return [row | {"median": float(np.median(values)), "tweets": len(values)}]


def _cells(table: Tally) -> Iterator[tuple[int, int, Row]]:
    key = group_key(table.by.field.name)
    arrays = (table.tweets.shares, *table.bounds, table.tweets.hits.astype(int))
    for group in np.flatnonzero(table.tweets.sizes).tolist():
        label = {key: table.by.values[group]} if key else {}
        figures = zip(table.column.values, *(a[group].tolist() for a in arrays), strict=True)
        for value, cell in enumerate(figures):
            yield group, value, label | dict(zip(_SHARE_KEYS, cell, strict=True))
