"""Match column names and JSON paths to fields."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import orjson

from tweetspacy.readers.fields import (
    COMPANIONS,
    FLAGS,
    LISTS,
    LOOSE_TEXT,
    MARKUP,
    NAMES,
    PLATFORM_DETAIL,
    PLATFORM_NAMES,
    YES,
)

Values = dict[str, Any]
"""A record's fields, as the file wrote them."""

# A column that the user names must not be overruled by another.
_RIVALS = {
    "text": ("plain_text", "original", "original_plain", "own_text", "related_text", "warning"),
    "id": ("link", "uri"),
    "author": ("author_id", "author_link"),
    "country": ("place", "country_source"),
    "retweet": ("kind", "retweet_of", "relation", "references"),
}
_TEXTS = frozenset({"text", "loose_text", "plain_text", "original", "original_plain", "warning"})
_WHOLE = frozenset(
    {"text", "loose_text", "plain_text", "original", "id", "date", "time", "author", "lang"}
    | {"source", "location", "retweet", "lang_source", "country_source"}
)
"""The fields that keep all that their column said."""
_LAST = 1 << 30
_WIDEST_OBJECT = 30


def fold(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


TEXT_NAMES = frozenset(map(fold, NAMES["text"]))
LOOSE_NAMES = frozenset(map(fold, LOOSE_TEXT))


def is_yes(value: object, words: Collection[str] = ()) -> bool:
    """Whether a flag is set. `words` set it too."""
    if not isinstance(value, str):
        return bool(value)
    word = value.strip().lower()
    return word in YES or word in words


def is_used_up(name: str, field: str) -> bool:
    """Whether a column that is read into a field need not be kept under its own name too."""
    return field in _WHOLE or name.lower() == field


class _Leaf(NamedTuple):
    key: str
    field: str
    rank: int


class _Plan(NamedTuple):
    """What the keys of one shape of object hold."""

    leaves: list[_Leaf]
    flags: list[_Leaf]
    branches: list[tuple[str, str]]
    """Each key with known names below it, and its folded path."""
    markup: str | None
    others: list[str]
    """The keys that are the user's own."""
    of_platform: bool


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
                self.fields.setdefault(_fold_path(name), {}).setdefault(field, rank)
                while name := name.rpartition(".")[0]:
                    self.branches.add(_fold_path(name))
        self._plan = lru_cache(maxsize=1024)(self._make_plan)

    def fields_of(self, name: str, beside: Collection[str]) -> dict[str, int]:
        """The fields that a folded name may hold among these other names, with its ranks."""
        return self.fields.get(name, {}) if COMPANIONS.get(name, name) in beside else {}

    def gather(self, record: Mapping[str, Any], prefix: str = "") -> Values:
        """The best value for each field of a nested record. An empty text is kept."""
        values: Values = {}
        self._gather(record, prefix, values, {})
        return values

    def others(self, record: Mapping[str, Any]) -> dict[str, str]:
        """The user's own values in a record, as text. Those of a small object get dotted names."""
        found: dict[str, str] = {}
        plan = self._plan("", tuple(record))
        for key in plan.others:
            value = record[key]
            if plan.of_platform and type(value) in (dict, list):
                continue
            if type(value) is dict and len(value) <= _WIDEST_OBJECT:
                found |= {f"{key}.{inner}": _cell(value[inner]) for inner in value}
            else:
                found[key] = _cell(value)
        return {name: cell for name, cell in found.items() if cell}

    def _gather(
        self, record: Mapping[str, Any], prefix: str, values: Values, ranks: dict[str, int]
    ) -> None:
        leaves, flags, branches, markup, *_ = self._plan(prefix, tuple(record))
        if markup:
            values["markup"] = markup
        for key, field, rank in leaves:
            value = record[key]
            if value is None:
                continue
            if type(value) is str:
                if not value:
                    if field not in ("text", "loose_text"):
                        continue
                    rank = _LAST
            elif type(value) is list:
                if field == "lang" and value:
                    value = value[0]
                elif field not in LISTS:
                    continue
            elif type(value) is dict or field in _TEXTS or field in LISTS:
                continue
            if field not in ranks or rank < ranks[field]:
                values[field], ranks[field] = value, rank
        for key, field, _ in flags:
            if (value := record[key]) and is_yes(value, FLAGS[field]):
                values[field] = True
        for key, path in branches:
            if type(inner := record[key]) is dict:
                self._gather(inner, path, values, ranks)

    def _make_plan(self, prefix: str, keys: tuple[str, ...]) -> _Plan:
        """Records repeat a few shapes, so names are matched once for each shape."""
        paths = {key: prefix + fold(key) for key in keys}
        beside = set(paths.values())
        leaves = [
            _Leaf(key, "loose_text" if field == "text" and path in self._loose else field, rank)
            for key, path in paths.items()
            for field, rank in self.fields_of(path, beside).items()
        ]
        branches = [
            (k, path) for k, path in paths.items() if path in self.branches and path != prefix
        ]
        markup = next((MARKUP[path] for path in paths.values() if path in MARKUP), None)
        known = {leaf.key for leaf in leaves} | {key for key, _ in branches}
        of_platform = bool(beside & PLATFORM_NAMES) or markup == "html"
        if prefix:
            others = []
        elif of_platform:
            others = [k for k in keys if k not in known and not re.search(PLATFORM_DETAIL, k)]
        else:
            best = {leaf.field: leaf.key for leaf in sorted(leaves, key=lambda leaf: -leaf.rank)}
            if "text" in best:
                best.pop("loose_text", None)
            if "langsource" not in beside:  # Our own export has codes. `England` says more.
                best.pop("country", None)
            used = {key for field, key in best.items() if is_used_up(key, field)}
            others = [key for key in keys if key not in used]
        return _Plan(
            [leaf for leaf in leaves if leaf.field not in FLAGS],
            [leaf for leaf in leaves if leaf.field in FLAGS],
            branches,
            markup,
            others,
            of_platform,
        )


def _fold_path(name: str) -> str:
    """`fold`, quicker for the thousands of names that are listed in plain ASCII."""
    plain = name.replace("_", "").replace(".", "")
    return plain if plain.isalnum() and plain.isascii() and plain.islower() else fold(name)


def _cell(value: Any) -> str:
    if type(value) is str:
        return value.strip()
    try:
        return "" if value in (None, [], {}) or value != value else orjson.dumps(value).decode()
    except orjson.JSONEncodeError:  # Half an emoji, or nesting past its limit.
        return ""


@lru_cache(maxsize=8)
def _names(columns: tuple[tuple[str, str], ...]) -> Names:
    return Names(dict(columns))


def names_for(columns: Mapping[str, str]) -> Names:
    """The shared `Names` for these columns."""
    return _names(tuple(columns.items()))
