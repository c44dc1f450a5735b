"""The catalogue: every field of a store, and the SQL that reads it.

All SQL about fields is built here from quoted names, so neither a user's words nor the rows of
someone else's database can become part of a query.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import orjson
from sqlite_utils.db import quote_identifier as quote

from tweetspacy.errors import InputError, unknown
from tweetspacy.values.fields import Field, Role
from tweetspacy.values.records import TWEET_FIELDS

if TYPE_CHECKING:
    from tweetspacy.store.database import Store

TWEETS = "tweets t NOT INDEXED LEFT JOIN annotations a ON a.tweet = t.n"
"""The FROM clause that every field's SQL refers to. Find one tweet in it by `t.n`.

Left to choose, SQLite scans in the order of the index of ids, which is ten times slower.
"""
INPUT_COLUMNS = "input_columns"
"""The table of the columns that came from users' own files."""

_LISTS = ("values", "subject")
_TYPES = {"str": str, "int": int, "float": float}
_SQL_TYPES = {str: "TEXT", int: "INTEGER", float: "REAL"}
_PERIODS = {
    "hour": ("substr(t.created_at, 1, 13) || ':00'", "The UTC hour"),
    "day": ("substr(t.created_at, 1, 10)", "The UTC day"),
    "week": ("date(t.created_at, 'weekday 0', '-6 days')", "The Monday of the week"),
    "month": ("substr(t.created_at, 1, 7)", "The UTC month"),
}
_FILE = "(SELECT path FROM inputs WHERE inputs.id = t.input)"
_HASHTAGS = (
    "(SELECT (SELECT json_group_array(value) FROM json_each(items) WHERE value GLOB '#*') "
    "FROM baskets WHERE tweet = t.n)"
)


@dataclass(frozen=True)
class StoredField:
    """A field, and where a store keeps it."""

    field: Field
    sql: str
    """An expression over `TWEETS`. A set's gives a JSON array."""
    is_result: bool = False
    """Whether it is only known once the tweets are annotated."""

    @property
    def name(self) -> str:
        return self.field.name


class Catalogue(Mapping[str, StoredField]):
    """A store's fields by name."""

    def __init__(self, fields: Iterable[StoredField]) -> None:
        self._fields = {stored.name: stored for stored in fields}

    def __getitem__(self, name: str) -> StoredField:
        return self._fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def match(self, name: str) -> StoredField | None:
        """The field that a user means, in any letter case, and with `_` or `-` for a space."""
        if name in self:
            return self[name]
        spellings = {_loose(f"input_{n}"): s for n, s in self.items() if s.field.owner == "input"}
        spellings |= {_loose(own): stored for own, stored in reversed(self._fields.items())}
        return spellings.get(_loose(name))

    def find(self, name: str) -> StoredField:
        """As `match`, but an unknown name is refused with the names that exist."""
        if stored := self.match(name):
            return stored
        raise InputError(unknown("field", name, self))


def catalogue(store: "Store") -> Catalogue:
    """The fields of the tweets themselves, then users' columns, then results."""
    own = [StoredField(field, _own_sql(field)) for field in TWEET_FIELDS]
    own.append(StoredField(Field("file", str, Role.TEXT, "The file it came from", "reader"), _FILE))
    for name, (sql, about) in _PERIODS.items():
        period = Field(name, str, Role.TIME, about, "reader", detail_of="created_at")
        own.append(StoredField(period, sql))
    hashtags = Field("hashtags", str, Role.SET, "Its hashtags, in lower case", "tokenizer")
    declared = [StoredField(hashtags, _HASHTAGS, is_result=True), *_declared(store)]
    taken = {stored.name.lower() for stored in own}
    results = [_named_apart(stored, "result_", taken) for stored in declared if stored.is_result]
    inputs = [_named_apart(stored, "input_", taken) for stored in declared if not stored.is_result]
    return Catalogue([*own, *inputs, *results])


