"""The one writer of annotations. It keeps the results of two pipelines from ever mixing."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import orjson
from sqlite_utils.db import quote_identifier as quote

from tweetspacy.errors import ConfigError, StoreError
from tweetspacy.results import Layout, Pending, Results, Source
from tweetspacy.store.database import ANNOTATION_TABLES, Store
from tweetspacy.store.fields import declare

_PENDING = "FROM tweets WHERE NOT EXISTS (SELECT 1 FROM annotations WHERE tweet = n)"


def count_pending(store: Store) -> int:
    """How many tweets await annotation."""
    return store.value("SELECT (SELECT count(*) FROM tweets) - (SELECT count(*) FROM annotations)")


def require_annotated(store: Store) -> None:
    """Refuse to draw results from a corpus that is only partly annotated."""
    if waiting := count_pending(store):
        raise StoreError(
            f"{waiting:,} tweets are not annotated yet. "
            f"Run `tweetspacy annotate --db {store.path}` first."
        )


def pending(
    store: Store, batch_size: int, reading: Iterable[object] = ()
) -> Iterator[list[Pending]]:
    """The tweets that await annotation, in order. `reading` is advanced when they run out."""
    sql = f"SELECT n, text, lang {_PENDING} AND n > ? ORDER BY n LIMIT ?"
    last = 0
    for _ in chain([None], reading):
        while batch := store.db.execute(sql, [last, batch_size]).fetchall():
            last = batch[-1][0]
            yield batch


def is_unchanged(store: Store, batch: Sequence[Pending]) -> bool:
    """Whether no merge has given these tweets another text or language since they were taken."""
    sql = f"SELECT n, text, lang {_PENDING} AND n BETWEEN ? AND ? ORDER BY n"
    return store.db.execute(sql, [batch[0][0], batch[-1][0]]).fetchall() == batch


def totals(store: Store) -> tuple[int, int, int]:
    """How many tweets were annotated in full, were in another language, and failed."""
    rows, full = store.db.execute("SELECT count(*), total(in_language) FROM annotations").fetchone()
    failed = store.value("SELECT count(*) FROM failures")
    return int(full), rows - int(full) - failed, failed


def kept_source(store: Store) -> Source | None:
    """What the pipeline that last annotated the store was built from."""
    kept = orjson.loads(store.get_state("source") or "null")
    return kept and Source(kept["config"], kept["text"], kept["overrides"], trusted=False)


def adopt(store: Store, layout: Layout, source: Source) -> int:
    """Make the store ready for a pipeline. Return how many results of another one it dropped."""
    db, dropped = store.db, 0
    with db.atomic():
        if store.get_state("fingerprint") != layout.fingerprint:
            dropped = store.value("SELECT count(*) FROM annotations")
            for table in (*ANNOTATION_TABLES, "implications", "token_classes"):
                db.execute(f"DELETE FROM {table}")
            db.conn.executemany("INSERT INTO token_classes VALUES (?, ?, ?)", layout.token_classes)
            _reshape(store, layout)
            store.set_state("fingerprint", layout.fingerprint)
            store.bump_revision()
        store.set_state("config", layout.config)
        kept = {"config": source.config, "text": source.text, "overrides": source.overrides}
        for key, value in (("settings", layout.settings), ("source", kept)):
            store.set_state(key, orjson.dumps(value).decode())
    return dropped


def write(store: Store, layout: Layout, results: Results) -> None:
    """Store a batch, whole or not at all."""
    columns = ", ".join(map(quote, ["tweet", *layout.columns]))
    tables: dict[str, Sequence[tuple[Any, ...]]] = {
        f"INTO annotations ({columns})": results.annotations,
        "INTO baskets": results.baskets,
        "INTO token_lists": results.token_lists,
        "INTO failures": results.failures,
        **{f"OR IGNORE INTO {quote(table)}": rows for table, rows in results.lookups.items()},
    }
    if "normalized" in layout.columns:
        at = layout.columns.index("normalized") + 1
        changed = sorted((row[0], row[at]) for row in results.annotations if row[at] is not None)
        tables["INTO annotations_fts (rowid, normalized)"] = changed
    with store.db.atomic():
        for target, rows in tables.items():
            if rows:
                marks = ", ".join("?" * len(rows[0]))
                store.db.conn.executemany(f"INSERT {target} VALUES ({marks})", rows)
        store.bump_revision()


def _reshape(store: Store, layout: Layout) -> None:
    """Swap the last pipeline's own columns and lookup tables for this one's."""
    db = store.db
    old = orjson.loads(store.get_state("added") or '{"tables": []}')
    for table in old["tables"]:
        db.table(table).drop()
    declare(store, "annotations", layout.fields)
    for table, types in layout.lookups.items():
        if table in (*db.table_names(), *db.view_names()):
            raise ConfigError(f"A component declares the table {table!r}, whose name is taken.")
        db.table(table).create(dict(types), pk=tuple(types))
    added = {"tables": list(layout.lookups)}
    store.set_state("added", orjson.dumps(added).decode())
