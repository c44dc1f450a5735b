"""Conditions on fields, such as `airline=United` or `likes>=10`, as SQL with parameters."""

import math
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from difflib import get_close_matches
from typing import NamedTuple

from tweetspacy.errors import InputError
from tweetspacy.store.database import Store
from tweetspacy.store.fields import TWEETS, StoredField
from tweetspacy.values.fields import THRESHOLD, Role, Value

_CONDITION = re.compile(r"\s*(.+?)\s*(==|!=|<>|>=|<=|=|>|<)\s*(.*?)\s*", re.DOTALL)
_SPELLINGS = {"==": "=", "<>": "!="}
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_YEAR_OR_MONTH = re.compile(r"\d{4}(-(0[1-9]|1[0-2]))?")
_VALUES_SHOWN = 20


class Sql(NamedTuple):
    """A condition over `TWEETS`, and what fills its `?` marks."""

    text: str
    parameters: list[Value]


class Condition(NamedTuple):
    """A condition as a user wrote it."""

    name: str
    operator: str
    value: str


def parse(text: str) -> Condition:
    """Split `NAME=VALUE`, or another comparison, into its parts."""
    if not (found := _CONDITION.fullmatch(text)):
        raise InputError(
            f"{text!r} is not a condition such as airline=United or likes>=10. "
            "In a shell, put quotes around one that holds < or >."
        )
    return Condition(found[1], _SPELLINGS.get(found[2], found[2]), found[3])


def joined(word: str, tests: Iterable[Sql]) -> Sql:
    """Conditions under AND or OR. None at all always hold."""
    tests = list(tests)
    text = f" {word} ".join(f"({test.text})" for test in tests) or "1"
    return Sql(text, [value for test in tests for value in test.parameters])


def compare(store: Store, stored: StoredField, operator: str, value: str) -> Sql:
    """One comparison. A tweet whose value is missing meets only `NAME=`, with no value."""
    field = stored.field
    if operator == "!=":
        equal = compare(store, stored, "=", value)
        return Sql(f"{stored.sql} IS NOT NULL AND NOT ({equal.text})", equal.parameters)
    if operator == "=" and not value:
        nothing = "'[]'" if field.role == Role.SET else "''"
        return Sql(f"coalesce({stored.sql}, {nothing}) = {nothing}", [])
    if field.role == Role.TIME:
        moment = moment_of(value)
        cut = (
            f"substr({stored.sql}, 1, {len(moment)}) {operator} substr(?, 1, length({stored.sql}))"
        )
        return Sql(cut, [moment])
    if field.type is not str:
        return _compare_number(stored, operator, value)
    if operator != "=":
        raise InputError(f"{field.name} holds words, not numbers. Compare it with = or !=.")
    return holds(stored, _meant(store, stored, value))


def holds(stored: StoredField, values: Sequence[Value]) -> Sql:
    """That the field is one of these values or, for a set, has one of them."""
    is_person = Role.PERSON in (stored.field.role, stored.field.of)
    listed = f"{'COLLATE NOCASE ' * is_person}IN ({', '.join('?' * len(values))})"
    if stored.field.role == Role.SET:
        members = f"SELECT 1 FROM json_each({stored.sql}) member WHERE member.value {listed}"
        return Sql(f"EXISTS ({members})", list(values))
    return Sql(f"{stored.sql} {listed}", list(values))


def known_values(store: Store, stored: StoredField) -> list[str]:
    """A field's values, the commonest first."""
    is_set = stored.field.role == Role.SET
    source = f"{TWEETS}, json_each({stored.sql}) member" if is_set else TWEETS
    value = "member.value" if is_set else stored.sql
    sql = f"SELECT {value} FROM {source} GROUP BY 1 ORDER BY count(*) DESC, 1"
    found = (str(value) for (value,) in store.db.execute(sql) if value is not None)
    return list(dict.fromkeys([*stored.field.values, *found]))


def _compare_number(stored: StoredField, operator: str, value: str) -> Sql:
    if operator == "=" and value.lower() in _ANSWERS:
        return Sql(f"({stored.sql} >= ?) = ?", [THRESHOLD, _ANSWERS[value.lower()]])
    if operator == "=" and stored.field.role == Role.PROBABILITY:
        raise InputError(
            f"{stored.name} is a probability. Use {stored.name}=yes, {stored.name}=no, "
            f"or a bound such as {stored.name}>=0.8."
        )
    try:
        number = int(value) if re.fullmatch(r"-?\d{1,18}", value) else float(value)
    except ValueError:
        number = math.nan
    if math.isnan(number):
        raise InputError(
            f"{stored.name} holds numbers, and {value!r} is not one such as 10 or 0.5."
        )
    return Sql(f"{stored.sql} {operator} ?", [number])


def _meant(store: Store, stored: StoredField, value: str) -> list[str]:
    """The stored values that a user means: as written, in another case, or a list of several."""
    exact = holds(stored, [value])
    sql = f"SELECT 1 FROM {TWEETS} WHERE {exact.text} LIMIT 1"
    if value in stored.field.values or store.value(sql, exact.parameters):
        return [value]
    known: dict[str, list[str]] = {}
    for spelling in known_values(store, stored):
        known.setdefault(_bare(spelling), []).append(spelling)
    parts = [value] if _bare(value) in known else value.split(",")
    # A declared value that opens with a number goes by it too: `topic=3` is `3: bag, lose`.
    heads = {own.partition(":")[0]: own for own in stored.field.values}
    parts = [heads.get(part.strip(), part) if part.strip().isdecimal() else part for part in parts]
    for part in parts:
        if _bare(part) not in known:
            raise InputError(_no_such_value(stored.name, part.strip(), known))
    return [spelling for part in parts for spelling in known[_bare(part)]]


def _bare(value: str) -> str:
    return value.strip().lstrip("@#＃").casefold()


def _no_such_value(name: str, value: str, known: dict[str, list[str]]) -> str:
    close = get_close_matches(_bare(value), list(known)[:10_000])
    shown = [known[key][0][:60] for key in dict.fromkeys([*close, *list(known)[:_VALUES_SHOWN]])]
    more = f", and {len(known) - len(shown):,} more" if len(known) > len(shown) else ""
    return f"No tweet has {name}={value}. Its values: {', '.join(shown) or 'none'}{more}."


def moment_of(text: str) -> str:
    """A time in UTC and ISO 8601, only as precise as it was written: a day stands for all of it."""
    if _YEAR_OR_MONTH.fullmatch(text):
        return text
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise InputError(f"{text!r} is not a date such as 2020-03-01.") from None
    if len(text) <= len("2020-03-01"):
        return moment.date().isoformat()
    return (moment.astimezone(UTC) if moment.tzinfo else moment).strftime("%Y-%m-%dT%H:%M:%S")
