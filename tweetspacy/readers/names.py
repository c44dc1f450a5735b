"""Match column names and JSON paths to fields."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tweetspacy.readers.fields import LOOSE_TEXT, MARKUP, NAMES

Values = dict[str, Any]
"""A record's fields, as the file wrote them."""

# A column that the user names must not be overruled by another.
_RIVALS = {
    "text": ("plain_text", "original", "original_plain"),
    "id": ("link",),
    "country": ("place", "country_source"),
    "retweet": ("kind", "original_id"),
}


def fold(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


TEXT_NAMES = frozenset(map(fold, NAMES["text"]))
LOOSE_NAMES = frozenset(map(fold, LOOSE_TEXT))


class Names:
    """The known names, with the user's own in place of those of the same field."""

    def __init__(self, columns: Mapping[str, str]) -> None:
        paths = dict(NAMES)
        for field, column in columns.items():
            paths |= dict.fromkeys(_RIVALS.get(field, ()), ())
            paths[field] = (column,) if column else ()
        self.fields: dict[str, dict[str, int]] = {}
        """A folded name -> each field that it may hold -> its rank there."""
        self.branches: set[str] = set()
        """The folded paths that have a known name below them."""
        self._loose = frozenset() if "text" in columns else LOOSE_NAMES
        for field, names in paths.items():
            for rank, name in enumerate(names):
                self.fields.setdefault(fold(name), {}).setdefault(field, rank)
                while name := name.rpartition(".")[0]:
                    self.branches.add(fold(name))
        self._plan = lru_cache(maxsize=1024)(self._make_plan)

    def gather(self, record: Mapping[str, Any], prefix: str = "") -> Values:
        """The best value for each field of a nested record. An empty text is kept."""
        values: Values = {}
        self._gather(record, prefix, values, {})
        return values

    def _gather(
        self, record: Mapping[str, Any], prefix: str, values: Values, ranks: dict[str, int]
    ) -> None:
        leaves, branches, markup = self._plan(prefix, tuple(record))
        if markup:
            values["markup"] = markup
        for key, field, rank in leaves:
            value = record[key]
            if value is None:
                continue
            if type(value) is not str:
                if type(value) is list and field == "lang" and value:
                    value = value[0]
                elif field in _TEXTS or (isinstance(value, dict | list) and field != "advert"):
                    continue
            elif not value:
                if field not in ("text", "loose_text"):
                    continue
                rank = _LAST
            if field not in ranks or rank < ranks[field]:
                values[field], ranks[field] = value, rank
        for key, path in branches:
            if type(inner := record[key]) is dict:
                self._gather(inner, path, values, ranks)

    def _make_plan(
        self, prefix: str, keys: tuple[str, ...]
    ) -> tuple[list[tuple[str, str, int]], list[tuple[str, str]], str | None]:
        """Records repeat a few shapes, so names are matched once for each shape."""
        paths = [(key, prefix + fold(key)) for key in keys]
        leaves = [
            (key, "loose_text" if field == "text" and path in self._loose else field, rank)
            for key, path in paths
            for field, rank in self.fields.get(path, {}).items()
        ]
        branches = [(key, path) for key, path in paths if path in self.branches and path != prefix]
        return leaves, branches, next((MARKUP[path] for _, path in paths if path in MARKUP), None)


_TEXTS = frozenset({"text", "loose_text", "plain_text", "original", "original_plain"})
_LAST = 1 << 30


@lru_cache(maxsize=8)
def _names(columns: tuple[tuple[str, str], ...]) -> Names:
    return Names(dict(columns))


def names_for(columns: Mapping[str, str]) -> Names:
    """The shared `Names` for these columns."""
    return _names(tuple(columns.items()))