def declare(store: "Store", table: str, fields: Iterable[Field]) -> None:
    """Make these the fields of a table keyed by `tweet`, creating and dropping columns to match.

    A column whose field changes type keeps its values, cast. Call it inside a transaction.
    """
    db, fields, target = store.db, list(fields), quote(table)
    db.execute("DROP VIEW IF EXISTS tweet_fields")
    db.execute(
        f"CREATE TABLE IF NOT EXISTS {target} (tweet INTEGER PRIMARY KEY REFERENCES tweets (n))"
    )
    sql = 'SELECT lower(name), type FROM fields WHERE "table" = ? AND added'
    added = dict(db.execute(sql, [table]).fetchall())
    columns = db.execute("SELECT name FROM pragma_table_info(?)", [table])  # A view has them too.
    present = {_folded(name) for (name,) in columns}
    for name in added.keys() - {_folded(field.name) for field in fields}:
        db.execute(f"ALTER TABLE {target} DROP COLUMN {quote(name)}")
    db.execute('DELETE FROM fields WHERE "table" = ?', [table])
    for field in fields:
        key, column, kind = _folded(field.name), quote(field.name), _SQL_TYPES[field.type]
        if key not in present:
            db.execute(f"ALTER TABLE {target} ADD COLUMN {column} {kind}")
            added[key] = field.type.__name__
        elif added.get(key, field.type.__name__) != field.type.__name__:
            db.execute(f'ALTER TABLE {target} RENAME COLUMN {column} TO " old"')
            db.execute(f"ALTER TABLE {target} ADD COLUMN {column} {kind}")
            db.execute(f'UPDATE {target} SET {column} = " old"')
            db.execute(f'ALTER TABLE {target} DROP COLUMN " old"')
        row = vars(field) | {"table": table, "type": field.type.__name__, "added": key in added}
        row |= {name: orjson.dumps(row[name]).decode() for name in _LISTS}
        names, marks = ", ".join(map(quote, row)), ", ".join("?" * len(row))
        db.execute(f"INSERT INTO fields ({names}) VALUES ({marks})", list(row.values()))
    refresh_view(store)


def refresh_view(store: "Store") -> None:
    """Show every field in the view `tweet_fields`, for programs that read the file directly."""
    columns = ", ".join(f"{f.sql} AS {quote(name)}" for name, f in catalogue(store).items())
    sql = f"CREATE VIEW tweet_fields AS SELECT {columns} FROM {TWEETS}"
    if store.value("SELECT sql FROM sqlite_master WHERE name = 'tweet_fields'") != sql:
        store.db.execute("DROP VIEW IF EXISTS tweet_fields")
        store.db.execute(sql)


def _own_sql(field: Field) -> str:
    column = f"t.{quote(field.name)}"
    return f"coalesce({column}, '[]')" if field.role == Role.SET else column


def _declared(store: "Store") -> Iterator[StoredField]:
    for row in store.rows("""SELECT * FROM fields ORDER BY "table" <> 'annotations', rowid"""):
        table, column = row.pop("table"), quote(row["name"])
        del row["added"]
        row |= {name: tuple(orjson.loads(row[name])) for name in _LISTS}
        row.update(type=_TYPES[row["type"]], role=Role(row["role"]), of=Role(row["of"]))
        field = Field(**row)
        elsewhere = f"(SELECT x.{column} FROM {quote(table)} x WHERE x.tweet = t.n)"
        sql = f"a.{column}" if table == "annotations" else elsewhere
        yield StoredField(field, sql, is_result=table != INPUT_COLUMNS)


def _named_apart(stored: StoredField, prefix: str, taken: set[str]) -> StoredField:
    """The field under a name that is not taken, which it then takes."""
    name = stored.name
    while name.lower() in taken:
        name = prefix + name
    taken.add(name.lower())
    return replace(stored, field=replace(stored.field, name=name))


def _folded(name: str) -> str:
    """A name as SQLite compares it: only ASCII letters lose their case."""
    return name.encode().lower().decode()


def _loose(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name).strip().casefold()
