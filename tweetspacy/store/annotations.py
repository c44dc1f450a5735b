"""The one writer of annotations. A language never has the results of two pipelines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

import orjson
from sqlite_utils.db import quote_identifier as quote

from tweetspacy.errors import ConfigError, StoreError
from tweetspacy.store.database import ANNOTATION_TABLES, LISTED, Store
from tweetspacy.store.fields import declare
from tweetspacy.values.fields import Field
from tweetspacy.values.results import Layout, Pending, Results, Source

_PENDING = "FROM tweets WHERE NOT EXISTS (SELECT 1 FROM annotations WHERE tweet = n)"
_INDEX = "INTO annotations_fts (rowid, normalized)"
_ROUTE_LENGTH = 8  # The start of a fingerprint, by which an implication names its route.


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


def adopt(
    store: Store,
    source: Source,
    layouts: Sequence[Layout],
    fingerprints: Mapping[str | None, str],
    largest: str,
) -> int:
    """Make the store ready for a config's routes. Return how many results of others it dropped.

    `layouts` has the config's own pipeline first, and `fingerprints` is by language label.
    """
    main, dropped = layouts[0], 0
    old = orjson.loads(store.get_state("routes") or '{"labels": {}, "pipelines": []}')
    labels = {label or "": own for label, own in fingerprints.items()}
    pipelines = [layout.fingerprint for layout in layouts]
    with store.db.atomic():
        if stale := [label for label, own in labels.items() if old["labels"].get(label) != own]:
            dropped = _forget(store, stale)
        if pipelines != old["pipelines"]:
            _reshape(store, layouts, old["pipelines"])
        if dropped or pipelines != old["pipelines"]:
            store.bump_revision()
        store.set_state("fingerprint", main.fingerprint)
        store.set_state("config", main.config)
        kept = {"config": source.config, "text": source.text, "overrides": source.overrides}
        routes = {"labels": labels, "pipelines": pipelines, "largest": largest}
        for key, value in (("settings", main.settings), ("source", kept), ("routes", routes)):
            store.set_state(key, orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode())
    return dropped


def write(store: Store, parts: Iterable[tuple[Layout, Results]]) -> None:
    """Store a batch, whole or not at all. Each route gives a part of it."""
    tables: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    for layout, results in parts:
        columns = ", ".join(map(quote, ["tweet", *layout.columns]))
        tables[f"INTO annotations ({columns})"] += results.annotations
        tables["INTO baskets"] += results.baskets
        tables["INTO token_lists"] += results.token_lists
        tables["INTO failures"] += results.failures
        for table, rows in results.lookups.items():
            owner = (layout.fingerprint[:_ROUTE_LENGTH],) if table == "implications" else ()
            tables[f"OR IGNORE INTO {quote(table)}"] += [(*row, *owner) for row in rows]
        if "normalized" in layout.columns:
            at = layout.columns.index("normalized") + 1
            changed = [(row[0], row[at]) for row in results.annotations if row[at] is not None]
            tables[_INDEX] += changed
    for target in ("INTO baskets", "INTO token_lists", _INDEX):
        tables[target].sort(key=itemgetter(0))  # Rows that come in order are appended.
    with store.db.atomic():
        for target, rows in tables.items():
            if rows:
                marks = ", ".join("?" * len(rows[0]))
                store.db.conn.executemany(f"INSERT {target} VALUES ({marks})", rows)
        store.bump_revision()


def _forget(store: Store, labels: Sequence[str]) -> int:
    """Drop the results of the tweets with these language labels, and return their number."""
    tweets = f"SELECT n FROM tweets WHERE coalesce(lang, '') {LISTED}"
    parameters = [orjson.dumps(labels).decode()]
    sql = f"SELECT count(*) FROM annotations WHERE tweet IN ({tweets})"
    if count := store.value(sql, parameters):
        for table in ANNOTATION_TABLES:
            store.db.execute(f"DELETE FROM {table} WHERE tweet IN ({tweets})", parameters)
    return count


def _reshape(store: Store, layouts: Sequence[Layout], earlier: Sequence[str]) -> None:
    """Give the store these pipelines' columns and tables. Those in `earlier` keep their rows."""
    db = store.db
    staying = [layout for layout in layouts if layout.fingerprint in earlier]
    routes = [layout.fingerprint[:_ROUTE_LENGTH] for layout in staying]
    db.execute(
        f"DELETE FROM implications WHERE NOT route {LISTED}", [orjson.dumps(routes).decode()]
    )
    db.execute("DELETE FROM token_classes")
    db.conn.executemany("INSERT INTO token_classes VALUES (?, ?, ?)", layouts[0].token_classes)
    kept = {table for layout in staying for table in layout.lookups}
    for table in orjson.loads(store.get_state("added") or '{"tables": []}')["tables"]:
        if table not in kept:
            db.table(table).drop()
    fields, lookups = _union(layouts)
    declare(store, "annotations", fields)
    for table in lookups.keys() - kept:
        if table in (*db.table_names(), *db.view_names()):
            raise ConfigError(f"A component declares the table {table!r}, whose name is taken.")
        db.table(table).create(dict(lookups[table]), pk=tuple(lookups[table]))
    store.set_state("added", orjson.dumps({"tables": list(lookups)}).decode())


def _union(layouts: Sequence[Layout]) -> tuple[list[Field], dict[str, Mapping[str, type]]]:
    """The fields and lookup tables of all the routes, which share those of the same name."""
    fields: dict[str, Field] = {}
    lookups: dict[str, Mapping[str, type]] = {}
    for layout in layouts:
        clashes = [t for t, own in layout.lookups.items() if lookups.setdefault(t, own) != own]
        for field in layout.fields:
            first = fields.setdefault(field.name.lower(), field)
            if (first.type, first.role, first.values) != (field.type, field.role, field.values):
                clashes.append(field.name)
        if clashes:
            raise ConfigError(
                f"The pipeline for {layout.lang} stores {clashes[0]!r} with other types or labels "
                "than another language's does. Rename one of the two components."
            )
    return list(fields.values()), lookups
