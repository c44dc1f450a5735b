"""Users' own columns. Cells are kept as written, and the view `input_columns` gives them types.

So a later file can turn a column of numbers into text, and every `1.50` is still `1.50`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from itertools import chain, compress, count, repeat
from typing import NamedTuple

import orjson
from sqlite_utils.db import quote_identifier as quote

from tweetspacy.store.database import LISTED, Store
from tweetspacy.store.fields import INPUT_COLUMNS, declare
from tweetspacy.values.fields import Field
from tweetspacy.values.records import Tweet

MAX_COLUMNS = 500
_CHUNK = 20_000


def _number(kind: str, dropped: str, point: str = ".") -> str:
    """The SQL that reads a cell as a number, without the marks between its thousands."""
    cell = "replace(c{0}, '\u2212', '-')"
    for mark in dropped:
        cell = f"replace({cell}, '{mark}', '')"
    cell = cell if point == "." else f"replace({cell}, '{point}', '.')"
    return f"iif(c{{0}} GLOB '*[0-9]*' AND c{{0}} NOT GLOB '#*', CAST({cell} AS {kind}), NULL)"


class Form(Enum):
    """How a column is written, with the SQL that reads cell `c`, or its time `t`."""

    TEXT = "nullif(trim(c{0}), '')"
    INTEGER = _number("INTEGER", ",")
    DECIMAL = _number("REAL", ",")
    DECIMAL_COMMA = _number("REAL", ". \xa0\u202f", point=",")
    TIME = "nullif(t{0}, '')"


class TypedColumn(NamedTuple):
    """A header's number, and what its cells turned out to be."""

    number: int
    form: Form
    field: Field


def headers(store: Store) -> dict[str, int]:
    """The number of each header."""
    rows = store.db.execute("SELECT header, number FROM input_headers ORDER BY number")
    return {header: int(number) for header, number in rows}


class CellWriter:
    """Reads and writes the cells of one file's tweets. Call its methods inside a transaction."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._numbers = headers(store)
        self._names: dict[str, str] = {}
        self.columns: list[str] = []
        """The headers of the table that is being read, as the store spells them."""
        self.left_out: set[str] = set()
        """The file's headers that came past `MAX_COLUMNS`."""

    def adopt(self, tweets: Sequence[Tweet], columns: Sequence[str] = ()) -> None:
        """Give each new header a column, and respell the headers that the store knows."""
        filled = chain.from_iterable(tweet.extra for tweet in tweets if tweet.extra)
        for header in dict.fromkeys(chain(columns, filled)):
            if header not in self._names and header not in self.left_out:
                self._add(header)
        names = self._names
        self.columns = [names[header] for header in columns if header in names]
        if self.left_out or list(names) != list(names.values()):
            for tweet in tweets:
                cells = (tweet.extra or {}).items()
                tweet.extra = {names[header]: cell for header, cell in cells if header in names}

    def read(self, tweets: Iterable[int]) -> dict[int, dict[str, str]]:
        """The cells of the tweets that have any."""
        if not self._numbers:
            return {}
        columns = ", ".join(f"c{number}" for number in self._numbers.values())
        sql = f"SELECT {columns}, tweet FROM input_cells WHERE tweet {LISTED}"
        rows = self._store.db.execute(sql, [orjson.dumps(list(tweets)).decode()])
        return {row[-1]: dict(compress(zip(self._numbers, row, strict=False), row)) for row in rows}

    def write(self, cells: Mapping[int, Mapping[str, str]]) -> None:
        """Replace the cells of these tweets."""
        if not cells:
            return
        names = list(dict.fromkeys(chain.from_iterable(cells.values())))
        columns = ", ".join(f"c{self._numbers[name]}" for name in names)
        self._store.db.conn.executemany(
            f"REPLACE INTO input_cells (tweet, {columns}) VALUES (?{', ?' * len(names)})",
            ((n, *map(row.get, names, repeat(""))) for n, row in cells.items()),
        )
        self._store.set_state("untyped", True)

    def _add(self, header: str) -> None:
        # Letter case does not tell columns apart, and `tweet` is the key's name.
        wanted = f"input_{header}" if header.lower() == "tweet" else header
        taken = {name.lower() for name in self._names.values()}
        spellings = chain([wanted], (f"{wanted}_{number}" for number in count(2)))
        name = next(spelling for spelling in spellings if spelling.lower() not in taken)
        name = next((known for known in self._numbers if known.lower() == name.lower()), name)
        if name not in self._numbers:
            if len(self._numbers) >= MAX_COLUMNS:
                self.left_out.add(header)
                return
            self._store.set_state("untyped", True)
            sql = "SELECT count(*) FROM pragma_table_info('input_cells') WHERE name GLOB 'c*'"
            number = self._numbers[name] = self._store.value(sql) + 1
            self._store.db.execute("INSERT INTO input_headers VALUES (?, ?)", [number, name])
            self._store.db.execute(f"ALTER TABLE input_cells ADD COLUMN c{number} TEXT")
        self._names[header] = name


def drop_empty_columns(store: Store) -> None:
    """Forget the headers that have no cell, as after a file was read in a wrong way."""
    for number in headers(store).values():
        if not store.value(f"SELECT 1 FROM input_cells WHERE c{number} <> ''"):
            store.db.execute("DELETE FROM input_headers WHERE number = ?", [number])
    store.set_state("untyped", True)


def scan(store: Store, numbers: set[int]) -> Iterator[tuple[int, Sequence[str | None]]]:
    """Runs of each column's cells. A column that is taken out of `numbers` is read no further."""
    last = 0
    while wanted := sorted(numbers):
        columns = ", ".join(f"c{number}" for number in wanted)
        sql = f"SELECT tweet, {columns} FROM input_cells WHERE tweet > ? ORDER BY tweet LIMIT ?"
        rows = store.db.execute(sql, [last, max(_CHUNK * 10 // (len(wanted) + 10), 1)]).fetchall()
        if not rows:
            return
        tweets, *cells = zip(*rows, strict=True)
        last = tweets[-1]
        yield from zip(wanted, cells, strict=True)


def untimed(store: Store, number: int) -> Iterator[tuple[int, int, str]]:
    """The input, tweet and text of a column's cells that have not been read as times, by input."""
    if f"t{number}" not in store.db.table("input_cells").columns_dict:
        store.db.execute(f"ALTER TABLE input_cells ADD COLUMN t{number} TEXT")
    return store.db.execute(
        f"SELECT input, tweet, c{number} FROM input_cells JOIN tweets ON n = tweet "
        f"WHERE t{number} IS NULL AND c{number} <> '' ORDER BY input, tweet"
    )


def set_times(store: Store, number: int, times: Iterable[tuple[str, int]]) -> None:
    """Keep the UTC time, or "", of these tweets' cells."""
    store.db.conn.executemany(f"UPDATE input_cells SET t{number} = ? WHERE tweet = ?", times)


def publish(store: Store, columns: Sequence[TypedColumn]) -> None:
    """Make these the fields of `input_columns`. Call it inside a transaction."""
    typed = [f"{c.form.value.format(c.number)} AS {quote(c.field.name)}" for c in columns]
    store.db.execute(f"DROP VIEW IF EXISTS {INPUT_COLUMNS}")
    store.db.execute(
        f"CREATE VIEW {INPUT_COLUMNS} AS SELECT {', '.join(['tweet', *typed])} FROM input_cells"
    )
    declare(store, INPUT_COLUMNS, [column.field for column in columns])
    store.set_state("untyped", False)
