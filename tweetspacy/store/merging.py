"""When a stored value may change.

A record fills what was unknown, and replaces a value only with a fuller form of it: the uncut
text, a finer time, a name for an account's number, a stated language or place for an inferred
one, expanded links, a higher count, a later edit. Any other difference is a conflict. The stored
value then stays, unless the newer file is to win.
"""

from collections.abc import Callable, Collection, Sequence
from operator import ge
from typing import Any, NamedTuple

from tweetspacy.store.identity import covers_text, covers_time, is_account_id
from tweetspacy.values.fields import Role
from tweetspacy.values.records import TWEET_FIELDS, Tweet

Covers = Callable[[Any, Any], bool]
"""Whether the first value says all that the second does."""


class Conflict(NamedTuple):
    """Two values of one field of one tweet."""

    field: str
    stored: str
    new: str


class _Inferred(NamedTuple):
    """A field that a file states, or that is else worked out from another."""

    name: str
    source: str
    stated: str
    basis: str


_INFERRED = (
    _Inferred("lang", "lang_source", "file", "text"),
    _Inferred("country", "country_source", "place", "location"),
)


def _covers_account(one: str, other: str) -> bool:
    names = (one.lower(), one.lower().partition("@")[0])  # With and without its server.
    return other.lower() in names or (is_account_id(other) and not is_account_id(one))


def _covers_words(one: str, other: str) -> bool:
    return one.split() == other.split()


_BY_NAME: dict[str, Covers] = {"text": covers_text, "is_retweet": ge, "edited_at": ge}
_BY_ROLE: dict[Role, Covers] = {
    Role.TIME: covers_time,
    Role.PERSON: _covers_account,
    Role.NUMBER: ge,
}
_SETS = [field.name for field in TWEET_FIELDS if field.role == Role.SET]
_APART = {"id", "row", *_SETS, *(name for f in _INFERRED for name in (f.name, f.source))}
_RULES = {
    field.name: _BY_NAME.get(field.name) or _BY_ROLE.get(field.role, _covers_words)
    for field in TWEET_FIELDS
    if field.name not in _APART
}


def merge(stored: Tweet, new: Tweet, *, new_wins: bool = False) -> list[Conflict]:
    """Give `stored` what `new` adds to it, and return where the two disagree."""
    if stored.edited_at == new.edited_at:
        return _merge(stored, new, new_wins)
    _merge(stored, new, new_wins=(new.edited_at or "") > (stored.edited_at or ""))
    return []


def clear(stored: Tweet, new: Tweet, columns: Collection[str]) -> list[Conflict]:
    """Empty the cells of these columns that are empty in `new`, and return what they held."""
    old, cells = stored.extra or {}, new.extra or {}
    emptied = [name for name in columns if old.get(name) and not cells.get(name)]
    if emptied:
        stored.extra = {**old, **dict.fromkeys(emptied, "")}
    return [Conflict(name, old[name], "") for name in emptied]


def _merge(stored: Tweet, new: Tweet, new_wins: bool) -> list[Conflict]:
    conflicts, replaced = [], set()
    for name, covers in _RULES.items():
        old, value = getattr(stored, name), getattr(new, name)
        if value is None or value == old or (old is not None and covers(old, value)):
            continue
        if old is not None and not covers(value, old):
            conflicts.append(Conflict(name, old, value))
            if not new_wins:
                continue
        setattr(stored, name, value)
        replaced.add(name)
    for field in _INFERRED:
        conflicts += _merge_inferred(stored, new, field, field.basis in replaced, new_wins)
    for name in _SETS:
        if "text" in replaced:
            setattr(stored, name, getattr(new, name))
        elif stored.text == new.text and getattr(stored, name) != getattr(new, name):
            setattr(stored, name, max(getattr(stored, name), getattr(new, name), key=_fullness))
    return conflicts + _merge_cells(stored, new, new_wins)


def _merge_inferred(
    stored: Tweet, new: Tweet, field: _Inferred, has_new_basis: bool, new_wins: bool
) -> list[Conflict]:
    old, value = getattr(stored, field.name), getattr(new, field.name)
    was_stated, is_stated = (getattr(t, field.source) == field.stated for t in (stored, new))
    disagree = was_stated and is_stated and old != value
    if was_stated:
        take = disagree and new_wins
    else:
        same_basis = getattr(stored, field.basis) == getattr(new, field.basis)
        take = is_stated or has_new_basis or (old is None and same_basis)
    if take:
        setattr(stored, field.name, value)
        setattr(stored, field.source, getattr(new, field.source))
    return [Conflict(field.name, old, value)] if disagree else []


def _merge_cells(stored: Tweet, new: Tweet, new_wins: bool) -> list[Conflict]:
    old = stored.extra or {}
    cells = {name: cell for name, cell in (new.extra or {}).items() if cell != old.get(name)}
    cells = {name: cell for name, cell in cells.items() if cell.strip()}
    filled = {name: cell for name, cell in cells.items() if not old.get(name, "").strip()}
    if taken := cells if new_wins else filled:
        stored.extra = {**old, **taken}
    return [Conflict(name, old[name], cell) for name, cell in cells.items() if name not in filled]


def _fullness(members: Sequence[str]) -> tuple[int, int, list[str]]:
    return sum("//t.co/" not in member for member in members), len(members), sorted(members)
